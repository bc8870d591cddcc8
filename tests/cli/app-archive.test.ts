// Checks what electron-builder packs, with an empty file as the Electron binary. It does not test that the app runs.
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { extractFile, listPackage, statFile } from '@electron/asar';
import { Arch, build, Platform } from 'electron-builder';
import { afterAll, expect, it, onTestFinished, vi } from 'vitest';
import { launchApp } from '../support/electron/launch';
import { createTemporaryDirectory } from '../support/files';
import { getExpectedBuild } from '../support/messages';

const electronDist = createTemporaryDirectory(afterAll);
const outputDirectory = createTemporaryDirectory(afterAll);
writeFileSync(join(electronDist, 'electron'), '');
let packager;
await build({
  targets: Platform.LINUX.createTarget('dir', Arch.x64),
  config: {
    electronDist,
    electronFuses: null,
    directories: { output: outputDirectory },
    afterPack: (context) => void ({ packager } = context),
  },
});
const resources = join(outputDirectory, 'linux-unpacked', 'resources');
const archive = join(resources, 'app.asar');
const files = listPackage(archive, { isPack: false })
  .map((path) => path.slice(1))
  .filter((path) => !('files' in statFile(archive, path)));
const workerNames = readdirSync('src/renderer/workers')
  .filter((name) => name.endsWith('.worker.ts'))
  .map((name) => name.split('.')[0]);
const readPackedFile = (path) => extractFile(archive, path);
const readWorkerScript = (name) =>
  readPackedFile(files.find((path) => path.includes(`${sep}${name}.worker-`))).toString();

it('contains the app as it was built, and nothing else', () => {
  const built = ['main', 'preload', 'renderer']
    .flatMap((part) =>
      readdirSync(join('out', part), { recursive: true }).map((path) => join('out', part, path)),
    )
    .filter((path) => statSync(path).isFile() && !path.endsWith('NOTICES.txt'));
  expect(files.toSorted()).toEqual([...built, 'package.json'].sort());
  expect(built.filter((path) => !readPackedFile(path).equals(readFileSync(path)))).toEqual([]);
  expect(files).toContain(join(JSON.parse(readPackedFile('package.json')).main));
});

it('configures an AppImage with the static runtime, and a .deb with the metadata that fpm requires', async () => {
  const { config } = packager;
  expect(config.linux.target).toEqual(['AppImage', 'deb']);
  const targets = {};
  packager.createTargets(
    ['appimage', 'deb'],
    (name, createTarget) => (targets[name] = createTarget(outputDirectory)),
  );
  expect(await targets.deb.computeFpmMetaInfoOptions()).toMatchObject({
    name: 'ninety',
    maintainer: 'The Ninety maintainers',
  });
  await targets.deb.scriptFiles;
  // Only the libfuse2 runtime's desktop entry has --no-sandbox.
  expect(await targets.appimage.desktopEntry.value).toContain('\nExec=AppRun %U\n');
});

it('contains every worker', () => {
  const packed = files.flatMap((path) => /([\w-]+)\.worker-/.exec(path)?.[1] ?? []);
  expect(packed).toEqual(expect.arrayContaining([...workerNames, 'kernel', 'editor', 'json']));
});

// The export worker runs no engine.
it.each(workerNames.filter((name) => name !== 'export'))(
  'bundles both kernels and the vectors into the %s worker',
  (name) => {
    for (const kernel of ['shared', 'private'])
      expect(readWorkerScript(name)).toContain(
        readFileSync(`src/engines/cpu/kernel/${kernel}.wasm`, 'base64'),
      );
    expect(readWorkerScript(name)).toContain(getExpectedBuild('odd-marks', 'solid', 18).fingerprint);
  },
);

it('contains every shader', () => {
  // The bundler may change line breaks and quotes.
  const stripNonWordCharacters = (text) => text.replaceAll('\\n', '').replace(/\W/g, '');
  const scripts = files
    .filter((path) => path.endsWith('.js'))
    .map((path) => stripNonWordCharacters(readPackedFile(path).toString()));
  const isPacked = (name) =>
    scripts.some((script) =>
      script.includes(stripNonWordCharacters(readFileSync(`shaders/${name}`, 'utf8'))),
    );
  expect(readdirSync('shaders').filter((name) => !isPacked(name))).toEqual([]);
});

it('ships the vectors page, the credits and the licences as resources', () => {
  const readResource = (path) => readFileSync(join(resources, path), 'utf8');
  expect(readResource('vectors.html')).toBe(readFileSync('out/package/vectors.html', 'utf8'));
  expect(readResource('licences/CREDITS.md')).toContain('Yohei Nishitsuji');
  expect(readResource('licences/LICENSE.txt')).toContain('MIT License');
  expect(readResource('licences/NOTICES-app.txt')).toContain(
    readFileSync('node_modules/hono/LICENSE', 'utf8').trim(),
  );
  // Only workers import p-limit.
  for (const part of ['== monaco-editor ', 'markedjs NOTICES', '== @vue/runtime-core ', '== p-limit '])
    expect(readResource('licences/NOTICES-window.txt')).toContain(part);
});

it('opens the vectors page and the licences from the Help menu', async () => {
  process.resourcesPath = resources;
  const app = await launchApp({ home: createTemporaryDirectory(onTestFinished), packaged: true });
  app.listen();
  app.click('Help', 'Run the Vectors in a Browser');
  app.click('Help', 'Licences and Credits');
  await vi.waitFor(() => expect(app.recorded.openedPaths.map(existsSync)).toEqual([true, true]));
});
