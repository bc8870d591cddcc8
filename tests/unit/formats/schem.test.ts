import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';
import { Schematic } from 'prismarine-schematic';
import { expect, it } from 'vitest';
import { validateFormat } from '#core/export/formats';
import { normalizeBlockState } from '#core/vocabulary/block';
import { VOCABULARY_SETS } from '#core/vocabulary/sets';
import {
  getEnlargedCell,
  exportMainFile,
  toCubeCoordinates,
  buildExportInput,
  withMaterialChanges,
  withSolid,
} from '../../support/exports';

const nbt = createRequire(createRequire(import.meta.url).resolve('prismarine-schematic'))('prismarine-nbt');
const solid = await buildExportInput('valley', 'solid', 16);
const stripes = withSolid(solid, 8, (x) => x % 6);
const getBlock = (schematic, x, y, z) => schematic.getBlock(schematic.start().offset(x, y, z));

it.each([1, 3])('has x east, y south and z up in Minecraft, enlarged %i times', async (enlarge) => {
  const schematic = await Schematic.read(exportMainFile('schem', solid, { enlarge }));
  const outputSize = 16 * enlarge;
  expect([schematic.version, ...schematic.size.toArray()]).toEqual([
    '1.20.1',
    outputSize,
    outputSize,
    outputSize,
  ]);
  const names = schematic.palette.map((state) => `minecraft:${schematic.Block.fromStateId(state, 0).name}`);
  const mismatches = Array.from({ length: outputSize ** 3 }, (_, i) =>
    toCubeCoordinates(i, outputSize),
  ).filter(([x, y, z]) => {
    const state = schematic.getBlockStateId(schematic.start().offset(x, z, y));
    return (
      names[schematic.palette.indexOf(state)] !==
      solid.vocabulary[getEnlargedCell(solid, enlarge, x, y, z)].block
    );
  });
  expect(mismatches).toEqual([]);
});

it.each(Object.entries(VOCABULARY_SETS))('finds every block of %s in the game', async (_, vocabulary) => {
  const schematic = await Schematic.read(exportMainFile('schem', { ...stripes, vocabulary }));
  expect(vocabulary.map((_, x) => `minecraft:${getBlock(schematic, x, 0, 0).name}`)).toEqual(
    vocabulary.map(({ block }) => block),
  );
});

it('normalizes block states, and gives equivalent spellings one palette entry', async () => {
  const blocks = [
    'air',
    'Oak Log [axis = z]',
    'minecraft:oak_log[axis=z]',
    ' STONE ',
    'stone[]',
    'oak_log[axis=x]',
  ];
  const file = exportMainFile(
    'schem',
    withMaterialChanges(
      stripes,
      blocks.map((block) => ({ block })),
    ),
  );
  const schematic = await Schematic.read(file);
  const actualBlocks = blocks.map((_, x) => getBlock(schematic, x, 0, 0));
  expect(actualBlocks.map((block) => `${block.name} ${block.getProperties().axis ?? ''}`.trim())).toEqual([
    'air',
    'oak_log z',
    'oak_log z',
    'stone',
    'stone',
    'oak_log x',
  ]);
  expect(schematic.palette.length).toBe(4);
  expect(normalizeBlockState('create:shaft[waterlogged=true,axis=y]')).toBe(
    'create:shaft[axis=y,waterlogged=true]',
  );
});

it.each([
  '',
  'a:b:c',
  'stone[',
  'stone[axis]',
  'log[axis=x,axis=y]',
  '35:14',
  '1',
  'Stein·ö',
  'chest{Items:[]}',
])('rejects the block “%s” before the build, and names its material', (block) => {
  const { vocabulary } = withMaterialChanges(solid, { 4: { block } });
  expect(validateFormat('schem', vocabulary).error).toMatchObject({
    code: 'bad-block',
    message: expect.stringContaining('“rock”'),
  });
  expect(validateFormat('vox', vocabulary).ok).toBe(true);
});

it('is Sponge version 2 without a timestamp, and encodes its name as modified UTF-8', async () => {
  const file = exportMainFile('schem', { ...solid, name: 'Tal ö 谷' });
  const { parsed } = await nbt.parse(file);
  expect([parsed.name, file.readUInt32LE(4)]).toEqual(['Schematic', 0]);
  expect(nbt.simplify(parsed)).toMatchObject({
    Version: 2,
    PaletteMax: 6,
    Offset: [0, 0, 0],
    Metadata: { Name: 'Tal ö 谷', 'Ninety fingerprint': solid.fingerprint },
  });
  const unusual = gunzipSync(exportMainFile('schem', { ...solid, name: '\0🏔' }));
  expect(unusual.toString('hex')).toContain('0008c080eda0bcedbf94');
});
