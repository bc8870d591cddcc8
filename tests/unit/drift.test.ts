import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compareBuildSamples } from '#core/measure/comparison';
import { computeDrift, computeNoiseFloor, computeComposition } from '#core/measure/drift';
import { PROFILE_BAND_COUNT, computeMeanProfile, computeHeightProfile } from '#core/measure/profile';
import { checkEquivalence } from '#core/measure/equivalence';
import { describeFindings, listComparisonWarnings } from '#core/measure/format';
import { buildWorld } from '#core/receiver/build';
import { createSeededField } from '#core/receiver/field';
import { createGrid, toGrid } from '#core/receiver/grid';
import { CpuEngine } from '#engines/cpu/engine';
import { getVectorBytes, decodeOrThrow } from '../support/messages';

const NAMES = ['air', 'water', 'sand', 'soil', 'rock', 'ore'];
const createCounts = (air) => [100 * air, 10_000 - 100 * air, 0, 0, 0, 0];
/** Air and water, with the same percentage of air in every band except those in `bands`. */
const createSample = (size, seed, air, { bands = {}, ...rest } = {}) => ({
  size,
  seed,
  sweeps: size,
  counts: createCounts(air),
  ...rest,
  profile: Array.from({ length: PROFILE_BAND_COUNT }, (_, band) =>
    computeComposition(createCounts(bands[band] ?? air)),
  ),
});
const createSeedSamples = (size, airs, rest) => airs.map((air, seed) => createSample(size, seed, air, rest));
const NEAR_50 = [49, 50, 51, 50, 49.5, 50.5, 50, 50];
const NEAR_55 = NEAR_50.map((air) => air + 5);

