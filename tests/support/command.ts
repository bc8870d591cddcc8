import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { createTemporaryDirectory } from './files';
import { createHomeEnvironment } from './home';

const CLI_PATH = join(import.meta.dirname, '../../out/cli/ninety.js');

/** Keeps layouts, caches and unsaved work out of the real user's directories. */
const env = {
  ...process.env,
  ...createHomeEnvironment(createTemporaryDirectory((remove) => process.once('exit', remove))),
};

export const startNinety = (args, options = {}) =>
  spawn(process.execPath, [CLI_PATH, ...args], { env, ...options });

/** Runs the built command line and waits for it to exit. */
export async function runNinety(args, { input = '', ...options } = {}) {
  const child = startNinety(args, options);
  child.stdin.end(input);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { status, stdout, stderr, json: args.includes('--json') ? JSON.parse(stdout) : undefined };
}

export async function startStudio(directory) {
  const child = startNinety(['studio', '--no-open', '--library', join(directory, 'library')], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  const [address] = await once(createInterface(child.stdout), 'line');
  return { address, stop: () => (child.kill('SIGKILL'), closed) };
}
