// Tests whether two sets of builds have the same composition. docs/drift.md explains the rule.
import jStat from 'jstat';
import { MATERIAL_COUNT } from '#core/message/model';
import { sumValues } from '#core/util/statistics';
import {
  type MaterialCounts,
  computePooledNoiseFloor,
  findMaxDifference,
  computeMeanComposition,
  computeComposition,
} from './drift';

type EquivalenceVerdict = 'same' | 'adrift' | 'too-few-seeds';

export interface EquivalenceResult {
  readonly verdict: EquivalenceVerdict;
  /** The drift between the two mean compositions, in which the seeds' noise partly cancels. */
  readonly shift: number;
  /** The material that differs most, among those that differ significantly if there are any. */
  readonly material: number;
  /** The confidence interval of the shift. Null with one seed, as is the noise floor. */
  readonly shiftRange: [minShift: number, maxShift: number] | null;
  readonly noiseFloor: number | null;
  /** The materials whose mean share changes severalfold. Needs no noise estimate, so one seed is enough. */
  readonly foldChanges: number[];
}

/** The probability that any interval of a table misses the true value. It is well below 5%, as percentages are only roughly normal. */
const FAMILY_ALPHA = 0.02;
/** The verdict `same` rules out a shift of this many noise floors. */
export const MAX_SAME_NOISE_FLOORS = 3;
/** In percentage points. However noisy the world, `same` also rules out a shift of this size. */
export const MAX_SAME_SHIFT = 3;
/** The minimum ratio between a material's two mean shares that is reported as a fold change. */
const MIN_FOLD_RATIO = 3;
/** A trace material varies severalfold between seeds, so a fold change must also reach this many points and this many cells. */
const MIN_FOLD_SHIFT = 0.25;
const MIN_FOLD_CELLS = 100;

/** `comparisonCount` is the number of simultaneous tests, for the Bonferroni correction. */
export function checkEquivalence(
  counts: readonly MaterialCounts[],
  referenceCounts: readonly MaterialCounts[],
  comparisonCount = 1,
): EquivalenceResult {
  const compositions = counts.map(computeComposition);
  const referenceCompositions = referenceCounts.map(computeComposition);
  const mean = computeMeanComposition(compositions);
  const referenceMean = computeMeanComposition(referenceCompositions);
  const { difference: shift, material } = findMaxDifference(mean, referenceMean);
  const noiseFloor = computePooledNoiseFloor(compositions, referenceCompositions);
  const percentagePerCell = 100 / Math.min(sumValues(counts[0]), sumValues(referenceCounts[0]));
  const foldChanges = findFoldChanges(mean, referenceMean, percentagePerCell);
  if (noiseFloor === null)
    return { verdict: 'too-few-seeds', shift, material, shiftRange: null, noiseFloor, foldChanges };

  const alpha = FAMILY_ALPHA / (MATERIAL_COUNT * comparisonCount);
  // A world without noise still differs by the rounding to whole cells.
  const tolerance = Math.max(Math.min(noiseFloor, MAX_SAME_SHIFT / MAX_SAME_NOISE_FLOORS), percentagePerCell);
  const differences = mean.map((percentage, m) => ({
    m,
    difference: Math.abs(percentage - referenceMean[m]),
    margin: computeWelchMargin(
      [compositions, referenceCompositions].map((group) => group.map((composition) => composition[m])),
      alpha,
    ),
  }));
  const minShift = Math.max(0, ...differences.map(({ difference, margin }) => difference - margin));
  const maxShift = Math.min(
    100,
    Math.max(...differences.map(({ difference, margin }) => difference + margin)),
  );
  const significant = differences
    .filter(
      ({ m, difference, margin }) =>
        difference > margin && (difference > tolerance || foldChanges.includes(m)),
    )
    .sort((a, b) => b.difference - a.difference)
    .at(0);
  const isEquivalent =
    foldChanges.length === 0 && maxShift < Math.min(MAX_SAME_NOISE_FLOORS * tolerance, MAX_SAME_SHIFT);
  const verdict = significant ? 'adrift' : isEquivalent ? 'same' : 'too-few-seeds';
  return {
    verdict,
    shift,
    material: significant?.m ?? material,
    shiftRange: [minShift, maxShift],
    noiseFloor,
    foldChanges,
  };
}

function findFoldChanges(
  composition: number[],
  referenceComposition: number[],
  percentagePerCell: number,
): number[] {
  const minShift = Math.max(MIN_FOLD_SHIFT, MIN_FOLD_CELLS * percentagePerCell);
  return composition.flatMap((percentage, material) => {
    const smaller = Math.min(percentage, referenceComposition[material]);
    const larger = Math.max(percentage, referenceComposition[material]);
    return larger >= MIN_FOLD_RATIO * smaller && larger - smaller >= minShift ? material : [];
  });
}

/** The half-width of Welch's confidence interval for a difference of means. Variances differ, as small sizes are noisier. */
function computeWelchMargin(groups: number[][], alpha: number): number {
  const [a, b] = groups.map((values) => jStat.variance(values, true) / values.length);
  if (a + b === 0) return 0;
  const degreesOfFreedom = (a + b) ** 2 / (a ** 2 / (groups[0].length - 1) + b ** 2 / (groups[1].length - 1));
  return jStat.studentt.inv(1 - alpha / 2, degreesOfFreedom) * Math.sqrt(a + b);
}
