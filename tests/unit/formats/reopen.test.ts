import { deflateSync, gzipSync } from 'node:zlib';
import CRC32 from 'crc-32';
import * as fc from 'fast-check';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { renderFieldImage } from '#core/export/field-image';
import { encodeIndexedImagePng } from '#core/export/png';
import { VOCABULARY_SETS } from '#core/vocabulary/sets';
import { openFile } from '#core/world/open-input';
import { worldDocumentSchema } from '#core/world/schema';
import {
  exportMainFile,
  exportAllFiles,
  EDGE_CASE_NAME,
  buildExportInput,
  withMaterialChanges,
} from '../../support/exports';
import { getVectorBytes, getVectorText, unwrapResult } from '../../support/messages';

const openBytes = (bytes) => openFile(bytes, { names: [] });
const solid = withMaterialChanges(
  { ...(await buildExportInput('valley', 'solid', 10)), vocabulary: VOCABULARY_SETS.Volcanic },
  {
    1: { name: EDGE_CASE_NAME },
    2: { name: '"Ninety message":"AA"' },
    3: { name: 'stages' },
    4: { name: 'Ninety message' },
  },
);
const LABELLED_FORMATS = ['png', 'top', 'height', 'slices', 'tmj', 'vox', 'glb', 'schem', 'r16'];
const writeLabelledFile = (format, ...rest) =>
  format === 'r16' ? exportAllFiles(format, ...rest)['w.r16.json'] : exportMainFile(format, ...rest);

/** A PNG from another encoder, with these chunks after its header. */
function createExternalPng(...chunks) {
  const png = PNG.sync.write(new PNG({ width: 4, height: 4 }));
  const encodedChunks = chunks.map((parts) => {
    const chunk = Buffer.concat([
      Buffer.alloc(4),
      ...parts.map((part) => Buffer.from(part)),
      Buffer.alloc(4),
    ]);
    chunk.writeUInt32BE(chunk.length - 12);
    chunk.writeInt32BE(CRC32.buf(chunk.subarray(4, -4)), chunk.length - 4);
    return chunk;
  });
  return Buffer.concat([png.subarray(0, 33), ...encodedChunks, png.subarray(33)]);
}

describe.each(LABELLED_FORMATS)('%s', (format) => {
  it('reopens the world with its name, its vocabulary and the size that was built', async () => {
    const { bytes, world } = unwrapResult(
      await openBytes(writeLabelledFile(format, solid, { tidy: true, enlarge: 2 })),
    );
    expect(bytes).toEqual(getVectorBytes('valley'));
    expect(worldDocumentSchema.parse(world)).toMatchObject({
      name: EDGE_CASE_NAME,
      message: getVectorText('valley'),
      vocabulary: solid.vocabulary,
      previewSizes: { flat: 256, solid: 10 },
    });
  });

  it('returns a result for corruption at any offset, and never a different world if it has a checksum', async () => {
    const file = writeLabelledFile(format, solid);
    const hasChecksum = !['tmj', 'vox', 'glb', 'r16'].includes(format);
    const expectValidResult = async (offset, xorMask, isTruncated) => {
      const result = await openBytes(
        isTruncated ? file.subarray(0, offset) : file.with(offset, file[offset] ^ xorMask),
      );
      if (!result.ok) expect(result.error.message).toMatch(/\w+ \w+/);
      else if (hasChecksum) expect(result.value.bytes).toEqual(getVectorBytes('valley'));
    };
    const anyOffset = fc.integer({ min: 4, max: file.length - 1 });
    await fc.assert(
      fc.asyncProperty(anyOffset, fc.integer({ min: 1, max: 255 }), fc.boolean(), expectValidResult),
      {
        seed: 90,
        numRuns: 60,
      },
    );
  });
});

it('truncates a name to a saved world’s maximum length', async () => {
  const { world } = unwrapResult(await openBytes(exportMainFile('png', { ...solid, name: 'n'.repeat(250) })));
  expect(worldDocumentSchema.parse(world).name).toBe('n'.repeat(200));
});

it('reopens a PNG that has a message and no name', async () => {
  const png = encodeIndexedImagePng(renderFieldImage(solid.field, solid.vocabulary), {
    'Ninety message': getVectorText('valley'),
  });
  expect(unwrapResult(await openBytes(png))).toEqual({ bytes: getVectorBytes('valley') });
});

it.each([
  ['zTXt', '\0\0', deflateSync(getVectorText('valley'))],
  ['iTXt', '\0\0\0en\0\0', getVectorText('valley')],
  ['iTXt', '\0\x01\0\0\0', deflateSync(getVectorText('valley'))],
])('finds a message that an editor moved to %s', async (type, flags, text) => {
  expect(
    unwrapResult(await openBytes(createExternalPng([type, 'Ninety message', flags, text]))).bytes,
  ).toEqual(getVectorBytes('valley'));
});

it('reopens a map that was saved again with spaces and CRLF line endings', async () => {
  const map = `\ufeff${JSON.stringify(JSON.parse(exportMainFile('tmj', solid)), null, 1).replaceAll('\n', '\r\n')}`;
  expect(unwrapResult(await openBytes(Buffer.from(map))).world.name).toBe(EDGE_CASE_NAME);
});

it.each([
  ['a photograph', createExternalPng(), 'no-message', 'This PNG carries no message'],
  ['another map', Buffer.from('{"tilesets": []}'), 'no-message', 'This map carries no message'],
  ['another archive', gzipSync('words'), 'no-message', 'gzip file carries no message'],
  [
    'a truncated PNG',
    exportMainFile('png', solid).subarray(0, 900),
    'damaged-file',
    'at byte 900: the data is truncated',
  ],
  ['a truncated GLB', exportMainFile('glb', solid).subarray(0, 900), 'damaged-file', 'truncated'],
  [
    'a corrupt PNG',
    exportMainFile('png', solid).with(17, 9),
    'damaged-file',
    'at byte 8: a chunk fails its checksum',
  ],
  ['an invalid message', createExternalPng(['tEXt', 'Ninety message\0?']), 'damaged-file', 'base64url'],
  [
    'an oversized compressed label',
    createExternalPng(['zTXt', 'Ninety message\0\0', deflateSync(Buffer.alloc(2e7))]),
    'damaged-file',
    'exceeds 9000000 bytes',
  ],
])('rejects %s with a specific error', async (_, file, code, expectedText) => {
  expect((await openBytes(file)).error).toMatchObject({
    code,
    message: expect.stringContaining(expectedText),
  });
});