describe('a comparison', () => {
  it('measures drift as the largest difference in percentage, independent of the cell count', () => {
    expect(computeDrift([50, 30, 20, 0, 0, 0], [400, 330, 270, 0, 0, 0])).toBeCloseTo(10);
  });

  it('has the keys of the stored report format, in order', () => {
    const comparison = compareBuildSamples('flat', [
      ...createSeedSamples(64, NEAR_50),
      ...createSeedSamples(128, NEAR_55),
    ]);
    expect(Object.keys(comparison).join(' ')).toBe('referenceSize noiseFloor sizes budgets');
    for (const row of comparison.sizes)
      expect(Object.keys(row).join(' ')).toBe(
        'size budget sweeps seeds tooSmall shares drift verdict shift material shiftRange noiseFloor foldChanges profile byHeight',
      );
    expect(Object.keys(comparison.sizes[0].byHeight[0]).join(' ')).toBe('shift material chance');
  });

  it('compares each size with the largest, seed by seed, and reports the noise floor', () => {
    expect(
      compareBuildSamples('solid', [...createSeedSamples(64, [50, 52]), ...createSeedSamples(32, [40, 46])]),
    ).toMatchObject({
      referenceSize: 64,
      noiseFloor: 2,
      sizes: [
        {
          size: 32,
          drift: 8,
          shift: 8,
          noiseFloor: Math.sqrt(20),
          tooSmall: true,
          shares: [43, 57, 0, 0, 0, 0],
        },
        { size: 64, drift: 0, tooSmall: false, verdict: 'reference' },
      ],
    });
  });

  it('gives each verdict against the requested reference, and locates the shift by height', () => {
    const samples = [
      ...createSeedSamples(64, NEAR_55, { bands: { 12: 70 } }),
      ...createSeedSamples(128, NEAR_50),
      ...createSeedSamples(256, NEAR_50.toReversed()),
      ...createSeedSamples(512, [50]),
    ];
    const { sizes } = compareBuildSamples('flat', samples, 128);
    expect(sizes.map(({ verdict }) => verdict)).toEqual(['adrift', 'reference', 'same', 'too-few-seeds']);
    expect(sizes[0].byHeight[12]).toMatchObject({ material: 0, shift: 20 });
    expect(describeFindings('flat', 'sizes', sizes, NAMES)).toEqual([
      'Adrift at 64²: 5.00 points more air than at 128²; they differ most at 78% of the height.',
      expect.stringMatching(/^At 256² the composition is that of 128², to within 1\.\d\d points\.$/),
      'There are too few seeds to tell at 512²; build more.',
    ]);
  });

  it('compares budgets with the longest, and describes the result for the unmodified budget', () => {
    const getFirstFinding = (longerAirs) => {
      const { budgets } = compareBuildSamples('flat', [
        ...createSeedSamples(64, NEAR_50),
        ...createSeedSamples(64, longerAirs, { budget: 99, sweeps: 900 }),
      ]);
      expect(budgets.map(({ budget }) => budget)).toEqual([null, 99]);
      return describeFindings('flat', 'budgets', budgets, NAMES)[0];
    };
    expect(getFirstFinding(NEAR_55)).toBe('Settling longer changes this world.');
    expect(getFirstFinding(NEAR_50)).toMatch(/no more than another seed/);
  });

  it('computes Welch’s interval in agreement with tables of Student’s t', () => {
    // Equal variances of 1 and three seeds each make 4 degrees of freedom, and t is 6.254 at 0.02 ÷ 6.
    const { shiftRange } = checkEquivalence([59, 60, 61].map(createCounts), [49, 50, 51].map(createCounts));
    const margin = 6.254 * Math.sqrt(2 / 3);
    expect(shiftRange).toEqual([expect.closeTo(10 - margin, 2), expect.closeTo(10 + margin, 2)]);
  });

  it('detects a low-variance material’s shift beside a noisy one, and ignores a tiny shift', () => {
    const airs = [30, 50, 70, 40, 60, 45, 55, 50];
    const createOreCounts = (ore) =>
      airs.map((air) => [100 * air, 10_000 - 100 * (air + ore), 0, 0, 0, 100 * ore]);
    expect(checkEquivalence(createOreCounts(6), createOreCounts(3))).toMatchObject({
      verdict: 'adrift',
      material: 5,
    });
    expect(checkEquivalence(createOreCounts(3.2), createOreCounts(3)).verdict).not.toBe('adrift');
  });

  it('needs a bound under three points for “same”, however noisy the world', () => {
    const testWithNoise = (scale) => {
      const builds = NEAR_50.map((air) => createCounts(50 + scale * (air - 50)));
      return checkEquivalence(builds, builds);
    };
    expect(testWithNoise(2)).toMatchObject({ verdict: 'same', shiftRange: [0, expect.closeTo(2.1, 1)] });
    expect(testWithNoise(4)).toMatchObject({
      verdict: 'too-few-seeds',
      shiftRange: [0, expect.closeTo(4.2, 1)],
    });
  });

  it('is adrift when enough seeds establish a shift that is large but under the noise floor', () => {
    const createBuilds = (mean) =>
      Array.from({ length: 400 }, (_, seed) => createCounts(mean + (seed % 21) - 10));
    expect(checkEquivalence(createBuilds(54), createBuilds(50)).verdict).toBe('adrift');
  });

  describe('of a material that changes severalfold', () => {
    /** `oreCount` of 100,000 cells. */
    const createSamples = (size, airs, oreCount) =>
      createSeedSamples(size, airs).map(({ counts: [air, water], ...rest }) => ({
        ...rest,
        counts: [10 * air, 10 * water - oreCount, 0, 0, 0, oreCount],
      }));
    const compareOre = (airs, oreCount, referenceCount) =>
      compareBuildSamples('flat', [
        ...createSamples(128, airs, oreCount),
        ...createSamples(256, airs, referenceCount),
      ]).sizes;

    it('reports it with one seed, without a verdict', () => {
      const rows = compareOre([50], 2000, 500);
      expect(rows[0]).toMatchObject({ verdict: 'too-few-seeds', foldChanges: [5] });
      expect(describeFindings('flat', 'sizes', rows, NAMES)[0]).toBe(
        'The share of ore changes severalfold: 2.00% at 128² against 0.50% at 256²; more seeds would tell whether that is chance.',
      );
    });

    it('is adrift with eight seeds, even under the noise floor', () => {
      expect(compareOre(NEAR_50, 0, 400)[0]).toMatchObject({ verdict: 'adrift', material: 5 });
    });

    it('ignores a trace, and a doubling', () => {
      expect(compareOre(NEAR_50, 200, 20)[0]).toMatchObject({ verdict: 'same', foldChanges: [] });
      expect(compareOre([50], 2000, 1000)[0].foldChanges).toEqual([]);
    });
  });

  it('handles zero variance', () => {
    const getVerdict = (air) =>
      checkEquivalence([air, air].map(createCounts), [50, 50].map(createCounts)).verdict;
    expect([50, 50.005, 51].map(getVerdict)).toEqual(['same', 'same', 'adrift']);
  });

  it.each([
    ['haze', 64, []],
    ['haze', 62, ['small-solid']],
    ['valley', 64, ['frozen']],
    ['old-c6', 64, ['frozen', 'fixed-sweeps']],
  ])('warns of %s at %i³: %j', (name, size, codes) => {
    const warnings = listComparisonWarnings(
      decodeOrThrow(getVectorBytes(name)),
      compareBuildSamples('solid', createSeedSamples(size, [50])),
    );
    expect(warnings.map(({ code }) => code)).toEqual(codes);
  });
});

