// A stage's annealing schedule: its sweep count, and the level of each sweep (docs/language.md, section 4).
import type { Stage } from '#core/message/model';
import { MAX_GRID_SIZE } from './grid';

export const SWEEPS_WITHOUT_BUDGET = 1400;

export function getSweepCount({ budget }: Pick<Stage, 'budget'>, width: number): number {
  return budget === null ? SWEEPS_WITHOUT_BUDGET : Math.max(64, Math.floor((budget * width + 4) / 8));
}

export function getRampLength(sweepCount: number): number {
  return Math.floor((3 * sweepCount) / 4);
}

/** The level (grain byte) of each of a stage's sweeps: a linear ramp from 0, then a hold. */
export function computeGrainLevels(
  stage: Stage,
  width: number,
  computeRampLength = getRampLength,
): Uint8Array {
  const sweepCount = getSweepCount(stage, width);
  const rampLength = computeRampLength(sweepCount);
  const levels = new Uint8Array(sweepCount).fill(stage.grain);
  for (let t = 0; t < rampLength; t++) levels[t] = Math.floor((stage.grain * t) / rampLength);
  return levels;
}

/** The sizes at which `budget` gives the fixed sweep count of 0xC5 and 0xC6, and so builds the same world. */
export function findEquivalentSizes(budget: number): number[] {
  const sizes = Array.from({ length: MAX_GRID_SIZE.flat / 2 }, (_, i) => 2 * i + 2);
  return sizes.filter((size) => getSweepCount({ budget }, size) === SWEEPS_WITHOUT_BUDGET);
}
