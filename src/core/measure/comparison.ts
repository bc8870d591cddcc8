// Compares one world's builds in one shape: across sizes, and across budgets.
import type { Shape } from '#core/receiver/grid';
import { computeMean } from '#core/util/statistics';
import {
  computeMeanComposition,
  computeDrift,
  type MaterialCounts,
  computeNoiseFloor,
  computeComposition,
} from './drift';
import { computeBandShifts, computeMeanProfile, type HeightProfile } from './profile';
import { checkEquivalence } from './equivalence';

/** Smaller solids are not representative of their world. */
export const MIN_REPRESENTATIVE_SOLID_SIZE = 64;

/** The measurements of one build. */
export interface BuildSample {
  readonly size: number;
  /** Overrides every stage's budget. Absent for the unmodified message. */
  readonly budget?: number;
  readonly sweeps: number;
  readonly seed: number;
  readonly counts: MaterialCounts;
  readonly profile: HeightProfile;
}

/**
 * The builds of one size and budget, compared with the reference. A stored format: reports and `--json` contain
 * these keys (docs/drift.md), so `createRow` fills each one explicitly from the internal results.
 */
export interface ComparisonRow {
  readonly size: number;
  readonly budget: number | null;
  readonly sweeps: number;
  readonly seeds: number;
  readonly tooSmall: boolean;
  /** The mean composition over the seeds. */
  readonly shares: number[];
  /** The mean over the seeds of the drift from the reference build with the same seed. */
  readonly drift: number | null;
  readonly verdict: 'reference' | 'same' | 'adrift' | 'too-few-seeds';
  /** This and the next four keys are described in `EquivalenceResult`. */
  readonly shift: number;
  readonly material: number;
  readonly shiftRange: [min: number, max: number] | null;
  readonly noiseFloor: number | null;
  readonly foldChanges: number[];
  readonly profile: number[][];
  /** See `BandShift`. `chance` is its `expectedNoise`. */
  readonly byHeight: { readonly shift: number; readonly material: number; readonly chance: number | null }[];
}

/** A stored format, like its rows. */
export interface Comparison {
  readonly referenceSize: number;
  /** At the reference size. Null with one seed. */
  readonly noiseFloor: number | null;
  readonly sizes: ComparisonRow[];
  /** At one size, compared with the budget that has the most sweeps. Empty unless budgets were varied. */
  readonly budgets: ComparisonRow[];
}

/** `samples` must include one without a budget override. The reference is `requestedSize` if it was built, and otherwise the largest size. */
export function compareBuildSamples(
  shape: Shape,
  samples: readonly BuildSample[],
  requestedSize?: number,
): Comparison {
  const sizeGroups = groupSamples(samples.filter(({ budget }) => budget === undefined));
  const reference =
    sizeGroups.find(([{ size }]) => size === requestedSize) ?? sizeGroups[sizeGroups.length - 1];
  const budgetSize = samples.find(({ budget }) => budget !== undefined)?.size;
  const budgetGroups = groupSamples(samples.filter(({ size }) => size === budgetSize));
  const budgetReference = budgetGroups[budgetGroups.length - 1];
  return {
    referenceSize: reference[0].size,
    noiseFloor: computeNoiseFloor(reference.map(({ counts }) => computeComposition(counts))),
    sizes: sizeGroups.map((group) => createRow(shape, group, reference, sizeGroups.length - 1)),
    budgets: budgetGroups.map((group) => createRow(shape, group, budgetReference, budgetGroups.length - 1)),
  };
}

/** Groups by size and budget, sorted by size and then by sweep count. */
function groupSamples(samples: readonly BuildSample[]): BuildSample[][] {
  const groups = Map.groupBy(samples, ({ size, budget }) => `${size} ${budget}`);
  return [...groups.values()].sort(([a], [b]) => a.size - b.size || a.sweeps - b.sweeps);
}

function createRow(
  shape: Shape,
  group: BuildSample[],
  reference: BuildSample[],
  comparisonCount: number,
): ComparisonRow {
  const [first] = group;
  const isReference = group === reference;
  const counts = group.map((sample) => sample.counts);
  const profiles = group.map((sample) => sample.profile);
  const drifts = group.flatMap((a) =>
    reference.filter((b) => a.seed === b.seed).map((b) => computeDrift(a.counts, b.counts)),
  );
  const referenceCounts = reference.map((sample) => sample.counts);
  const referenceProfiles = reference.map((sample) => sample.profile);
  const equivalence = checkEquivalence(counts, referenceCounts, Math.max(1, comparisonCount));
  const bandShifts = isReference ? [] : computeBandShifts(profiles, referenceProfiles);
  return {
    size: first.size,
    budget: first.budget ?? null,
    sweeps: first.sweeps,
    seeds: group.length,
    tooSmall: shape === 'solid' && first.size < MIN_REPRESENTATIVE_SOLID_SIZE,
    shares: computeMeanComposition(counts.map(computeComposition)),
    drift: drifts.length === 0 ? null : computeMean(drifts),
    verdict: isReference ? 'reference' : equivalence.verdict,
    shift: equivalence.shift,
    material: equivalence.material,
    shiftRange: isReference ? null : equivalence.shiftRange,
    noiseFloor: equivalence.noiseFloor,
    foldChanges: equivalence.foldChanges,
    profile: computeMeanProfile(profiles),
    byHeight: bandShifts.map((band) => ({
      shift: band.shift,
      material: band.material,
      chance: band.expectedNoise,
    })),
  };
}