describe('a profile', () => {
  it.each(['flat', 'solid'])('runs from the floor up when %s', (shape) => {
    const field = createSeededField(toGrid({ shape, size: 24 }), 1);
    const layer = field.cells.length / 24;
    field.cells.fill(0).fill(4, ...(shape === 'flat' ? [22 * layer] : [0, 2 * layer]));
    expect(
      computeHeightProfile(field)
        .slice(0, 3)
        .map((shares) => shares[4]),
    ).toEqual([100, 33.33, 0]);
  });

  it.each([createGrid(40, 1, 24), createGrid(8, 10, 24)])(
    'uses the height of a $width × $depth × $height grid',
    (grid) => {
      const field = createSeededField(grid, 1);
      const layerLength = grid.width * grid.depth;
      field.cells.fill(0).fill(4, ...(grid.shape === 'flat' ? [22 * layerLength] : [0, 2 * layerLength]));
      expect(computeHeightProfile(field).map((composition) => composition[4])).toEqual([
        100,
        33.33,
        ...Array(PROFILE_BAND_COUNT - 2).fill(0),
      ]);
    },
  );

  it('averages to the composition at any size', async () => {
    const property = fc.property(fc.integer({ min: 4, max: 40 }), fc.nat(), (half, seed) => {
      const field = createSeededField(toGrid({ shape: 'flat', size: 2 * half }), seed);
      const counts = NAMES.map((_, material) => field.cells.filter((cell) => cell === material).length);
      const [mean] = computeMeanProfile(computeHeightProfile(field).map((shares) => [shares]));
      expect(computeDrift(mean, counts)).toBeLessThan(0.01);
    });
    await fc.assert(property, { seed: 90, numRuns: 30 });
  });
});

describe.each(['haze', 'strata'])('over 200 trials of %s under fresh seeds, the verdict', async (name) => {
  const TRIAL_COUNT = 200;
  const SEED_COUNT = 8;
  const message = decodeOrThrow(getVectorBytes(name));
  const engine = new CpuEngine(1, () => undefined);
  const builds = [];
  for (let seed = 0; seed < 2 * SEED_COUNT * TRIAL_COUNT; seed++)
    builds.push(
      (await buildWorld({ ...message, seed }, toGrid({ shape: 'flat', size: 24 }), engine)).report.counts,
    );

  const getVerdictRate = (expectedVerdict, seedCount, change = (counts) => counts) =>
    Array.from({ length: TRIAL_COUNT }, (_, trial) => builds.slice(2 * SEED_COUNT * trial)).filter(
      (trialBuilds) =>
        checkEquivalence(
          trialBuilds.slice(0, seedCount).map(change),
          trialBuilds.slice(SEED_COUNT, SEED_COUNT + seedCount),
        ).verdict === expectedVerdict,
    ).length / TRIAL_COUNT;
  const noiseFloor = computeNoiseFloor(builds.slice(0, 400).map(computeComposition));
  /** Adds three noise floors to a material, taken evenly from the others. */
  const createShifter = (material) => (counts) =>
    counts.map((count, m) => count + ((3 * noiseFloor * 24 ** 2) / 100) * (m === material ? 1 : -1 / 5));

  it.each([2, 3, 5, 8])('is adrift at most one time in twenty with %i seeds', (seedCount) => {
    expect(getVerdictRate('adrift', seedCount)).toBeLessThanOrEqual(0.05);
  });

  it('is not “same”, since 24² is too noisy to bound the shift', () => {
    expect(getVerdictRate('same', 8)).toBe(0);
  });

  it.each([0, 1, 2, 3, 4, 5])(
    'detects a shift of three noise floors in material %i in nine of ten trials',
    (material) => {
      expect(getVerdictRate('adrift', 8, createShifter(material))).toBeGreaterThanOrEqual(0.9);
      expect(getVerdictRate('same', 8, createShifter(material))).toBeLessThanOrEqual(0.01);
    },
  );
});

it('usually gives “same” for haze at 128² against itself with eight seeds, and rarely with two', async () => {
  const message = decodeOrThrow(getVectorBytes('haze'));
  const engine = new CpuEngine(1, () => undefined);
  const builds = [];
  for (let seed = 0; seed < 160; seed++)
    builds.push(
      (await buildWorld({ ...message, seed }, toGrid({ shape: 'flat', size: 128 }), engine)).report.counts,
    );
  const countSame = (seedCount) =>
    Array.from({ length: 10 }, (_, trial) => builds.slice(16 * trial)).filter(
      (trial) =>
        checkEquivalence(trial.slice(0, seedCount), trial.slice(8, 8 + seedCount)).verdict === 'same',
    ).length;
  expect(countSame(8)).toBeGreaterThanOrEqual(8);
  expect(countSame(2)).toBeLessThanOrEqual(1);
});
