import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { worldDocumentSchema } from '#core/world/schema';
import { slugifyName } from '#core/util/slug';
import { parseWorldText, toStoredWorld, WORLD_FORMAT_HEADER, serializeWorld } from '#core/world/stored-world';
import { extractWorldContent, createWorldContent } from '#core/world/world';
import { Library } from '#main/library/library';
import { createTemporaryDirectory } from '../support/files';
import { getVectorText, unwrapResult } from '../support/messages';

const FIXTURE = 'tests/fixtures/world-v1.json';
const fixture = JSON.parse(readFileSync(FIXTURE, 'utf8'));
const valley = createWorldContent('valley', getVectorText('valley'));

function createLibrary() {
  const directory = join(createTemporaryDirectory(onTestFinished), 'library');
  mkdirSync(directory);
  return new Library(directory);
}

describe('the format', () => {
  it.each(Array.from({ length: WORLD_FORMAT_HEADER.formatVersion }, (_, index) => index + 1))(
    'has a fixture of version %i, which parses without loss',
    (version) => {
      const text = readFileSync(`tests/fixtures/world-v${version}.json`, 'utf8');
      expect(JSON.parse(text).formatVersion).toBe(version);
      expect(toStoredWorld(unwrapResult(parseWorldText(text)))).toEqual(JSON.parse(text));
    },
  );

  it('writes back unknown keys at every level, in the same order', () => {
    const addKey = (object) => ({ ...object, unknownKeys: { constructor: 1 } });
    const stored = addKey({
      ...fixture,
      vocabulary: fixture.vocabulary.map(addKey),
      glow: addKey(fixture.glow),
      previewSizes: addKey(fixture.previewSizes),
      revisions: fixture.revisions.map(addKey),
    });
    const text = `${JSON.stringify(stored, null, 2)}\n`;
    // The world passes through the API's schema on its way to a save.
    expect(serializeWorld(worldDocumentSchema.parse(unwrapResult(parseWorldText(text))))).toBe(text);
  });

  it('does not store other properties of a world in memory', () => {
    const world = { ...unwrapResult(parseWorldText(JSON.stringify(fixture))), cache: 1 };
    expect(JSON.parse(serializeWorld(world))).toEqual(fixture);
  });

  it('may be a glow alone', () => {
    expect(unwrapResult(parseWorldText(serializeWorld({ ...fixture, message: null }))).glow).toEqual(
      fixture.glow,
    );
  });

  it.each([
    ['{\n  "format": nope }', 'bad-json', 'Line 2, column 13'],
    ['['.repeat(100_000), 'too-deep', 'column 65'],
    ['{\n<<<<<<< HEAD\n"a": 1\n=======\n"a": 2\n>>>>>>> theirs\n}', 'merge-conflict', 'Line 2'],
    ['{"name": "package"}', 'not-a-world', 'ninety-world'],
    [JSON.stringify({ ...fixture, formatVersion: 2 }), 'newer-format', 'version 2'],
    [serializeWorld({ ...fixture, message: 'x8D+' }), 'bad-world', 'At message'],
    [
      serializeWorld({
        ...fixture,
        vocabulary: fixture.vocabulary.with(2, { ...fixture.vocabulary[2], colour: 'red' }),
      }),
      'bad-world',
      'At vocabulary[2].colour',
    ],
  ])('reports the error in an invalid file (%#)', (text, code, expectedMessage) => {
    expect(parseWorldText(text).error).toMatchObject({
      code,
      message: expect.stringContaining(expectedMessage),
    });
  });
});

