// The package, installed outside the checkout: its commands, its examples, its types, and a game bundled with it.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { build } from 'vite';
import { sha256, createTemporaryDirectory } from '../support/files';
import { createHomeEnvironment } from '../support/home';
import { GIT_URL, installPackage, runNpmCommand, plainEnv } from '../support/install';
import { getExpectedBuild, getVectorText } from '../support/messages';

const getValleyFingerprint = (shape, size) => getExpectedBuild('valley', shape, size).fingerprint;
const INSTALL_TIMEOUT_MS = GIT_URL ? 1_200_000 : 120_000;
let projectDirectory, removeProject;
const getPackagePath = (path) => join(projectDirectory, 'node_modules/ninety', path);
const getSpawnOptions = () => ({
  cwd: projectDirectory,
  env: { ...plainEnv, ...createHomeEnvironment(projectDirectory) },
});
const runProgram = async (program, ...args) =>
  (await promisify(execFile)(program, args, getSpawnOptions())).stdout;
/** On Windows, npm's bin link is a shell script, which execFile cannot run. */
const NINETY_COMMAND =
  process.platform === 'win32'
    ? [process.execPath, 'node_modules/ninety/out/cli/ninety.js']
    : ['node_modules/.bin/ninety'];

test.beforeAll(() => {
  test.setTimeout(INSTALL_TIMEOUT_MS);
  projectDirectory = createTemporaryDirectory((remove) => (removeProject = remove));
  installPackage(projectDirectory);
  copyFileSync('tests/fixtures/game/game.ts', join(projectDirectory, 'game.ts'));
});
test.afterAll(() => removeProject());

test('it contains its declared entry points and licences, and no sources or local paths', () => {
  const { exports, bin } = JSON.parse(readFileSync(getPackagePath('package.json')));
  const declaredPaths = JSON.stringify([exports, bin]).match(/(?<=:")[^"]+/g);
  const expectedPaths = [
    ...declaredPaths,
    'LICENSE',
    'CREDITS.md',
    'out/cli/NOTICES.txt',
    'out/renderer/NOTICES.txt',
  ];
  expect([...expectedPaths, 'src', 'tests'].filter((path) => existsSync(getPackagePath(path)))).toEqual(
    expectedPaths,
  );
  for (const file of ['browser.js', 'global.js', 'vectors.html'])
    expect(readFileSync(getPackagePath(`out/package/${file}`), 'utf8')).toContain('== @noble/hashes ');
  // It needs no notices as long as it bundles no library.
  expect(readFileSync(getPackagePath('out/package/node.js'), 'utf8')).not.toContain('node_modules/');
  const scripts = readdirSync(getPackagePath('out'), { recursive: true }).filter((path) =>
    /\.(js|ts|html|txt)$/.test(path),
  );
  const containsSourcePath = (path) =>
    readFileSync(getPackagePath(`out/${path}`), 'utf8').includes(resolve('src'));
  expect(scripts.filter(containsSourcePath)).toEqual([]);
});

test('verify, batch and vectors-page work', async () => {
  expect(await runProgram(...NINETY_COMMAND, 'verify', '--engine', 'cpu')).toMatch(
    /^CPU.*: [1-9]\d+ passed, 0 failed$/m,
  );
  await runProgram(
    ...NINETY_COMMAND,
    ...'batch valley hills --flat 64,256 --solid 32 --formats raw,png --threads 2 --out maps'.split(' '),
  );
  expect(sha256(readFileSync(join(projectDirectory, 'maps/valley-solid-32.raw')))).toBe(
    getValleyFingerprint('solid', 32),
  );

  writeFileSync(join(projectDirectory, 'mine.html'), 'my own');
  await expect(runProgram(...NINETY_COMMAND, 'vectors-page', '--out', 'mine.html')).rejects.toMatchObject({
    code: 2,
  });
  expect(readFileSync(join(projectDirectory, 'mine.html'), 'utf8')).toBe('my own');
  for (let runIndex = 0; runIndex < 2; runIndex++) await runProgram(...NINETY_COMMAND, 'vectors-page');
  expect(sha256(readFileSync(join(projectDirectory, 'vectors.html')))).toBe(
    sha256(readFileSync(getPackagePath('out/package/vectors.html'))),
  );
});

test('a global install from git works too', async () => {
  test.skip(!GIT_URL, 'It is slow, and is part of `npm run test:git`');
  test.setTimeout(INSTALL_TIMEOUT_MS);
  runNpmCommand(`install --global --prefix global "${GIT_URL}"`, projectDirectory);
  expect(await runProgram('global/bin/ninety', 'verify', '--engine', 'cpu')).toContain(' passed, 0 failed');
});

