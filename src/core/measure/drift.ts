// Compositions, the drift between two of them, and the drift that seeds alone cause.
import { computeMean, sumValues } from '#core/util/statistics';

export type MaterialCounts = readonly number[];

/** The percentage of the cells that each material fills. */
type Composition = readonly number[];

export function computeComposition(counts: MaterialCounts): number[] {
  const total = sumValues(counts);
  return counts.map((count) => (100 * count) / total);
}

/** The largest difference in any material's percentage, in percentage points. */
export function computeDrift(a: MaterialCounts, b: MaterialCounts): number {
  return findMaxDifference(computeComposition(a), computeComposition(b)).difference;
}

export function findMaxDifference(a: Composition, b: Composition): { material: number; difference: number } {
  const differences = a.map((percentage, material) => Math.abs(percentage - b[material]));
  const difference = Math.max(...differences);
  return { material: differences.indexOf(difference), difference };
}

export function computeMeanComposition(compositions: readonly Composition[]): number[] {
  return compositions[0].map((_, material) =>
    computeMean(compositions.map((composition) => composition[material])),
  );
}

/** The mean drift over all pairs of seeds, given one composition per seed. Null with one seed. */
export function computeNoiseFloor(compositions: readonly Composition[]): number | null {
  const drifts = compositions.flatMap((a, i) =>
    compositions.slice(i + 1).map((b) => findMaxDifference(a, b).difference),
  );
  return drifts.length === 0 ? null : computeMean(drifts);
}

/** The drift that noise alone causes between a build of `a` and a build of `b`: the RMS of their noise floors. */
export function computePooledNoiseFloor(a: readonly Composition[], b: readonly Composition[]): number | null {
  const floorA = computeNoiseFloor(a);
  const floorB = computeNoiseFloor(b);
  return floorA === null || floorB === null ? null : Math.sqrt((floorA * floorA + floorB * floorB) / 2);
}