describe('the library', () => {
  it('is empty before its directory exists, and creates it at the first save', async () => {
    const library = new Library(join(createTemporaryDirectory(onTestFinished), 'a', 'b'));
    expect(unwrapResult(await library.list()).worlds).toEqual([]);
    const saved = unwrapResult(await library.save(valley, null));
    expect(readdirSync(library.directory)).toEqual([saved.file]);
    expect(unwrapResult(await new Library(library.directory).read(saved.file)).world).toMatchObject(valley);
  });

  it('preserves all keys through a save, unknown ones too, and adds the old message as a revision', async () => {
    const library = createLibrary();
    writeFileSync(
      join(library.directory, 'mine.json'),
      `\ufeff${JSON.stringify({ ...fixture, licence: 'CC0' }, null, 2).replaceAll('\n', '\r\n')}`,
    );
    const entry = unwrapResult(await library.read('mine.json'));
    await library.save({ ...extractWorldContent(entry.world), message: getVectorText('crags') }, entry);

    const { changed, message, source, vocabulary, glow } = fixture;
    expect(JSON.parse(readFileSync(join(library.directory, 'mine.json'), 'utf8'))).toEqual({
      ...fixture,
      licence: 'CC0',
      message: getVectorText('crags'),
      changed: expect.not.stringMatching(changed),
      revisions: [...fixture.revisions, { changed, message, source, vocabulary, glow }],
    });
  });

  it('adds no revision for a new name', async () => {
    const library = createLibrary();
    const renamed = unwrapResult(
      await library.save({ ...valley, name: 'dale' }, unwrapResult(await library.save(valley, null))),
    );
    expect(renamed.world).toMatchObject({ name: 'dale', revisions: [] });
    expect(readdirSync(library.directory)).toHaveLength(1);
  });

  it('keeps both sides of a conflict', async () => {
    const library = createLibrary();
    const origin = unwrapResult(await library.save(valley, null));
    const saves = await Promise.all(
      ['hills', 'crags'].map((name) => library.save({ ...valley, message: getVectorText(name) }, origin)),
    );
    expect(saves.map((saved) => unwrapResult(saved).conflict).sort()).toEqual([false, true]);
    const { worlds } = unwrapResult(await library.list());
    expect(worlds.map(({ message }) => message).sort()).toEqual(
      [getVectorText('hills'), getVectorText('crags')].sort(),
    );
  });

  it('reports a damaged file, leaves it alone and opens the rest', async () => {
    const library = createLibrary();
    const origin = unwrapResult(await library.save(valley, null));
    copyFileSync(FIXTURE, join(library.directory, 'good.json'));
    writeFileSync(join(library.directory, origin.file), '{"format": "ninety-wor');
    expect(unwrapResult(await library.list())).toMatchObject({
      worlds: [{ file: 'good.json' }],
      problems: [{ file: origin.file }],
    });
    expect(unwrapResult(await library.save(valley, origin)).file).not.toBe(origin.file);
    expect(readFileSync(join(library.directory, origin.file), 'utf8')).toBe('{"format": "ninety-wor');
  });

  it('moves a removed world to the trash', async () => {
    const library = createLibrary();
    const { file, world } = unwrapResult(await library.save(valley, null));
    unwrapResult(await library.remove(file));
    expect(unwrapResult(await library.list()).worlds).toEqual([]);
    const trash = new Library(join(library.directory, 'trash'));
    expect(unwrapResult(await trash.read(readdirSync(trash.directory)[0])).world).toEqual(world);
  });

  it('reports why a save failed', async () => {
    const filePath = join(createTemporaryDirectory(onTestFinished), 'file');
    writeFileSync(filePath, '');
    expect((await new Library(join(filePath, 'library')).save(valley, null)).error.message).toMatch(
      /Could not write .*is a file/,
    );
  });

  it.each(['../outside.json', '..\\outside.json', '/outside.json', 'notes.txt'])(
    'rejects the file name %s',
    async (file) => {
      const library = createLibrary();
      copyFileSync(FIXTURE, join(library.directory, '..', 'outside.json'));
      expect((await library.read(file)).error.code).toBe('bad-path');
      expect((await library.remove(file)).error.code).toBe('bad-path');
      expect(existsSync(join(library.directory, '..', 'outside.json'))).toBe(true);
    },
  );
});

it.each([
  ['Vallée <de> "feu"', 'vallée-de-feu'],
  ['../../etc/passwd', 'etc-passwd'],
  ['=1+1; rm -rf', '1-1-rm-rf'],
  ['🌋', 'world'],
  ['山'.repeat(200), '山'.repeat(40)],
])('slugifies %s', (name, slug) => {
  expect(slugifyName(name)).toBe(slug);
});

it('names the cause when JSON is saved as UTF-16, or is a replay log', () => {
  const log = readFileSync('tests/fixtures/replay-v1.json', 'utf8');
  const misdecoded = new TextDecoder().decode(Buffer.from(`\ufeff${log}`, 'utf16le'));
  expect(parseWorldText(misdecoded).error.message).toContain('UTF-16');
  expect(parseWorldText(log).error.message).toContain('ninety replay');
});
