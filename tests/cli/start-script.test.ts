// `npm start` in a directory whose build, Electron and command line are mocks that print their arguments.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { createTemporaryDirectory } from '../support/files';
import { plainEnv } from '../support/install';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const createLogStatement = (name) =>
  `console.log(JSON.stringify(['${name}', process.cwd(), ...process.argv.slice(2)]));`;

function runNpm(args, { download = '', electron = '', nodeVersion = process.versions.node } = {}) {
  const root = realpathSync(createTemporaryDirectory(onTestFinished));
  cpSync('scripts', join(root, 'scripts'), { recursive: true });
  const files = {
    'package.json': JSON.stringify({ ...manifest, scripts: { ...manifest.scripts, build: 'node -e 0' } }),
    'package-lock.json': '{}',
    'node_modules/.package-lock.json': '{}',
    'node_modules/electron/install.js': download,
    'node_modules/electron/cli.js': createLogStatement('electron') + electron,
    'out/cli/ninety.js': createLogStatement('ninety'),
    'version.js': `if (/scripts/.test(process.argv[1])) Object.defineProperty(process.versions, 'node', { value: '${nodeVersion}' });`,
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const cwd = join(root, 'out');
  const env = { ...plainEnv, NODE_OPTIONS: `--import=${pathToFileURL(join(root, 'version.js'))}` };
  const result = spawnSync(`npm --silent ${args}`, { cwd, env, shell: true, encoding: 'utf8' });
  const calls = result.stdout.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
  return { root, cwd, calls, status: result.status, stderr: result.stderr };
}

it('forwards arguments to Electron, in the caller’s directory', () => {
  const { root, cwd, calls, status } = runNpm('start -- --enable-features=Vulkan "my world.ninety"');
  expect(calls).toEqual([['electron', cwd, root, '--enable-features=Vulkan', 'my world.ninety']]);
  expect(status).toBe(0);
});

it('shows the download’s error, and falls back to the browser without Electron’s arguments', () => {
  const download = 'console.error("Response code 503"); process.exit(1)';
  const { cwd, calls, stderr } = runNpm('start -- --enable-unsafe-webgpu', { download });
  expect(stderr).toMatch(/downloads.*Response code 503.*download failed.*Ignoring.*--enable-unsafe-webgpu/s);
  expect(calls).toEqual([['ninety', cwd, 'studio']]);
});

it('falls back to the browser if Electron fails to start', () => {
  const { calls, stderr } = runNpm('start', { electron: 'process.exit(3)' });
  expect(stderr).toContain('Electron exited at startup with status 3');
  expect(calls.map(([name]) => name)).toEqual(['electron', 'ninety']);
});

it('passes the options of `ninety studio` to that command, since the app would ignore them', () => {
  const { cwd, calls } = runNpm('start -- --library worlds');
  expect(calls).toEqual([['ninety', cwd, 'studio', '--library', 'worlds']]);
});

it.each(['start', 'test'])('npm %s prints one line on an older Node', (script) => {
  expect(runNpm(script, { nodeVersion: '24.11.0' })).toMatchObject({
    status: 1,
    calls: [],
    stderr: 'Ninety requires Node 26 or later; this is Node 24.11.0.\n',
  });
});
