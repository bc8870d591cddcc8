// Estimates each format's file size and encoding time before a build. The coefficients are fitted to the reference
// worlds and the examples; `npm run bench -- formats` prints the error. One unit of work is about 1 ns, excluding I/O.
import type { Message } from '#core/message/model';
import { countGridCells, countLayerCells, getExtentY, type Grid, scaleGrid } from '#core/receiver/grid';
import { countOutputCells } from './enlarge';
import { estimateFieldStatistics } from './field-statistics';
import type { ExportCost, FileFormat } from './format';
import { MAX_REPEATED_MESSAGE_BYTES } from './labels';
import { getIsometricSize } from './field-image';

type CostEstimator = FileFormat['estimate'];

/** The size of the labels without the message. */
const BASE_LABEL_BYTES = 900;

function sumCosts(...costs: ExportCost[]): ExportCost {
  const sumKey = (key: keyof ExportCost): number =>
    Math.round(costs.reduce((sum, cost) => sum + cost[key], 0));
  return { bytes: sumKey('bytes'), work: sumKey('work') };
}

function measureMessage({ stages }: Message): { markCount: number; bendCount: number; byteLength: number } {
  const markCount = stages.reduce((count, stage) => count + stage.marks.length, 0);
  const bendCount = stages.reduce(
    (count, stage) => stage.marks.reduce((subtotal, mark) => subtotal + mark.positions.length, count),
    0,
  );
  return { markCount, bendCount, byteLength: 6 + 21 * stages.length + 3 * (markCount + bendCount) };
}

function estimateLabels(message: Message): ExportCost {
  const base64Length = (4 * measureMessage(message).byteLength) / 3;
  return { bytes: BASE_LABEL_BYTES + base64Length, work: 1e6 + 25 * base64Length };
}

function estimateMarkObjects(message: Message, bytesPerMark: number, bytesPerBend: number): ExportCost {
  const { markCount, bendCount } = measureMessage(message);
  const bytes = bytesPerMark * markCount + bytesPerBend * bendCount;
  return { bytes, work: 30 * bytes };
}

function estimateDeflate(inputBytes: number, outputBytes: number): ExportCost {
  return { bytes: outputBytes, work: 11 * inputBytes + 120 * outputBytes };
}

function estimateSurfaceScan(grid: Grid): ExportCost {
  return { bytes: 0, work: 5 * countGridCells(grid) };
}

/** The three terms are noise, boundaries between strata, and boundaries between patches. */
function estimateCompressedBytesPerCell(message: Message, grid: Grid): number {
  const { noiseEdgeFraction, materialDiversity } = estimateFieldStatistics(message, grid);
  return (
    0.4 * noiseEdgeFraction ** 0.8 +
    (grid.shape === 'flat' ? 1.9 : 0.55) / grid.height +
    (0.75 * materialDiversity) / Math.sqrt(grid.width)
  );
}

export const estimateArrayCost: CostEstimator = (_, grid, options) => ({
  bytes: countOutputCells(grid, options),
  work: countOutputCells(grid, options),
});

export const estimatePngCost: CostEstimator = (message, grid, options) => {
  if (grid.shape === 'flat') {
    const pixelCount = countOutputCells(grid, options);
    const bytes =
      countGridCells(grid) * options.enlarge * estimateCompressedBytesPerCell(message, grid) +
      pixelCount / 700;
    return sumCosts(estimateLabels(message), estimateDeflate(pixelCount, bytes));
  }
  const imageSize = getIsometricSize(grid, options.enlarge);
  const pixelCount = imageSize.width * imageSize.height;
  const meanFaceArea = (countLayerCells(grid) + (grid.width + grid.depth) * grid.height) / 3;
  const { exposedEdgeFraction } = estimateFieldStatistics(message, grid);
  const bytes = Math.sqrt(pixelCount * meanFaceArea) * (0.45 + 5.3 * Math.sqrt(exposedEdgeFraction));
  return sumCosts(estimateLabels(message), estimateDeflate(4 * pixelCount, bytes), {
    bytes: 0,
    work: 12 * countGridCells(grid),
  });
};

