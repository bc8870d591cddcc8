// Library archives. fflate is the independent reader and writer.
import fs from 'node:fs';
import { join } from 'node:path';
import { constants, deflateRawSync } from 'node:zlib';
import { strToU8, unzipSync, Zip, ZipPassThrough, zipSync } from 'fflate';
import { beforeEach, expect, it, onTestFinished } from 'vitest';
import { toStoredWorld } from '#core/world/stored-world';
import { writeZip } from '#main/library/archive';
import { Importer } from '#main/library/importer';
import { Library } from '#main/library/library';
import { createTemporaryDirectory } from '../support/files';
import { getVectorText, unwrapResult } from '../support/messages';

const fixture = JSON.parse(fs.readFileSync('tests/fixtures/world-v1.json', 'utf8'));
const encodeWorld = (name, changes = {}) =>
  strToU8(JSON.stringify({ ...fixture, id: name, name, ...changes }));
const getNames = ({ added }) => added.map(({ name }) => name);
let root, library;
const importZip = async (bytes) =>
  unwrapResult(await Importer.create(library)).importBytes({ name: 'a.zip', bytes });

/** Calls `edit` with each central directory record and its local header, and returns the edited copy. */
function editHeaders(bytes, edit) {
  const zip = Buffer.from(bytes);
  for (let offset = zip.readUInt32LE(zip.length - 6); zip.readUInt32LE(offset) === 0x02014b50;) {
    // From the field "version needed" on, the two headers have one layout up to the name's length.
    edit(zip.subarray(offset + 2));
    edit(zip.subarray(zip.readUInt32LE(offset + 42)));
    offset += 46 + zip.readUInt16LE(offset + 28) + zip.readUInt16LE(offset + 30);
  }
  return zip;
}
const HEADER_OFFSETS = { flags: 6, method: 8, uncompressedSize: 22 };

beforeEach(() => {
  root = createTemporaryDirectory(onTestFinished);
  library = new Library(join(root, 'library'));
});

it('imports a whole export, and nothing twice', async () => {
  const files = {
    'é.json': encodeWorld('a', { licence: 'CC0' }),
    'b.json': encodeWorld('b', { message: null }),
  };
  for (const [file, bytes] of Object.entries(files)) fs.writeFileSync(join(root, file), bytes);
  const zip = unwrapResult(await writeZip(root, Object.keys(files)));
  expect(unzipSync(zip)).toEqual(files);
  const { added } = await importZip(zip);
  expect(toStoredWorld(unwrapResult(await library.read(added[0].file)).world)).toEqual({
    ...fixture,
    id: 'a',
    name: 'a',
    licence: 'CC0',
  });
  expect(await importZip(zip)).toEqual({ added: [], present: 2, refused: [], skipped: [] });
  await library.edit(added[0].file, { name: 'changed since' });
  expect(getNames(await importZip(zip))).toEqual(['a']);
});

it('imports an export of release 0.2.0 whole', async () => {
  const { added, refused } = await importZip(fs.readFileSync('tests/fixtures/library-export-0.2.0.zip'));
  expect([refused, toStoredWorld(unwrapResult(await library.read(added[0].file)).world)]).toEqual([
    [],
    fixture,
  ]);
});

it('refuses a member with a flipped bit, and imports the others', async () => {
  const zip = Buffer.from(zipSync({ 'a.json': encodeWorld('a'), 'b.json': encodeWorld('b') }, { level: 0 }));
  zip[zip.indexOf(fixture.message) + 8] ^= 1;
  const imported = await importZip(zip);
  expect(getNames(imported)).toEqual(['b']);
  expect(imported.refused).toMatchObject([
    { code: 'bad-zip', message: expect.stringMatching(/^a\.json: .*CRC/) },
  ]);
});

it('imports or lists every member', async () => {
  const imported = await importZip(
    zipSync({
      '.local/share/Ninety/library/a.json': encodeWorld('a'),
      '../../b.json': encodeWorld('../b'),
      'c.txt': strToU8(getVectorText('hills')),
      'd.bin': Uint8Array.fromBase64(getVectorText('crags'), { alphabet: 'base64url' }),
      'truncated.json': encodeWorld('e').subarray(0, 99),
      'link.json': [strToU8('../a.json'), { os: 3, attrs: 0o120777 << 16 }],
      '__MACOSX/._a.json': encodeWorld('f'),
      '.git/config': strToU8('[core]'),
      'library/trash/g.json': encodeWorld('g'),
    }),
  );
  expect(getNames(imported)).toEqual(['a', '../b', 'c', 'd']);
  expect(imported.refused.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^truncated\.json: Line/),
    expect.stringMatching(/^link\.json: .*symlink/),
  ]);
  expect(imported.skipped.map(({ file }) => file)).toEqual([
    '__MACOSX/._a.json',
    '.git/config',
    'library/trash/g.json',
  ]);
  expect([fs.readdirSync(root), fs.readdirSync(library.directory).length]).toEqual([['library'], 4]);
});

it('treats a zip inside a streamed zip as one member', async () => {
  const chunks = [];
  const zip = new Zip((_, chunk) => chunks.push(chunk));
  const files = { 'backup.zip': zipSync({ 'old.json': encodeWorld('old') }), 'a.json': encodeWorld('a') };
  for (const [name, bytes] of Object.entries(files)) {
    const member = new ZipPassThrough(name);
    zip.add(member);
    member.push(bytes, true);
  }
  zip.end();
  const imported = await importZip(Buffer.concat(chunks));
  expect([getNames(imported), imported.refused]).toMatchObject([['a'], [{ code: 'nested-zip' }]]);
});

it('refuses a truncated, encrypted or empty zip', async () => {
  const zip = zipSync({ 'a.json': encodeWorld('a') });
  const encrypted = editHeaders(zip, (header) => (header[HEADER_OFFSETS.flags] |= 1));
  expect((await importZip(zip.subarray(0, -30))).refused).toMatchObject([{ code: 'bad-zip' }]);
  expect((await importZip(encrypted)).refused[0].message).toContain('encrypted');
  expect((await importZip(zipSync({}))).refused).toMatchObject([{ code: 'no-worlds' }]);
});

it('stops at the declared size of a member that would inflate to 8 GB', async () => {
  const megabyte = deflateRawSync(Buffer.alloc(2 ** 20), { finishFlush: constants.Z_FULL_FLUSH });
  const stored = zipSync({ 'a.json': Buffer.concat(Array(8192).fill(megabyte)) }, { level: 0 });
  const bomb = editHeaders(stored, (header) => header.writeUInt16LE(8, HEADER_OFFSETS.method));
  expect((await importZip(bomb)).refused).toMatchObject([
    { code: 'bad-zip', message: expect.stringContaining('uncompressed size') },
  ]);
});

it.each([
  [1, 257, '256 MB'],
  [5, 250, '1 GB'],
])('refuses %i members that declare %i MB each', async (memberCount, megabytes, limit) => {
  const members = Array.from({ length: memberCount }, (_, index) => [`${index}.json`, encodeWorld('a')]);
  const zip = editHeaders(zipSync(Object.fromEntries(members)), (header) =>
    header.writeUInt32LE(megabytes * 2 ** 20, HEADER_OFFSETS.uncompressedSize),
  );
  expect((await importZip(zip)).refused).toMatchObject([
    { code: 'too-large', message: expect.stringContaining(limit) },
  ]);
});
