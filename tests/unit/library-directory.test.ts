// The library's interaction with editors, sync tools, git and its own caches.
import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { filterWorldsByQuery } from '#core/world/query';
import { parseUnsaved } from '#core/world/stored-unsaved';
import { findDuplicateIds } from '#core/world/summary';
import { countTags, hasTag, applyTagChanges, parseTagList } from '#core/world/tags';
import { serializeWorld } from '#core/world/stored-world';
import { extractWorldContent, createMetadataMerger, createWorldContent } from '#core/world/world';
import { getIndexCachePath } from '#main/paths';
import { Library } from '#main/library/library';
import { AutosaveStore } from '#main/library/autosave-store';
import { watchDirectory } from '#main/library/watch';
import { createTemporaryDirectory } from '../support/files';
import { getVectorText, unwrapResult } from '../support/messages';

const fixture = JSON.parse(fs.readFileSync('tests/fixtures/world-v1.json', 'utf8'));
const valley = createWorldContent('valley', getVectorText('valley'));
let root, library;
const writeFixture = (file, changes = {}) =>
  fs.writeFileSync(join(library.directory, file), serializeWorld({ ...fixture, ...changes }));
const listNames = async (source = library) =>
  unwrapResult(await source.list())
    .worlds.map(({ name }) => name)
    .sort();

beforeEach(() => {
  root = createTemporaryDirectory(onTestFinished);
  vi.stubEnv('XDG_CACHE_HOME', join(root, 'cache'));
  vi.stubEnv('XDG_DATA_HOME', join(root, 'data'));
  library = new Library(join(root, 'library'));
  fs.mkdirSync(library.directory);
});

describe('files that cannot be read', () => {
  it('are each reported with their cause and left alone, and the rest open', async () => {
    const text = serializeWorld({ ...fixture, notes: '' });
    const damaged = {
      'cut.json': ['bad-json', text.slice(0, 500)],
      'empty.json': ['bad-json', ''],
      'merged.json': ['merge-conflict', text.replace('  "name"', '<<<<<<< HEAD\n  "name"')],
      'newer.json': ['newer-format', JSON.stringify({ ...fixture, formatVersion: 2 })],
      'latin.json': ['bad-encoding', Buffer.from(text, 'latin1')],
    };
    for (const [file, [, data]] of Object.entries(damaged))
      fs.writeFileSync(join(library.directory, file), data);
    writeFixture('GOOD.JSON');
    const { worlds, problems } = unwrapResult(await library.list());
    expect(worlds.map(({ file }) => file)).toEqual(['GOOD.JSON']);
    for (const [file, [code, data]] of Object.entries(damaged)) {
      expect(problems.find((problem) => problem.file === file).error.code).toBe(code);
      expect((await library.edit(file, { name: 'x' })).ok).toBe(false);
      expect(unwrapResult(await library.save(valley, { file, hash: '' })).conflict).toBe(true);
      expect(fs.readFileSync(join(library.directory, file))).toEqual(Buffer.from(data));
    }
  });
});

describe('a conflict', () => {
  it('shows as files that share an id, until one is made separate', async () => {
    writeFixture('a.json');
    writeFixture('a (conflicted copy 2027-01-02).json', { notes: 'theirs' });
    const listConflicts = async () => [...findDuplicateIds(unwrapResult(await library.list()).worlds)];
    expect(await listConflicts()).toEqual([fixture.id]);
    await library.edit('a.json', { separate: true });
    expect(await listConflicts()).toEqual([]);
    expect(await listNames()).toHaveLength(2);
  });

  it('keeps the revisions on both sides', async () => {
    writeFixture('a.json');
    const entry = unwrapResult(await library.read('a.json'));
    writeFixture('a.json', { notes: 'theirs' });
    const local = unwrapResult(
      await library.save({ ...extractWorldContent(fixture), notes: 'mine' }, entry, entry.world),
    );
    expect(local).toMatchObject({ conflict: true, world: { notes: 'mine', revisions: fixture.revisions } });
    expect(unwrapResult(await library.read('a.json')).world.notes).toBe('theirs');
  });

  it('does not arise when both made the same change, or the file was deleted', async () => {
    const first = unwrapResult(await library.save(valley, null));
    await library.save({ ...valley, notes: 'both' }, first);
    const second = unwrapResult(await library.save({ ...valley, notes: 'both' }, first));
    fs.rmSync(join(library.directory, first.file));
    const recreated = unwrapResult(await library.save(valley, second, second.world));
    expect([second.conflict, recreated.conflict, recreated.world.id]).toEqual([false, false, first.world.id]);
    expect(fs.readdirSync(library.directory)).toEqual([first.file]);
  });

  it('is merged only if no change is lost', () => {
    const base = { ...valley, tags: ['a', 'b'] };
    const local = { ...valley, tags: ['a', 'b', 'c'], notes: 'mine', message: 'AA' };
    const merge = (external) => createMetadataMerger(base, local, { ...base, ...external })?.(local) ?? null;
    expect(merge({ name: 'dale', tags: ['b', 'd'] })).toEqual({
      name: 'dale',
      notes: 'mine',
      tags: ['b', 'c', 'd'],
    });
    expect(merge({ notes: 'theirs' })).toBeNull();
    expect(merge({ source: '{}' })).toBeNull();
  });
});