test('the studio works', async ({ page }) => {
  // Rendering has its own specs, and is slow on a software adapter.
  await page.addInitScript(() => (navigator.gpu.requestAdapter = async () => null));
  const studio = spawn(
    NINETY_COMMAND[0],
    [...NINETY_COMMAND.slice(1), 'studio', '--no-open'],
    getSpawnOptions(),
  );
  const closed = once(studio, 'close');
  try {
    await page.goto((await once(createInterface(studio.stdout), 'line'))[0]);
    await expect(page.locator('.view-lines')).toContainText('C7');
    await expect(page.locator('[data-test="report-flat"] [data-test="fingerprint"]')).toHaveText(
      getValleyFingerprint('flat', 256),
    );
  } finally {
    studio.kill('SIGKILL');
    await closed;
  }
});

test('the example for Node builds a link, exits, and rejects a truncated link', async () => {
  copyFileSync(getPackagePath('examples/game/in-node.mjs'), join(projectDirectory, 'in-node.mjs'));
  const runExample = (link) => runProgram(process.execPath, 'in-node.mjs', link);
  const link = `ninety://world/${getVectorText('hills')}`;
  expect(await runExample(link)).toContain(`${getExpectedBuild('hills', 'solid', 64).fingerprint} (CPU, `);
  await expect(runExample(link.slice(0, 35))).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining('(truncated)'),
  });
});

test('the example page builds from disk, and a new build cancels the previous one', async ({ page }) => {
  await page.goto(pathToFileURL(getPackagePath('examples/game/in-a-page.html')).href);
  await expect(page.locator('output')).toHaveText(`${getValleyFingerprint('flat', 256)} (CPU, 1 thread)`);
  expect(page.workers()).toHaveLength(1);
  await page.getByLabel('Size').selectOption('4096');
  await page.getByRole('button').click();
  await expect.poll(() => page.locator('progress').evaluate(({ value }) => value)).toBeLessThan(1);
  await page.getByLabel('Size').selectOption('256');
  await page.getByLabel('Link').fill(getVectorText('hills'));
  await page.getByRole('button').click();
  await expect(page.locator('output')).toContainText(getExpectedBuild('hills', 'flat', 256).fingerprint);
});

test('the types resolve for Node and for a bundler', async () => {
  const tsc = [
    resolve('node_modules/typescript/bin/tsc'),
    'game.ts',
    '--noEmit',
    '--strict',
    '--skipDefaultLibCheck',
  ];
  const settings = [
    [
      '--module',
      'node16',
      '--moduleResolution',
      'node16',
      '--lib',
      'es2022',
      '--types',
      'node',
      '--typeRoots',
      resolve('node_modules/@types'),
    ],
    ['--module', 'esnext', '--moduleResolution', 'bundler'],
  ];
  const getTypeErrors = (args) =>
    runProgram(process.execPath, ...tsc, ...args).catch(({ stdout }) => stdout || 'failed');
  expect(await Promise.all(settings.map(getTypeErrors))).toEqual(['', '']);
});

test.describe('a bundled game builds', () => {
  let script;
  test.beforeAll(async () => {
    const lib = { entry: 'game.ts', name: 'game', formats: ['iife'], fileName: 'game' };
    const [{ output }] = await build({
      root: projectDirectory,
      configFile: false,
      logLevel: 'error',
      build: { lib, write: false },
    });
    script = output[0].code;
  });
  const createCspHeaders = (text) => ({ 'content-security-policy': `script-src 'self' ${text}` });
  const isolationHeaders = {
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'require-corp',
  };

  for (const [title, scheme, headers, engine, workerCount] of [
    ['over plain http, without Web Crypto', 'http', {}, 'CPU, 1 thread', 1],
    ['in an isolated page, on threads', 'https', isolationHeaders, 'CPU, 2 threads', 2],
    ['where workers are forbidden', 'http', createCspHeaders("'wasm-unsafe-eval'"), 'CPU, 1 thread', 0],
    ['where WebAssembly is forbidden too', 'https', createCspHeaders(''), 'Reference', 0],
  ]) {
    test(title, async ({ page }) => {
      // The route answers every request, so none leaves the browser.
      await page.route(/^https?:/, (route) =>
        route.request().isNavigationRequest()
          ? route.fulfill({
              headers,
              contentType: 'text/html; charset=utf-8',
              body: '<script src="game.js"></script>',
            })
          : route.fulfill({ contentType: 'text/javascript', body: script }),
      );
      await page.goto(`${scheme}://game.test/`);
      expect(await page.evaluate(() => 'subtle' in crypto)).toBe(scheme === 'https');
      test.skip(
        workerCount > (await page.evaluate(() => navigator.hardwareConcurrency)),
        'This machine has one core',
      );
      const loaded = await page.evaluate(
        (link) => game.load(link, { shape: 'flat', size: 64, threads: 2 }),
        getVectorText('valley'),
      );
      expect(loaded).toEqual([
        getValleyFingerprint('flat', 64),
        getValleyFingerprint('flat', 64),
        engine,
        'air',
      ]);
      await expect.poll(() => page.workers().length).toBe(workerCount);
    });
  }
});
