// MagicaVoxel. Its z axis points up, and its y axis is the reverse of the field's.
import { EMPTY, MATERIAL_COUNT } from '#core/message/model';
import type { CellGrid } from '#core/receiver/field';
import { getExtents, scaleGrid } from '#core/receiver/grid';
import { getMaterialRgb, type Vocabulary } from '#core/vocabulary/vocabulary';
import {
  toChunks,
  concatParts,
  sumLengths,
  encodeLittleEndian,
  type BytePart,
  toByteView,
} from '../bytes/parts';
import { estimateVoxCost } from '../estimates';
import { type ExportInput, type FileFormat, createLazyFile } from '../format';
import { createLabels, VOX_LABELS_CHUNK } from '../labels';

const MAX_MODEL_EXTENT = 256;
const NO_ID = -1;

export const vox: FileFormat = {
  title: 'MagicaVoxel',
  shapes: ['solid'],
  files: (input, stem) => [createLazyFile(`${stem}.vox`, () => toChunks(generateVoxParts(input)))],
  estimate: estimateVoxCost,
};

const encodeInts = (...values: number[]): Uint8Array => encodeLittleEndian(4, ...values);
/** Colour index 0 means no voxel, so a visible empty material takes the first unused index. */
const toColourIndex = (material: number): number => (material === EMPTY ? MATERIAL_COUNT : material);

/** The output cells that one model covers along one axis. */
interface AxisRange {
  readonly start: number;
  readonly length: number;
}

/** Splits an axis into the fewest ranges that fit a model, as equal as possible. */
function splitAxis(extent: number): AxisRange[] {
  const count = Math.ceil(extent / MAX_MODEL_EXTENT);
  const step = Math.ceil(extent / count);
  return Array.from({ length: count }, (_, i) => ({
    start: i * step,
    length: Math.min(step, extent - i * step),
  }));
}

function* generateVoxParts(input: ExportInput): Generator<BytePart> {
  const { field, vocabulary, options } = input;
  const outputGrid = scaleGrid(field, options.enlarge);
  const [xRanges, yRanges, zRanges] = getExtents(outputGrid).map(splitAxis);
  const models = zRanges.flatMap((z) => yRanges.flatMap((y) => xRanges.map((x) => [x, y, z])));
  const colours = Uint8Array.from(vocabulary, ({ opacity }, material) =>
    opacity > 0 ? toColourIndex(material) : 0,
  );

  // The headers hold the voxel counts, so each model is scanned twice to avoid storing it.
  const headers = models.map((ranges) => {
    let voxelBytes = 0;
    for (const layer of generateVoxels(field, options.enlarge, colours, ranges)) voxelBytes += layer.length;
    const sizeChunk = encodeChunk('SIZE', encodeInts(...ranges.map(({ length }) => length)));
    return {
      voxelBytes,
      bytes: concatParts(sizeChunk, 'XYZI', encodeInts(4 + voxelBytes, 0, voxelBytes / 4)),
    };
  });
  // The scene's origin is the centre of the floor.
  const origin = [outputGrid.width >> 1, outputGrid.depth >> 1, 0];
  const trailer = [
    ...encodeSceneChunks(
      models.map((ranges) => ranges.map(({ start, length }, axis) => start + (length >> 1) - origin[axis])),
    ),
    ...encodePaletteChunks(vocabulary),
    encodeChunk(VOX_LABELS_CHUNK, JSON.stringify(createLabels(input))),
  ];
  const childBytes = headers.reduce(
    (sum, { bytes, voxelBytes }) => sum + bytes.length + voxelBytes,
    sumLengths(trailer),
  );
  yield concatParts('VOX ', encodeInts(150), 'MAIN', encodeInts(0, childBytes));
  for (const [index, ranges] of models.entries()) {
    yield headers[index].bytes;
    yield* generateVoxels(field, options.enlarge, colours, ranges);
  }
  yield* trailer;
}

/** Yields one model's voxels layer by layer, reusing one buffer. */
function* generateVoxels(
  { cells, width, depth }: CellGrid,
  enlarge: number,
  colours: Uint8Array,
  ranges: AxisRange[],
): Generator<Uint8Array> {
  const [xs, ys, zs] = ranges.map(({ start, length }) =>
    new Int32Array(length).map((_, i) => (start + i) / enlarge),
  );
  const layer = new Uint32Array(xs.length * ys.length);
  for (let z = 0; z < zs.length; z++) {
    let count = 0;
    for (let y = 0; y < ys.length; y++) {
      const rowStart = width * (depth - 1 - ys[y] + depth * zs[z]);
      for (let x = 0; x < xs.length; x++) {
        const colour = colours[cells[rowStart + xs[x]]];
        layer[count] = x | (y << 8) | (z << 16) | (colour << 24);
        count += Number(colour > 0);
      }
    }
    yield toByteView(layer.subarray(0, count));
  }
}

/** One group that holds all the models, each translated to its centre. */
function encodeSceneChunks(centres: number[][]): Uint8Array[] {
  const encodeTransform = (id: number, layer: number, frame: Record<string, string>): Uint8Array =>
    encodeChunk(
      'nTRN',
      encodeInts(id),
      encodeDictionary({}),
      encodeInts(id + 1, NO_ID, layer, 1),
      encodeDictionary(frame),
    );
  const ids = centres.map((_, model) => 2 + 2 * model);
  return [
    encodeTransform(0, NO_ID, {}),
    encodeChunk('nGRP', encodeInts(1), encodeDictionary({}), encodeInts(ids.length, ...ids)),
    ...centres.flatMap((centre, model) => [
      encodeTransform(ids[model], 0, { _t: centre.join(' ') }),
      encodeChunk(
        'nSHP',
        encodeInts(ids[model] + 1),
        encodeDictionary({}),
        encodeInts(1, model),
        encodeDictionary({}),
      ),
    ]),
    encodeChunk('LAYR', encodeInts(0), encodeDictionary({}), encodeInts(NO_ID)),
  ];
}

function encodePaletteChunks(vocabulary: Vocabulary): Uint8Array[] {
  const palette = new Uint8Array(4 * 256).fill(255);
  vocabulary.forEach((definition, material) =>
    palette.set(getMaterialRgb(definition), 4 * (toColourIndex(material) - 1)),
  );
  const glassChunks = vocabulary.flatMap(({ opacity }, material) => {
    if (opacity === 0 || opacity === 1) return [];
    // Different readers take the transparency from different keys.
    const transparency = (1 - opacity).toFixed(3);
    const glass = {
      _type: '_glass',
      _trans: transparency,
      _alpha: transparency,
      _weight: transparency,
      _rough: '0.1',
      _ior: '0.3',
    };
    return [encodeChunk('MATL', encodeInts(toColourIndex(material)), encodeDictionary(glass))];
  });
  return [encodeChunk('RGBA', palette), ...glassChunks];
}

function encodeChunk(id: string, ...content: BytePart[]): Uint8Array {
  const bytes = concatParts(...content);
  return concatParts(id, encodeInts(bytes.length, 0), bytes);
}

/** Keys and values must be ASCII. */
function encodeDictionary(values: Record<string, string>): Uint8Array {
  const strings = Object.entries(values).flat();
  return concatParts(
    encodeInts(strings.length / 2),
    ...strings.flatMap((text) => [encodeInts(text.length), text]),
  );
}
