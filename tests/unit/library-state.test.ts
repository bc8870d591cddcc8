// Unsaved work, replay logs and the layout belong to a library's real path.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { createBackend } from '#main/api/backend';
import { getDefaultLibraryDirectory, getIndexCachePath, getLibraryUnsavedDirectory } from '#main/paths';
import { createTemporaryDirectory } from '../support/files';
import { createHomeEnvironment } from '../support/home';
import { unwrapResult } from '../support/messages';

let root, realPath, linkPath;

/** Writes the files that release 0.2.0 wrote for a library that was opened as `path`. */
function writeReleasedState(path) {
  const key = createHash('sha256').update(path).digest('hex').slice(0, 16);
  const dataDirectory = dirname(getDefaultLibraryDirectory());
  fs.cpSync('tests/fixtures/world-unsaved-v1.json', join(dataDirectory, 'unsaved', key, 'window.0.json'));
  fs.cpSync('tests/fixtures/replay-v1.json', join(dataDirectory, 'unsaved', key, 'digging', 'log.json'));
  fs.mkdirSync(join(dataDirectory, 'layouts'), { recursive: true });
  fs.writeFileSync(join(dataDirectory, 'layouts', `${key}.json`), '{"theme": "dark"}');
}

async function expectState(libraryDirectory) {
  const backend = createBackend({
    rendererDirectory: root,
    libraryDirectory,
    exports: { directory: root },
  });
  const getValue = async (route) =>
    unwrapResult(await (await backend(new Request(`http://studio/api/${route}`))).json());
  expect(await getValue('library/unsaved')).toMatchObject({ autosaves: [{ file: 'window.0.json' }] });
  expect(await getValue('digging')).toMatchObject({ logs: [{ file: 'log.json' }] });
  expect(await getValue('layout')).toMatchObject({ theme: 'dark' });
}

beforeEach(() => {
  root = fs.realpathSync.native(createTemporaryDirectory(onTestFinished));
  for (const [name, value] of Object.entries(createHomeEnvironment(root))) vi.stubEnv(name, value);
  realPath = join(root, 'library');
  linkPath = join(root, 'link');
  fs.mkdirSync(realPath);
  fs.symlinkSync(realPath, linkPath, 'junction');
});

it('finds the state of the real path through a symlink', async () => {
  writeReleasedState(realPath);
  await expectState(linkPath);
});

it('finds what 0.2.0 stored under the path of a symlink', async () => {
  writeReleasedState(linkPath);
  await expectState(linkPath);
  await expectState(realPath);
});

it('finds what 0.2.0 stored for a default library that is a symlink', async () => {
  writeReleasedState(getDefaultLibraryDirectory());
  fs.symlinkSync(realPath, getDefaultLibraryDirectory(), 'junction');
  await expectState(realPath);
});

it('leaves the state of the default library alone when another is opened', async () => {
  writeReleasedState(getDefaultLibraryDirectory());
  createBackend({ rendererDirectory: root, libraryDirectory: linkPath, exports: { directory: root } });
  await expectState(getDefaultLibraryDirectory());
});

it('uses the same paths while the directory does not exist', () => {
  const getPaths = (directory) => [getLibraryUnsavedDirectory(directory), getIndexCachePath(directory)];
  const expected = getPaths(realPath);
  expect(getPaths(join(linkPath, 'new'))).toEqual(getPaths(join(realPath, 'new')));
  fs.rmdirSync(realPath);
  expect(getPaths(linkPath)).toEqual(expected);
});
