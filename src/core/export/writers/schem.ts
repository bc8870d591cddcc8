// A Sponge schematic, version 2. Its block order (east, south, up) equals the cells' index order.
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { scaleGrid } from '#core/receiver/grid';
import { normalizeBlockState } from '#core/vocabulary/block';
import type { Vocabulary } from '#core/vocabulary/vocabulary';
import {
  encodeByteArrayHeader,
  encodeCompoundTag,
  END_TAG,
  encodeIntTag,
  MAX_NBT_STRING_BYTES,
  encodeShortTag,
  encodeStringTag,
  NbtTagType,
  encodeTag,
} from '../bytes/nbt';
import { deflateParts, encodeBigEndian, concatParts, type BytePart } from '../bytes/parts';
import { enlargeField, countOutputCells } from '../enlarge';
import { estimateSchemCost } from '../estimates';
import { type ExportInput, type FileFormat, createLazyFile } from '../format';
import { createLabels } from '../labels';

/** Minecraft 1.20.1. Later versions upgrade the block data on load. */
const DATA_VERSION = 3465;

export const schem: FileFormat = {
  title: 'Minecraft schematic',
  shapes: ['solid'],
  check: (vocabulary) => {
    const blocks = parseBlockStates(vocabulary);
    return blocks.ok ? createSuccess(undefined) : blocks;
  },
  files: (input, stem) => [
    createLazyFile(`${stem}.schem`, () => deflateParts('gzip', generateSchematicParts(input))),
  ],
  estimate: estimateSchemCost,
};

function parseBlockStates(vocabulary: Vocabulary): Result<string[]> {
  const blocks: string[] = [];
  for (const { name, block } of vocabulary) {
    const state = normalizeBlockState(block);
    if (state === null) {
      const problem =
        block.trim() === '' ? 'has no Minecraft block' : `has the invalid Minecraft block “${block}”`;
      return createFailure(
        'bad-block',
        `Material “${name}” ${problem}; expected a block state such as stone or minecraft:oak_log[axis=y].`,
      );
    }
    blocks.push(state);
  }
  return createSuccess(blocks);
}

function* generateSchematicParts(input: ExportInput): Generator<BytePart> {
  const { name, field, vocabulary, options } = input;
  const blocks = parseBlockStates(vocabulary);
  if (!blocks.ok)
    throw new Error(`validateFormat must pass before a schematic is written: ${blocks.error.message}`);
  const palette = [...new Set(blocks.value)];
  const { width, depth, height } = scaleGrid(field, options.enlarge);
  const paletteIndices = Uint8Array.from(blocks.value, (block) => palette.indexOf(block));

  yield concatParts(
    encodeTag(NbtTagType.compound, 'Schematic'),
    encodeIntTag('Version', 2),
    encodeIntTag('DataVersion', DATA_VERSION),
    encodeCompoundTag('Metadata', [
      ...Object.entries(createLabels(input)).map(([key, text]) =>
        text.length <= MAX_NBT_STRING_BYTES
          ? encodeStringTag(key, text)
          : concatParts(encodeByteArrayHeader(key, text.length), text),
      ),
      encodeStringTag('Name', name),
      ...['X', 'Y', 'Z'].map((axis) => encodeIntTag(`WEOffset${axis}`, 0)),
    ]),
    encodeShortTag('Width', width),
    encodeShortTag('Height', height),
    encodeShortTag('Length', depth),
    encodeTag(NbtTagType.ints, 'Offset', encodeBigEndian(4, 3, 0, 0, 0)),
    encodeIntTag('PaletteMax', palette.length),
    encodeCompoundTag('Palette', palette.map(encodeIntTag)),
    encodeByteArrayHeader('BlockData', countOutputCells(field, options)),
  );
  // Palette indices are varints, which take one byte below 128.
  const cells =
    palette.length === paletteIndices.length
      ? field.cells
      : field.cells.map((material) => paletteIndices[material]);
  yield* enlargeField({ ...field, cells }, options.enlarge);
  yield END_TAG;
}
