// The library with symlinks, special files, and programs that write during a save.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { basename, join } from 'node:path';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import * as z from 'zod';
import { serializeWorld } from '#core/world/stored-world';
import { extractWorldContent } from '#core/world/world';
import { getIndexCachePath } from '#main/paths';
import { Library } from '#main/library/library';
import { AutosaveStore } from '#main/library/autosave-store';
import { watchDirectory } from '#main/library/watch';
import { SettingsFile } from '#main/settings-file';
import { createTemporaryDirectory } from '../support/files';
import { createHomeEnvironment } from '../support/home';
import { unwrapResult } from '../support/messages';

/** The file operations are real. The hooks only let a test write at an exact point of a save. */
const hooks = vi.hoisted(() => ({ beforeRename: [], beforeLink: [], watchedPaths: [] }));
vi.mock('#main/staging', async (importOriginal) => {
  const staging = await importOriginal();
  const rename = (from, to) => (hooks.beforeRename.shift()?.(), staging.rename(from, to));
  return { ...staging, rename };
});
vi.mock('node:fs', async (importOriginal) => {
  const original = await importOriginal();
  return {
    ...original,
    linkSync: (from, to) => (hooks.beforeLink.shift()?.(), original.linkSync(from, to)),
    watch: (path, ...rest) => (hooks.watchedPaths.push(path), original.watch(path, ...rest)),
  };
});

const fixture = JSON.parse(fs.readFileSync('tests/fixtures/world-v1.json', 'utf8'));
let root, library, worldPath;
const writeNotes = (notes, path = worldPath) => fs.writeFileSync(path, serializeWorld({ ...fixture, notes }));
const listNotes = async () =>
  unwrapResult(await library.list())
    .worlds.map(({ notes }) => notes)
    .sort();

beforeEach(() => {
  root = fs.realpathSync.native(createTemporaryDirectory(onTestFinished));
  for (const [name, value] of Object.entries(createHomeEnvironment(root))) vi.stubEnv(name, value);
  for (const list of Object.values(hooks)) list.length = 0;
  library = new Library(join(root, 'library'));
  worldPath = join(library.directory, 'a.json');
  fs.mkdirSync(library.directory);
});

describe('a write by another program after the last check of a save', () => {
  let entry;
  const saveNotes = async (notes) =>
    unwrapResult(await library.save({ ...extractWorldContent(fixture), notes }, entry, entry.world));

  beforeEach(async () => {
    writeNotes('original');
    entry = unwrapResult(await library.read('a.json'));
  });

  it('stays in the file, and the save goes into a second file', async () => {
    hooks.beforeRename.push(() => writeNotes('external'));
    const saved = await saveNotes('saved');
    expect([saved.conflict, await listNotes()]).toEqual([true, ['external', 'saved']]);
    expect(unwrapResult(await library.read('a.json')).world.notes).toBe('external');
    expect(fs.readdirSync(library.directory).sort()).toEqual(['a.json', saved.file].sort());
  });

  it('is merged with a change of tags', async () => {
    hooks.beforeRename.push(() => writeNotes('external'));
    await library.edit('a.json', { addTags: ['new'] });
    expect(unwrapResult(await library.list()).worlds).toMatchObject([
      { notes: 'external', tags: [...fixture.tags, 'new'] },
    ]);
  });

  it('is kept when a second write follows the rename', async () => {
    hooks.beforeRename.push(
      () => writeNotes('first'),
      () => writeNotes('second'),
    );
    await saveNotes('saved');
    expect(await listNotes()).toEqual(['first', 'saved', 'second']);
  });

  it('is kept when it recreates a deleted file', async () => {
    fs.rmSync(worldPath);
    const recreateFile = () => writeNotes('external');
    hooks.beforeLink.push(recreateFile);
    hooks.beforeRename.push(recreateFile);
    await saveNotes('saved');
    expect(await listNotes()).toEqual(['external', 'saved']);
  });
});

it('saves on a file system without hard links', async () => {
  const failLink = () => {
    throw Object.assign(new Error('EPERM'), { code: 'EPERM', syscall: 'link' });
  };
  hooks.beforeLink.push(failLink, failLink);
  const first = unwrapResult(await library.save(extractWorldContent(fixture), null));
  await library.save({ ...extractWorldContent(fixture), notes: 'saved' }, first);
  expect([hooks.beforeLink, await listNotes()]).toEqual([[], ['saved']]);
  expect(fs.readdirSync(library.directory)).toEqual([first.file]);
});

describe.skipIf(process.platform === 'win32')('symlinks and named pipes (these need POSIX)', () => {
  it('lists a relative symlink in the trash, and restores it unchanged', async () => {
    writeNotes('linked', join(root, 'target.json'));
    fs.symlinkSync('../target.json', worldPath);
    const trashed = unwrapResult(await library.remove('a.json'));
    expect(unwrapResult(await library.trash.catalog.list())).toMatchObject({
      worlds: [{ file: trashed, notes: 'linked' }],
      problems: [],
    });
    expect(unwrapResult(await library.trash.restore(trashed))).toBe('a.json');
    expect([fs.readlinkSync(worldPath), await listNotes()]).toEqual(['../target.json', ['linked']]);
  });

  it('watches the real path, and notices when that directory is moved', async () => {
    const onChange = vi.fn();
    fs.symlinkSync(library.directory, join(root, 'link'));
    onTestFinished(watchDirectory(join(root, 'link'), onChange));
    expect(hooks.watchedPaths).toEqual([library.directory]);
    fs.renameSync(library.directory, join(root, 'moved'));
    await vi.waitFor(() => expect(onChange).toHaveBeenCalled(), 30_000);
  });

  it('does not block on a named pipe or a device', async () => {
    const unsaved = new AutosaveStore(library.directory);
    const pipePaths = [worldPath, join(unsaved.directory, 'a.json'), getIndexCachePath(library.directory)];
    for (const path of pipePaths) {
      fs.mkdirSync(join(path, '..'), { recursive: true });
      execFileSync('mkfifo', [path]);
    }
    fs.symlinkSync('/dev/zero', join(library.directory, 'b.json'));
    const notRegular = { error: { code: 'bad-path' } };
    expect(unwrapResult(await library.list()).problems).toMatchObject([notRegular, notRegular]);
    expect(unwrapResult(await unsaved.list()).problems).toMatchObject([notRegular]);
    expect(new SettingsFile(worldPath, z.object({})).read()).toBeNull();

    writeNotes('trashed', join(library.directory, 'c.json'));
    const trashed = unwrapResult(await library.remove('c.json'));
    execFileSync('mkfifo', [join(library.directory, 'c.json')]);
    expect(unwrapResult(await library.trash.restore(trashed))).toMatch(/^c-\w{8}\.json$/);
  });
});

it('refuses unsaved work and settings that are not UTF-8', async () => {
  const unsaved = new AutosaveStore(library.directory);
  const work = JSON.parse(fs.readFileSync('tests/fixtures/world-unsaved-v1.json', 'utf8'));
  const path = join(unsaved.directory, 'a.json');
  fs.mkdirSync(unsaved.directory, { recursive: true });
  fs.writeFileSync(path, JSON.stringify({ ...work, content: { ...work.content, name: 'é' } }), 'latin1');
  expect(unsaved.read(basename(path)).error.code).toBe('bad-encoding');
  fs.writeFileSync(path, '"é"', 'latin1');
  expect(new SettingsFile(path, z.string()).read()).toBeNull();
});
