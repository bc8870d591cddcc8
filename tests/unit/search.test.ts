import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { computeDrift } from '#core/measure/drift';
import { buildWorld } from '#core/receiver/build';
import { computeFingerprint } from '#core/receiver/field';
import { createGrid, toGrid } from '#core/receiver/grid';
import { listSearchChanges, MUTATION_GROUPS, formatChangeSubject } from '#core/search/changes';
import { SeededRandom } from '#core/search/seeded-random';
import { offsetStageValue } from '#core/search/edits';
import { findSearchGrid } from '#core/search/cost';
import { fitComposition } from '#core/search/fit';
import { planFit } from '#core/search/fit-plan';
import { mutateMessage, listUnlockedGroups, MUTATION_STRENGTHS } from '#core/search/mutate';
import { getLandscapeFailure, scoreLandscape } from '#core/search/score';
import { MAX_WORK_PER_VARIANT, generateVariants } from '#core/search/variants';
import { recordTimeline } from '#core/search/timeline';
import { withStage } from '#core/sender/edits';
import { encodeMessage } from '#core/sender/encode';
import { CpuEngine } from '#engines/cpu/engine';
import {
  createMessageArbitrary,
  getVectorBytes,
  createLargestMessage,
  decodeOrThrow,
  unwrapResult,
} from '../support/messages';
import { ABORT_REASON, abortAt } from '../support/tasks';

const engine = new CpuEngine(1, () => {});
const loadWorld = (name) => decodeOrThrow(getVectorBytes(name));
const valley = loadWorld('valley');
const hills = loadWorld('hills');
const createFlatGrid = (size) => toGrid({ shape: 'flat', size });
const buildReport = async (bytes, grid) => (await buildWorld(decodeOrThrow(bytes), grid, engine)).report;

/** The values of each group, selected independently of the code under test. */
const GROUP_SELECTORS = {
  abundance: ({ stages }) => stages.map(({ abundance }) => abundance),
  gravity: ({ stages }) => stages.map(({ gravity }) => gravity),
  affinity: ({ stages }) => stages.map(({ affinity }) => affinity),
  settling: ({ stages }) => stages.map(({ grain, budget }) => [grain, budget]),
  marks: ({ stages }) => stages.map(({ marks }) => marks),
  seed: ({ seed }) => seed,
};

