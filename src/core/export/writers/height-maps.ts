// 16-bit height maps of a solid's surface. 0 is the floor of the field, and 65535 is its top.
import type { Grid } from '#core/receiver/grid';
import { computeVisibleSurface } from '#core/receiver/surface';
import { toChunks } from '../bytes/parts';
import { estimateHeightPngCost, estimateRawHeightsCost } from '../estimates';
import { type ExportInput, type FileFormat, createLazyFile } from '../format';
import { createLabels, formatExtentsLabel } from '../labels';
import type { ExportOptions } from '../options';
import { streamPng } from '../png';

const MAX_SAMPLE = 65_535;

interface SampleLayout {
  readonly columnCount: number;
  readonly rowCount: number;
  readonly firstRow: 'north' | 'south';
}

type GetSampleLayout = (grid: Grid, options: ExportOptions) => SampleLayout;

/** One more sample than cells on each axis, because terrain engines expect 2ᵏ + 1. */
const getVertexLayout: GetSampleLayout = ({ width, depth }, { enlarge }) => ({
  columnCount: width * enlarge + 1,
  rowCount: depth * enlarge + 1,
  firstRow: 'north',
});

/** Unity's height maps are square, with 2ᵏ + 1 samples per side and at least 33. Row 0 is at z = 0, the south. */
const getUnityLayout: GetSampleLayout = ({ width, depth }, { enlarge }) => {
  let intervalCount = 32;
  while (intervalCount < Math.max(width, depth) * enlarge) intervalCount *= 2;
  return { columnCount: intervalCount + 1, rowCount: intervalCount + 1, firstRow: 'south' };
};

/** Nearest-neighbour sampling. The world wraps, so the last sample repeats the first. */
function toCellCoordinate(sample: number, sampleCount: number, extent: number): number {
  return Math.floor((sample * extent) / (sampleCount - 1)) % extent;
}

function* generateHeightRows(
  { field, vocabulary }: ExportInput,
  { columnCount, rowCount, firstRow }: SampleLayout,
  byteOrder: 'little-endian' | 'big-endian',
): Generator<Uint8Array> {
  const surface = computeVisibleSurface(field, vocabulary);
  const isLittleEndian = byteOrder === 'little-endian';
  const rows = Array.from({ length: field.depth }, (_, y) => {
    const row = new DataView(new ArrayBuffer(2 * columnCount));
    for (let column = 0; column < columnCount; column++) {
      const x = toCellCoordinate(column, columnCount, field.width);
      row.setUint16(
        2 * column,
        Math.round((MAX_SAMPLE * surface[x + field.width * y]) / field.height),
        isLittleEndian,
      );
    }
    return new Uint8Array(row.buffer);
  });
  for (let row = 0; row < rowCount; row++)
    yield rows[toCellCoordinate(firstRow === 'north' ? row : rowCount - 1 - row, rowCount, field.depth)];
}

function toMetres(extent: number, { enlarge, cellSize }: ExportOptions): number {
  return Number((extent * enlarge * cellSize).toPrecision(12));
}

function streamHeightPng(input: ExportInput): Iterable<Uint8Array> {
  const { field, options } = input;
  const layout = getVertexLayout(field, options);
  return streamPng(
    {
      width: layout.columnCount,
      height: layout.rowCount,
      pixelFormat: 'grey16',
      rows: generateHeightRows(input, layout, 'big-endian'),
    },
    {
      ...createLabels(input),
      'Ninety metres': formatExtentsLabel(field, (extent) => toMetres(extent, options)),
    },
  );
}

/** A stored format. `metres` is the terrain's width; its depth and height are listed only where they differ. */
function formatSidecar(input: ExportInput, layout: SampleLayout): string {
  const { field, options } = input;
  const sidecar = {
    width: layout.columnCount,
    height: layout.rowCount,
    bits: 16,
    byteOrder: 'little-endian',
    metres: toMetres(field.width, options),
    ...(field.depth !== field.width && { depthMetres: toMetres(field.depth, options) }),
    ...(field.height !== field.width && { heightMetres: toMetres(field.height, options) }),
    ...createLabels(input),
  };
  return `${JSON.stringify(sidecar, null, 2)}\n`;
}

/** Headerless little-endian samples, and a JSON sidecar with their layout and the labels. */
function createRawFormat(
  title: string,
  samplesSuffix: string,
  sidecarSuffix: string,
  getLayout: GetSampleLayout,
): FileFormat {
  return {
    title,
    shapes: ['solid'],
    files: (input, stem) => {
      const layout = getLayout(input.field, input.options);
      return [
        createLazyFile(stem + samplesSuffix, () =>
          toChunks(generateHeightRows(input, layout, 'little-endian')),
        ),
        createLazyFile(stem + sidecarSuffix, () => toChunks([formatSidecar(input, layout)])),
      ];
    },
    estimate: (message, grid, options) => {
      const { columnCount, rowCount } = getLayout(grid, options);
      return estimateRawHeightsCost(message, grid, columnCount * rowCount);
    },
  };
}

export const height: FileFormat = {
  title: 'Height map (PNG)',
  shapes: ['solid'],
  files: (input, stem) => [createLazyFile(`${stem}-height.png`, () => streamHeightPng(input))],
  estimate: estimateHeightPngCost,
};

export const r16 = createRawFormat('Height map (R16)', '.r16', '.r16.json', getVertexLayout);

/** Matches the defaults of Unity's Import Raw dialog, which lists only `.raw` files. */
export const unity = createRawFormat('Height map (Unity)', '-unity.raw', '-unity.json', getUnityLayout);