it('continues in a new world before revisions make a file too large to open', async () => {
  writeFixture('a.json', { source: 'a'.repeat(34e6) });
  const entry = unwrapResult(await library.read('a.json'));
  const saved = unwrapResult(
    await library.save({ ...extractWorldContent(fixture), source: 'b'.repeat(34e6) }, entry),
  );
  expect([saved.exceededSizeLimit, saved.world.revisions.length, saved.world.source[0]]).toEqual([
    true,
    0,
    'b',
  ]);
  expect(unwrapResult(await library.read('a.json')).hash).toBe(entry.hash);
});

it('saves through a symlink, and preserves the file mode', async () => {
  fs.writeFileSync(join(root, 'real.json'), serializeWorld(fixture), { mode: 0o600 });
  fs.symlinkSync(join(root, 'real.json'), join(library.directory, 'a.json'));
  await library.edit('a.json', { name: 'dale' });
  expect(JSON.parse(fs.readFileSync(join(root, 'real.json'), 'utf8')).name).toBe('dale');
  expect(fs.statSync(join(root, 'real.json')).mode & 0o777).toBe(0o600);
});

it('restores from the trash under the original name, or with a suffix if that is taken', async () => {
  writeFixture('a.json', { name: 'first' });
  const first = unwrapResult(await library.remove('a.json'));
  writeFixture('a.json', { name: 'second' });
  expect(unwrapResult(await library.trash.restore(unwrapResult(await library.remove('a.json'))))).toBe(
    'a.json',
  );
  expect(unwrapResult(await library.trash.restore(first))).toMatch(/^a-\w{8}\.json$/);
  expect(await listNames()).toEqual(['first', 'second']);
  expect((await library.trash.deletePermanently('../a.json')).error.code).toBe('bad-path');
});

describe('the index', () => {
  it('is outside the directory, avoids reading the files, and may be stale, corrupted or deleted', async () => {
    for (let worldIndex = 0; worldIndex < 300; worldIndex++)
      writeFixture(`${worldIndex}.json`, { id: `${worldIndex}`, name: `world ${worldIndex}` });
    await sleep(fs.statSync(join(library.directory, '0.json')).mtimeMs % 1000 === 0 ? 2100 : 100);
    const listWithNewLibrary = async () => unwrapResult(await new Library(library.directory).list());
    /** With an expired timeout, only the index can provide the whole list. */
    const countUnread = async () =>
      unwrapResult(await new Library(library.directory).catalog.getChanges(0, -Infinity)).unreadCount;
    expect(await countUnread()).toBeGreaterThan(0);
    const listing = await listWithNewLibrary();
    const index = getIndexCachePath(library.directory);
    const intact = fs.readFileSync(index, 'utf8');
    expect(fs.readdirSync(library.directory)).toHaveLength(300);
    expect(await countUnread()).toBe(0);
    for (const damaged of [
      intact,
      intact.replace('world 7', 'world X'),
      intact.slice(0, 5000),
      '',
      '\0\n\0',
    ]) {
      fs.writeFileSync(index, damaged);
      expect(await listWithNewLibrary()).toEqual(listing);
    }

    // Preserves the size and the mtime, as some sync tools do.
    const { atime, mtime } = fs.statSync(join(library.directory, '7.json'));
    writeFixture('7.json', { id: '7', name: 'world Y' });
    fs.utimesSync(join(library.directory, '7.json'), atime, mtime);
    fs.rmSync(join(library.directory, '8.json'));
    const updatedNames = await listNames(new Library(library.directory));
    expect([updatedNames.length, updatedNames.includes('world Y')]).toEqual([299, true]);
    fs.rmSync(index);
    expect(await listNames(new Library(library.directory))).toEqual(updatedNames);
  });

  it('is not needed to list a library incrementally', async () => {
    for (let worldIndex = 0; worldIndex < 300; worldIndex++) writeFixture(`${worldIndex}.json`);
    const listedFiles = new Set();
    let scanCount = 0;
    let changes = { generation: 0 };
    do {
      changes = unwrapResult(await library.catalog.getChanges(changes.generation, -Infinity));
      for (const { file } of changes.worlds) listedFiles.add(file);
    } while (listedFiles.size < 300 && changes.unreadCount > 0 && ++scanCount < 400);
    expect([listedFiles.size, scanCount > 0]).toEqual([300, true]);
  });
});

