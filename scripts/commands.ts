// Node runs these scripts before anything is installed, so they import only built-in modules.
import { spawn, spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';

/** Returns whether `command` succeeded. It runs in a shell, which Windows needs to resolve npm. */
export function tryCommand(command: string, options?: SpawnSyncOptions): boolean {
  return spawnSync(command, { shell: true, stdio: 'inherit', ...options }).status === 0;
}

/** Exits with status 1 if `command` fails. */
export function runCommand(command: string): void {
  if (tryCommand(command)) return;
  console.error(`“${command}” failed.`);
  process.exit(1);
}

/** Waits for all of `commands`, and sets the exit status to 1 if any fails. */
export async function runConcurrently(commands: readonly string[]): Promise<void> {
  const children = commands.map((command) => spawn(command, { shell: true, stdio: 'inherit' }));
  await Promise.all(children.map((child) => once(child, 'exit')));
  for (const command of commands.filter((_, index) => children[index].exitCode !== 0)) {
    console.error(`“${command}” failed.`);
    process.exitCode = 1;
  }
}

export function installPackages(): void {
  const installed = statSync('node_modules/.package-lock.json', { throwIfNoEntry: false });
  if (installed && installed.mtimeMs >= statSync('package-lock.json').mtimeMs) return;
  runCommand('npm ci --include=dev --loglevel=error');
}