/** For a PNG with one value per column. A column takes `baseBytes`, plus up to `noiseBytes` in a noisy field. */
function createColumnImageEstimator(baseBytes: number, noiseBytes: number): CostEstimator {
  return (message, grid, { enlarge }) => {
    const { noiseEdgeFraction } = estimateFieldStatistics(message, grid);
    const bytes = countLayerCells(grid) * enlarge * (baseBytes + noiseBytes * Math.sqrt(noiseEdgeFraction));
    const pixelCount = countLayerCells(grid) * enlarge ** 2;
    return sumCosts(estimateLabels(message), estimateSurfaceScan(grid), estimateDeflate(pixelCount, bytes));
  };
}

export const estimateTopViewCost = createColumnImageEstimator(0.06, 0.3);
export const estimateHeightPngCost = createColumnImageEstimator(0.17, 0.24);

export function estimateRawHeightsCost(message: Message, grid: Grid, sampleCount: number): ExportCost {
  return sumCosts(estimateLabels(message), estimateSurfaceScan(grid), { bytes: 2 * sampleCount, work: 0 });
}

export const estimateSlicesCost: CostEstimator = (message, grid, options) => {
  const sliceCount = grid.height * options.enlarge;
  const labelBytes =
    measureMessage(message).byteLength > MAX_REPEATED_MESSAGE_BYTES
      ? BASE_LABEL_BYTES
      : estimateLabels(message).bytes;
  const bytes = countGridCells(grid) * options.enlarge ** 2 * estimateCompressedBytesPerCell(message, grid);
  return sumCosts(
    estimateLabels(message),
    { bytes: sliceCount * labelBytes, work: sliceCount * 4e5 },
    estimateDeflate(countOutputCells(grid, options), bytes),
  );
};

export const estimateTmjCost: CostEstimator = (message, grid, { enlarge }) => {
  const outputGrid = scaleGrid(grid, enlarge);
  const tileCount = outputGrid.width * getExtentY(outputGrid);
  const surfaceCosts = grid.shape === 'solid' ? [estimateSurfaceScan(grid)] : [];
  return sumCosts(estimateLabels(message), estimateMarkObjects(message, 350, 21), ...surfaceCosts, {
    bytes: 2000 + 2 * tileCount,
    work: 3 * tileCount,
  });
};

export const estimateVoxCost: CostEstimator = (message, grid, options) => {
  const outputCellCount = countOutputCells(grid, options);
  // The 0.4 covers marks and surface roughness, which add voxels even to a world that is nearly empty.
  return sumCosts(estimateLabels(message), {
    bytes: 1400 + outputCellCount * (0.4 + 3.6 * estimateFieldStatistics(message, grid).matterFraction),
    work: 7 * outputCellCount,
  });
};

export const estimateGlbCost: CostEstimator = (message, grid) => {
  const { exposedEdgeFraction, materialDiversity } = estimateFieldStatistics(message, grid);
  const bytes =
    90 * exposedEdgeFraction * countGridCells(grid) +
    14 * countLayerCells(grid) +
    (29 * materialDiversity * countGridCells(grid)) / Math.sqrt(grid.width);
  return sumCosts(estimateLabels(message), estimateMarkObjects(message, 150, 18), {
    bytes,
    work: 50 * countGridCells(grid) + 1.5 * bytes,
  });
};

export const estimateSchemCost: CostEstimator = (message, grid, options) => {
  const outputCellCount = countOutputCells(grid, options);
  const bytes =
    0.7 * countGridCells(grid) * options.enlarge ** 1.7 * estimateCompressedBytesPerCell(message, grid) +
    outputCellCount / 200;
  return sumCosts(estimateLabels(message), estimateDeflate(outputCellCount, bytes));
};