it('watches a directory that is created, filled, removed and created again', async () => {
  const directory = join(root, 'later', 'library');
  const onChange = vi.fn();
  onTestFinished(watchDirectory(directory, onChange));
  const createDirectory = () => fs.mkdirSync(directory, { recursive: true });
  const writeFile = () => fs.writeFileSync(join(directory, 'a.json'), '');
  for (const step of [
    createDirectory,
    writeFile,
    () => fs.rmSync(directory, { recursive: true }),
    createDirectory,
    writeFile,
  ]) {
    onChange.mockClear();
    step();
    await vi.waitFor(() => expect(onChange).toHaveBeenCalled(), 5000);
  }
});

it('stores each window’s unsaved work separately, and reports a corrupt file', async () => {
  const unsaved = new AutosaveStore(library.directory);
  const createWork = (name) => ({
    content: { ...valley, name },
    hex: null,
    draft: null,
    origin: null,
    base: null,
  });
  const firstFile = unwrapResult(await unsaved.write('one', createWork('1')));
  const secondFile = unwrapResult(await unsaved.write('two', createWork('2')));
  fs.copyFileSync(join(unsaved.directory, secondFile), join(unsaved.directory, `three.${process.ppid}.json`));
  fs.writeFileSync(join(unsaved.directory, 'four.1.json'), '{');
  await unsaved.remove(secondFile);
  const { autosaves, problems } = unwrapResult(await unsaved.list());
  expect(
    autosaves.map(({ window, isOwnedByOtherProcess }) => [window, isOwnedByOtherProcess]).sort(),
  ).toEqual([
    ['one', false],
    ['three', true],
  ]);
  expect(problems).toMatchObject([{ file: 'four.1.json' }]);
  expect(unwrapResult(unsaved.read(firstFile))).toEqual(createWork('1'));
  expect(fs.readdirSync(library.directory)).toEqual([]);
});

it('reads and writes unsaved work of format version 1 without loss', async () => {
  const unsaved = new AutosaveStore(library.directory);
  const readStored = (file) => JSON.parse(fs.readFileSync(join(unsaved.directory, file), 'utf8'));
  fs.cpSync('tests/fixtures/world-unsaved-v1.json', join(unsaved.directory, 'a.json'));
  const copy = unwrapResult(await unsaved.write('b', unwrapResult(unsaved.read('a.json'))));
  expect(readStored(copy)).toEqual(readStored('a.json'));
});

it.each([
  { formatVersion: 2 },
  { base: { ...fixture, formatVersion: 2 } },
  { base: {} },
  { base: undefined },
])('rejects invalid unsaved work (%#)', (changes) => {
  const stored = JSON.parse(fs.readFileSync('tests/fixtures/world-unsaved-v1.json', 'utf8'));
  expect(parseUnsaved(JSON.stringify({ ...stored, ...changes })).error.code).toBe('bad-unsaved');
});

it('matches tags and words as people type them', () => {
  const world = { name: 'Vallée', tags: ['Große  Höhle', 'ice'], notes: 'For level two.' };
  expect([' grosse ho\u0308hle ', 'ＩＣＥ', 'ic', 'grosse hohle'].map((tag) => hasTag(world, tag))).toEqual([
    true,
    true,
    false,
    false,
  ]);
  expect(applyTagChanges(world.tags, parseTagList('ICE, snow ,, Snow'), ['große höhle'])).toEqual([
    'ice',
    'snow',
  ]);
  expect(countTags([world, { tags: ['ICE', 'Ice'] }])[0]).toEqual({ tag: 'ice', count: 2 });
  expect(
    ['LEVEL vallee', 'hohle', '', 'vallee three', '.*'].map(
      (query) => filterWorldsByQuery([world], query).length,
    ),
  ).toEqual([1, 1, 1, 0, 0]);
});
