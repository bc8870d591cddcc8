import { describe, expect, it } from 'vitest';
import { buildWorld } from '#core/receiver/build';
import { BUILD_VECTORS, checkBuild } from '#core/receiver/conformance';
import {
  checkCost,
  findLargestGridWithinCost,
  countCellUpdates,
  estimateBuildCost,
} from '#core/receiver/cost';
import { interceptSteps } from '#core/receiver/engine';
import { createGrid, toGrid } from '#core/receiver/grid';
import { referenceEngine } from '#core/receiver/reference';
import { describeSurvivalStatus } from '#core/receiver/report';
import { getVectorBytes, decodeOrThrow } from '../support/messages';

const valley = decodeOrThrow(getVectorBytes('valley'));
const withGrains = (...grains) => ({
  ...valley,
  stages: grains.map((grain) => ({ ...valley.stages[0], grain })),
});
const MIN_GRID = toGrid({ shape: 'flat', size: 8 });

/** A faulty engine that sweeps clamped cells. */
const clampIgnoringEngine = interceptSteps(referenceEngine, async (field, step) => {
  if (step.kind !== 'sweeps') return field.runStep(step);
  const initialField = structuredClone(await field.readCells());
  await field.writeCells({ ...initialField, clamps: initialField.clamps.map(() => 0) });
  await field.runStep(step);
  await field.writeCells({ ...(await field.readCells()), clamps: initialField.clamps });
});

describe('the report', () => {
  it.each([
    [[107], false],
    [[108], true],
    [[255, 20], false],
    [[20, 255], true],
  ])('reports grains %j as frozen: %s', async (grains, frozen) => {
    expect((await buildWorld(withGrains(...grains), MIN_GRID, referenceEngine)).report.frozen).toBe(frozen);
  });

  it('describes the survival of each mark', async () => {
    const { report } = await buildWorld(
      decodeOrThrow(getVectorBytes('odd-marks')),
      MIN_GRID,
      referenceEngine,
    );
    expect(report.marks.map(describeSurvivalStatus)).toEqual([
      'taken over',
      'partly taken over',
      'landed on no cell',
      'whole',
      'whole',
    ]);
  });

  it('counts the held cells, which detects an engine that ignores clamps', async () => {
    const [river] = (await buildWorld(valley, toGrid({ shape: 'flat', size: 32 }), clampIgnoringEngine))
      .report.marks;
    expect(river.held).toBeLessThan(river.kept);
    expect(describeSurvivalStatus(river)).toBe('lost cells to the sampler');
  });

  it('fails a faulty engine on the vectors, at the first step that differs', async () => {
    expect((await checkBuild(BUILD_VECTORS[0], clampIgnoringEngine)).mismatches[0].what).toBe(
      'afterFirstSweeps',
    );
  });
});

describe('cost', () => {
  const extremes = decodeOrThrow(getVectorBytes('extremes'));
  const maxGrid = toGrid({ shape: 'flat', size: 4096 });

  it('refuses 27 bytes that ask for 2 × 10¹² updates, unless the limit is raised', () => {
    expect(checkCost(extremes, maxGrid).error).toMatchObject({
      code: 'too-costly',
      message: expect.stringContaining('2.2e12'),
    });
    expect(checkCost(extremes, maxGrid, 3e12).ok).toBe(true);
  });

  it('includes the cost of marks', () => {
    expect(estimateBuildCost(valley, maxGrid)).toBeGreaterThan(countCellUpdates(valley, maxGrid));
  });

  it('finds the largest grid within a cost', () => {
    expect(
      [1e9, 3e7, 0].map(
        (maxCost) => findLargestGridWithinCost(valley, toGrid({ shape: 'flat', size: 600 }), maxCost).width,
      ),
    ).toEqual([600, 256, 8]);
  });

  it('keeps the proportions of a grid that it reduces', () => {
    const reducedGrid = createGrid(64, 32, 16);
    expect(
      findLargestGridWithinCost(valley, createGrid(256, 128, 64), estimateBuildCost(valley, reducedGrid)),
    ).toEqual(reducedGrid);
  });
});
