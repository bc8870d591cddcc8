import { gunzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { FORMAT_NAMES, FORMATS } from '#core/export/formats';
import { createSeededField } from '#core/receiver/field';
import { toGrid } from '#core/receiver/grid';
import { getMaterialRgb } from '#core/vocabulary/vocabulary';
import { openFile } from '#core/world/open-input';
import { exportAllFiles, buildExportInput } from '../../support/exports';
import {
  createMessageArbitrary,
  createLargestMessage,
  decodeOrThrow,
  unwrapResult,
} from '../../support/messages';

const solid = await buildExportInput('valley', 'solid', 16);

it('gives every file a unique name, and encodes nothing until a file is read', () => {
  const unbuilt = {
    ...solid,
    field: { ...toGrid({ shape: 'solid', size: 16 }), cells: new Uint8Array() },
    message: null,
  };
  const names = FORMAT_NAMES.map((format) =>
    [...FORMATS[format].files(unbuilt, 'w')].map(({ name }) => name),
  );
  expect(names.map((files) => files.slice(0, 2).join(' '))).toEqual([
    'w.png',
    'w.raw',
    'w.npy',
    'w.tmj w.tiles.png',
    'w.vox',
    'w.glb',
    'w.schem',
    'w-height.png',
    'w.r16 w.r16.json',
    'w-slice-000.png w-slice-001.png',
    'w-top.png',
    'w-unity.raw w-unity.json',
  ]);
});

it.each(FORMAT_NAMES)(
  'writes %s identically whatever the vocabulary’s key order and unknown keys',
  (format) => {
    const vocabulary = solid.vocabulary.map((material) => ({
      note: 'mine',
      ...Object.fromEntries(Object.entries(material).reverse()),
    }));
    expect(exportAllFiles(format, { ...solid, vocabulary })).toEqual(exportAllFiles(format, solid));
  },
);

/** Exceeds the maximum length of an NBT string: 765 paths of 31 bends. */
const bytes = createLargestMessage()
  .subarray(0, 6 + 3 * (21 + 255 * 96))
  .with(5, 3);
const longInput = { ...solid, bytes, message: decodeOrThrow(bytes) };

it.each(['png', 'tmj', 'vox', 'glb', 'schem', 'slices'])('embeds a long message in %s', async (format) => {
  const openBytes = (file) => openFile(file, { names: [] });
  const files = Object.values(exportAllFiles(format, longInput));
  expect(Buffer.from(unwrapResult(await openBytes(files[0])).bytes).equals(bytes)).toBe(true);
  if (format === 'slices') expect((await openBytes(files[1])).error.message).toContain('first slice');
});

it.each([
  ['valley', 'flat', 128],
  ['haze', 'flat', 128],
  ['valley', 'solid', 32],
  ['haze', 'solid', 32],
])('estimates the size of every file of %s, %s %i, within a factor of 3', async (world, shape, size) => {
  const input = await buildExportInput(world, shape, size);
  for (const format of FORMAT_NAMES.filter((name) => FORMATS[name].shapes.includes(shape))) {
    for (const enlarge of [1, 2]) {
      const { bytes } = FORMATS[format].estimate(input.message, input.field, {
        ...input.options,
        enlarge,
      });
      const actualBytes = Buffer.concat(Object.values(exportAllFiles(format, input, { enlarge }))).length;
      expect(Math.max(bytes / actualBytes, actualBytes / bytes), `${format} ×${enlarge}`).toBeLessThan(3);
    }
  }
});

it('has a finite estimate for any message', async () => {
  const hasFiniteEstimate = (bytes, format) => {
    const { work, bytes: size } = FORMATS[format].estimate(decodeOrThrow(bytes), solid.field, solid.options);
    return [work, size].every((value) => value > 0 && Number.isFinite(value));
  };
  await fc.assert(
    fc.property(createMessageArbitrary(), fc.constantFrom(...FORMAT_NAMES), hasFiniteEstimate),
    {
      seed: 90,
      numRuns: 300,
    },
  );
});

it('compresses noise that spans many chunks into a stream that zlib inflates', () => {
  const noise = { ...solid, field: createSeededField(toGrid({ shape: 'solid', size: 150 }), 1) };
  const blocks = gunzipSync(exportAllFiles('schem', noise)['w.schem']).subarray(-(150 ** 3) - 1, -1);
  expect(blocks.equals(noise.field.cells)).toBe(true);
  const flat = { ...solid, field: createSeededField(toGrid({ shape: 'flat', size: 1500 }), 1) };
  const { data } = PNG.sync.read(exportAllFiles('png', flat)['w.png']);
  const reds = solid.vocabulary.map((material) => getMaterialRgb(material)[0]);
  expect(flat.field.cells.every((material, i) => data[4 * i] === reds[material])).toBe(true);
});