describe('a mutation', () => {
  it('is encodable, leaves locked groups unchanged, and reports every changed group', async () => {
    const cases = [
      createMessageArbitrary(),
      fc.constantFrom(...MUTATION_STRENGTHS),
      fc.subarray([...MUTATION_GROUPS]),
      fc.integer(),
    ];
    const property = fc.property(...cases, (bytes, strength, locked, seed) => {
      const message = decodeOrThrow(bytes);
      const mutant = decodeOrThrow(
        encodeMessage(mutateMessage(message, strength, locked, new SeededRandom(seed))),
      );
      const changed = MUTATION_GROUPS.filter(
        (group) =>
          JSON.stringify(GROUP_SELECTORS[group](message)) !== JSON.stringify(GROUP_SELECTORS[group](mutant)),
      );
      expect(changed.filter((group) => locked.includes(group))).toEqual([]);
      expect(changed.length > 0).toBe(listUnlockedGroups(message, locked).length > 0);
      expect(new Set(listSearchChanges(message, mutant).map(({ group }) => group))).toEqual(new Set(changed));
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('makes larger changes at each higher strength', () => {
    const [subtle, moderate, bold] = MUTATION_STRENGTHS.map((strength) => {
      const random = new SeededRandom(2);
      const gravities = Array.from(
        { length: 100 },
        () => mutateMessage(hills, strength, [], random).stages[0].gravity,
      );
      return gravities
        .flat()
        .reduce((sum, value, i) => sum + Math.abs(value - hills.stages[0].gravity[i % 6]), 0);
    });
    expect(moderate).toBeGreaterThan(2 * subtle);
    expect(bold).toBeGreaterThan(2 * moderate);
  });

  it('is described with the vocabulary’s material names', () => {
    const world = loadWorld('two-stage');
    const from = withStage(world, 1, { affinity: [0, 2, 0, 0, 0, 0] });
    const [change] = listSearchChanges(from, offsetStageValue(from, 'affinity', 1, -5));
    expect(`${formatChangeSubject(change, [...'abcdef'])} ${change.description}`).toBe(
      'stage 2 affinity d–e 2 → −3',
    );
  });
});

describe('the score', () => {
  const random = new SeededRandom(3);
  it.each([
    ['solid block', () => 4],
    ['noise', () => random.nextInt(6)],
    ['flat layers', (_, y) => y >> 4],
    [null, (x, y) => Math.floor(Math.max(0, y + 10 * Math.sin(x / 5)) / 20)],
  ])('detects the failure %s', (failure, getMaterial) => {
    const cells = Uint8Array.from({ length: 64 * 64 }, (_, i) => getMaterial(i % 64, i >> 6));
    const score = scoreLandscape({ ...createFlatGrid(64), cells });
    expect(getLandscapeFailure(score)).toBe(failure);
    expect(score.total > 50).toBe(failure === null);
  });

  it('has the same relief when a field is scaled along its width', () => {
    const scoreWidth = (width) => {
      const cells = Uint8Array.from({ length: width * 16 }, (_, i) => (i >= 7 * width) + (i >= 7.5 * width));
      return scoreLandscape({ ...createGrid(width, 1, 16), cells }).relief;
    };
    expect(scoreWidth(16)).toBeGreaterThan(0);
    expect(scoreWidth(64)).toBe(scoreWidth(16));
  });
});

describe('variants', () => {
  async function collectVariants(recipe, options, candidates = []) {
    for await (const candidate of generateVariants(
      valley,
      { grid: createFlatGrid(32), strategy: recipe, seed: 4 },
      engine,
      options,
    ))
      candidates.push(candidate);
    return candidates;
  }

  it('are the original and twelve distinct others, each with the field that its bytes build', async () => {
    const candidates = await collectVariants({ kind: 'mutate', strength: 'bold', locked: ['seed'] });
    expect(candidates[0].bytes).toEqual(getVectorBytes('valley'));
    expect(new Set(candidates.map(({ fingerprint }) => fingerprint)).size).toBe(13);
    for (const { bytes, displayField } of candidates)
      expect(await computeFingerprint(displayField.cells)).toBe(
        (await buildReport(bytes, createFlatGrid(32))).fingerprint,
      );
  });

  it('of the seed change nothing else', async () => {
    const messages = (await collectVariants({ kind: 'seeds' })).map(({ bytes }) => decodeOrThrow(bytes));
    expect(new Set(messages.map(({ seed }) => seed)).size).toBe(13);
    for (const { stages } of messages) expect(stages).toEqual(valley.stages);
  });

  it('stop at cancellation', async () => {
    const candidates = [];
    await expect(collectVariants({ kind: 'seeds' }, abortAt(0.5), candidates)).rejects.toBe(ABORT_REASON);
    expect(candidates).toHaveLength(6);
  });

  it('use a smaller grid for a costly message, and reject the largest message', () => {
    const longMessage = { ...valley, stages: Array(255).fill(valley.stages[0]) };
    expect(unwrapResult(findSearchGrid(longMessage, createFlatGrid(4096), MAX_WORK_PER_VARIANT)).width).toBe(
      64,
    );
    expect(
      findSearchGrid(decodeOrThrow(createLargestMessage()), createFlatGrid(64), MAX_WORK_PER_VARIANT).ok,
    ).toBe(false);
  });
});

describe('a fit', () => {
  const LAKES = [35, 10, 0, 0, 55, 0];
  const runFit = (message, request, options) =>
    fitComposition(
      message,
      unwrapResult(
        planFit(message, { amounts: LAKES, grid: createFlatGrid(64), keepMarks: false, ...request }),
      ),
      5,
      engine,
      options,
    );

  it.each([
    ['hills', LAKES, createFlatGrid(64)],
    ['two-stage', [10, 20, 30, 5, 15, 20], createFlatGrid(64)],
    ['repulsion', LAKES, createFlatGrid(64)],
    ['valley', [50, 0, 20, 0, 30, 0], toGrid({ shape: 'solid', size: 24 })],
  ])('brings %s close to the target, and reports the exact distance', async (name, amounts, grid) => {
    const { candidate, distance } = await runFit(loadWorld(name), { amounts, grid });
    expect(computeDrift((await buildReport(candidate.bytes, grid)).counts, amounts)).toBeCloseTo(distance, 9);
    expect(distance).toBeLessThan(3);
  });

  it('measures at the requested size after a draft, and returns null if cancelled before that', async () => {
    const grid = createFlatGrid(384);
    const plan = unwrapResult(planFit(hills, { amounts: LAKES, grid }));
    expect(plan.rounds.map(({ grid }) => grid.width)).toEqual([256, 384]);
    const shortPlan = { ...plan, rounds: plan.rounds.map((round) => ({ ...round, maxBuildCount: 5 })) };
    const { candidate, distance } = await fitComposition(hills, shortPlan, 5, engine);
    expect(computeDrift((await buildReport(candidate.bytes, grid)).counts, LAKES)).toBeCloseTo(distance, 9);
    expect(await runFit(hills, { grid }, abortAt(0.003))).toBeNull();
  });

  it('does not change a world that already matches the target', async () => {
    const { counts } = await buildReport(getVectorBytes('valley'), createFlatGrid(64));
    expect(await runFit(valley, { amounts: counts })).toMatchObject({
      buildCount: 1,
      candidate: { changes: [] },
    });
  });

  it('reports the marks that exceed the target if keepMarks is set, and narrows them otherwise', async () => {
    const amounts = [40, 0, 2, 28, 27, 3];
    const withMarksKept = await runFit(valley, { amounts, keepMarks: true });
    expect(decodeOrThrow(withMarksKept.candidate.bytes).stages[0].marks).toEqual(valley.stages[0].marks);
    expect(withMarksKept.materialsOverTarget.map(({ material }) => material)).toContain(1);
    expect(withMarksKept.distance).toBeGreaterThan(5);
    expect((await runFit(valley, { amounts })).distance).toBeLessThan(3);
  });

  it('returns the best result so far when cancelled', async () => {
    expect(await runFit(valley, {}, abortAt(0.006))).toMatchObject({ cancelled: true, buildCount: 2 });
  });

  it('returns bytes that build the reported composition, for any message', async () => {
    const amounts = fc
      .array(fc.nat(100), { minLength: 6, maxLength: 6 })
      .filter((target) => target.some(Boolean));
    const property = fc.asyncProperty(
      createMessageArbitrary({ versions: [0xc7], maxBudget: 20 }),
      amounts,
      async (bytes, target) => {
        const { candidate, distance } = await runFit(decodeOrThrow(bytes), {
          amounts: target,
          grid: createFlatGrid(8),
        });
        expect(
          computeDrift((await buildReport(candidate.bytes, createFlatGrid(8))).counts, target),
        ).toBeCloseTo(distance, 9);
        expect(distance).toBeLessThanOrEqual(
          computeDrift((await buildReport(bytes, createFlatGrid(8))).counts, target) + 1e-9,
        );
      },
    );
    await fc.assert(property, { seed: 6, numRuns: 6 });
  });

  it.each([
    ['bad-target', { amounts: [0, 0, 0, 0, 0, 0] }],
    ['bad-target', { amounts: [50, -1, 0, 0, 0, 0] }],
    ['bad-target', { amounts: [50, NaN, 0, 0, 0, 0] }],
    ['bad-size', { grid: createFlatGrid(127) }],
    ['too-costly', { grid: createFlatGrid(4096) }],
  ])('rejects the request with %s', (code, request) => {
    expect(planFit(valley, { amounts: LAKES, grid: createFlatGrid(64), ...request }).error.code).toBe(code);
  });
});

describe('a timeline', () => {
  it.each([createFlatGrid(48), toGrid({ shape: 'solid', size: 16 })])(
    'runs from the seeded field to the final field of a normal build',
    async (grid) => {
      const { frames, stages } = await recordTimeline(loadWorld('three-stage'), grid, engine);
      const report = await buildReport(getVectorBytes('three-stage'), grid);
      expect(await computeFingerprint(frames.at(-1).field.cells)).toBe(report.fingerprint);
      expect(frames.at(-1)).toMatchObject({ counts: report.counts, epoch: report.sweeps });
      expect(getLandscapeFailure(scoreLandscape(frames[0].field))).toBe('noise');
      expect(frames.every(({ epoch }, i) => i === 0 || epoch > frames[i - 1].epoch)).toBe(true);
      stages.forEach(({ sweeps, grain }, index) => {
        const stageFrames = frames.filter(({ stage, sweep }) => stage === index && sweep > 0);
        expect([stageFrames[0], stageFrames.at(-1)]).toMatchObject([
          { sweep: 1, level: 0 },
          { sweep: sweeps, level: grain },
        ]);
      });
    },
  );

  it('records two frames for each of 255 stages, and rejects when cancelled', async () => {
    const longMessage = { ...hills, stages: Array(255).fill(hills.stages[0]) };
    expect((await recordTimeline(longMessage, createFlatGrid(8), engine)).frames).toHaveLength(511);
    await expect(recordTimeline(longMessage, createFlatGrid(8), engine, abortAt(0.1))).rejects.toBe(
      ABORT_REASON,
    );
  });
});
