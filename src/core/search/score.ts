// Scores a field as a landscape, against three common failures: a solid block, noise, and flat layers.
import { MATERIAL_COUNT } from '#core/message/model';
import type { CellGrid } from '#core/receiver/field';
import { countLayerCells } from '#core/receiver/grid';

export const QUALITIES = ['variety', 'form', 'relief'] as const;
export type Quality = (typeof QUALITIES)[number];

/** Each from 0 to 100. The total is the geometric mean of the qualities, so that none compensates for another. */
export type LandscapeScore = Readonly<Record<Quality | 'total', number>>;

const FAILURE_NAMES: Record<Quality, string> = {
  variety: 'solid block',
  form: 'noise',
  relief: 'flat layers',
};
const MIN_PASSING_SCORE = 20;
/** The ratio of within-layer to overall diversity that gets the maximum relief score. */
const FULL_RELIEF_RATIO = 0.5;

export function countMaterials(cells: Uint8Array): number[] {
  const counts = new Array<number>(MATERIAL_COUNT).fill(0);
  for (let index = 0; index < cells.length; index++) counts[cells[index]]++;
  return counts;
}

/** Gini-Simpson index: the probability that two random cells differ. */
function computeDiversity(cells: Uint8Array): number {
  return 1 - countMaterials(cells).reduce((sum, count) => sum + (count / cells.length) ** 2, 0);
}

export function scoreLandscape(field: CellGrid): LandscapeScore {
  const { cells, width, height } = field;
  const diversity = computeDiversity(cells);
  if (diversity === 0) return { total: 0, variety: 0, form: 0, relief: 0 };

  const layerLength = countLayerCells(field);
  let layerDiversity = 0;
  for (let index = 0; index < cells.length; index += layerLength)
    layerDiversity += computeDiversity(cells.subarray(index, index + layerLength)) / height;
  let edgeCount = 0;
  for (let rowStart = 0; rowStart < cells.length; rowStart += width) {
    for (let index = rowStart + 1; index < rowStart + width; index++)
      if (cells[index] !== cells[index - 1]) edgeCount++;
  }
  const roughness = edgeCount / (cells.length - cells.length / width);

  const variety = (diversity / (1 - 1 / MATERIAL_COUNT)) ** 2;
  const form = Math.max(0, 1 - roughness / diversity) ** 2;
  const relief = Math.min(1, layerDiversity / diversity / FULL_RELIEF_RATIO);
  const toPercent = (fraction: number): number => Math.round(100 * fraction);
  return {
    total: toPercent(Math.cbrt(variety * form * relief)),
    variety: toPercent(variety),
    form: toPercent(form),
    relief: toPercent(relief),
  };
}

export function getLandscapeFailure(score: LandscapeScore): string | null {
  const failing = QUALITIES.find((quality) => score[quality] < MIN_PASSING_SCORE);
  return failing ? FAILURE_NAMES[failing] : null;
}
