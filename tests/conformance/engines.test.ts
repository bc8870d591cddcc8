// One suite for all three engines, on messages and sizes that the vectors do not have.
import * as fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { buildWorld } from '#core/receiver/build';
import { computeFingerprint } from '#core/receiver/field';
import { createGrid, toGrid } from '#core/receiver/grid';
import { referenceEngine } from '#core/receiver/reference';
import { createUpdateRule } from '#core/receiver/rule';
import { CpuEngine } from '#engines/cpu/engine';
import { createGpuEngine } from '#engines/gpu/engine';
import { createNodeHost } from '#engines/hosts/node';
import { graphics, NO_ADAPTER } from '../support/gpu';
import { createMessageArbitrary, getVectorBytes, getExpectedBuild, decodeOrThrow } from '../support/messages';

const cpuEngines = [1, 2, 3, 7].map(
  (threadCount) => new CpuEngine(threadCount, createNodeHost().spawnWorker),
);
const gpuEngine = graphics && (await createGpuEngine(graphics));
const ENGINES = [...cpuEngines.map((engine) => [engine.label, engine]), ['GPU', gpuEngine]];
const valley = decodeOrThrow(getVectorBytes('valley'));
afterAll(() => cpuEngines.forEach((engine) => engine.dispose()));

const referenceCache = new Map();
/** Computes each reference result once for all engines. */
const getCached = (key, compute) => referenceCache.get(key) ?? referenceCache.set(key, compute()).get(key);

async function computeSweptFingerprint(engine, grid, levels) {
  using field = engine.createField(grid);
  const { seed, stages } = valley;
  await field.runStep({ kind: 'seed', seed });
  await field.runStep({
    kind: 'stamp',
    marks: [{ mark: { ...stages[0].marks[0], anchor: 0 }, number: 256 }],
  });
  await field.runStep({
    kind: 'sweeps',
    seed,
    rule: createUpdateRule(stages[0], grid),
    epoch: 30_000_000,
    levels,
  });
  return computeFingerprint((await field.readCells()).cells);
}

describe.each(ENGINES)('%s', (_, engine) => {
  it.for([
    ['flat', 10, 12],
    ['flat', 18, 12],
    ['flat', 34, 8],
    ['flat', 50, 8],
    ['flat', 130, 4],
    ['solid', 10, 12],
    ['solid', 18, 6],
    ['solid', 50, 1],
  ])('builds random messages as the reference does: %s %i', async ([shape, size, messageCount], { skip }) => {
    skip(!engine, NO_ADAPTER);
    const messages = createMessageArbitrary({
      versions: size < 20 && shape === 'flat' ? undefined : [0xc7],
      maxBudget: 12,
      maxStageCount: 2,
    });
    for (const [i, bytes] of (await fc.sample(messages, { seed: size, numRuns: messageCount })).entries()) {
      const getReport = async (testedEngine) =>
        (await buildWorld(decodeOrThrow(bytes), toGrid({ shape, size }), testedEngine)).report;
      expect(await getReport(engine), Buffer.from(bytes).toString('base64url')).toEqual(
        await getCached(`${shape} ${size} ${i}`, () => getReport(referenceEngine)),
      );
    }
  });

  it.for([
    [70, 1, 12],
    [10, 1, 46],
    [34, 8, 14],
    [8, 22, 12],
    [12, 10, 36],
  ])('builds a grid of %i × %i × %i as the reference does', async (extents, { skip }) => {
    skip(!engine, NO_ADAPTER);
    for (const name of ['odd-marks', 'two-stage']) {
      const getReport = async (testedEngine) =>
        (await buildWorld(decodeOrThrow(getVectorBytes(name)), createGrid(...extents), testedEngine)).report;
      expect(await getReport(engine)).toEqual(
        await getCached(`${name} ${extents}`, () => getReport(referenceEngine)),
      );
    }
  });

  it('continues from cells that were written', async ({ skip }) => {
    skip(!engine, NO_ADAPTER);
    const grid = createGrid(18, 10, 12);
    const { field: source } = await buildWorld(valley, grid, referenceEngine);
    const sweepWrittenCells = async (testedEngine) => {
      using field = testedEngine.createField(grid);
      await field.writeCells(source);
      await field.runStep({
        kind: 'sweeps',
        seed: 1,
        rule: createUpdateRule(valley.stages[0], grid),
        epoch: 0,
        levels: Uint8Array.of(0),
      });
      return (await field.readCells()).cells;
    };
    expect(await sweepWrittenCells(engine)).toEqual(await sweepWrittenCells(referenceEngine));
  });

  it.for([
    ['solid', 130, [9, 200, 200]],
    ['flat', 4096, [150]],
    ['solid', 256, [150]],
  ])('sweeps a large field as the reference does: %s %i', async ([shape, size, levels], { skip }) => {
    skip(!engine, NO_ADAPTER);
    const computeFingerprintOn = (testedEngine) =>
      computeSweptFingerprint(testedEngine, toGrid({ shape, size }), Uint8Array.from(levels));
    expect(await computeFingerprintOn(engine)).toBe(
      await getCached(`${shape} ${size}`, () => computeFingerprintOn(referenceEngine)),
    );
  });

  it('runs more passes or dispatches than fit in one queue or submission', async ({ skip }) => {
    skip(!engine, NO_ADAPTER);
    const computeFingerprintOn = (testedEngine) =>
      computeSweptFingerprint(
        testedEngine,
        createGrid(12, 1, 12),
        new Uint8Array(5000).map((_, t) => 100 + (t % 2)),
      );
    expect(await computeFingerprintOn(engine)).toBe(await computeFingerprintOn(referenceEngine));
  });
});

describe.each([...ENGINES, ['Reference', referenceEngine]])(
  '%s with progress and cancellation',
  (_, engine) => {
    it('reports monotonic progress that approaches 1', async ({ skip }) => {
      skip(!engine, NO_ADAPTER);
      const fractions = [];
      await buildWorld(decodeOrThrow(getVectorBytes('two-stage')), createGrid(24, 24, 24), engine, {
        onProgress: (fraction) => fractions.push(fraction),
      });
      expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
      expect(fractions.at(-1)).toBeGreaterThan(0.85);
      expect(fractions.at(-1)).toBeLessThanOrEqual(1);
    });

    it('cancels a build of 2 × 10¹² updates, and builds correctly afterwards', async ({ skip }) => {
      skip(!engine, NO_ADAPTER);
      const controller = new AbortController();
      const onProgress = (fraction) => fraction > 1e-6 && controller.abort('cancelled');
      const options = { signal: controller.signal, onProgress };
      await expect(
        buildWorld(decodeOrThrow(getVectorBytes('extremes')), createGrid(4096, 1, 4096), engine, options),
      ).rejects.toBe('cancelled');
      // These two interleave, so on the CPU each evicts the other from the kernel.
      const builds = await Promise.all(
        [64, 64].map((size) => buildWorld(valley, createGrid(size, 1, size), engine)),
      );
      for (const { report } of builds)
        expect(report.fingerprint).toBe(getExpectedBuild('valley', 'flat', 64).fingerprint);
    });
  },
);
