// Cost limits shared by variants, fits and timelines. Their builds are small, so setup costs matter beside cell updates.
import { createSuccess, createFailure, type Result } from '#core/input/result';
import type { Message } from '#core/message/model';
import { findLargestGridWithinCost, estimateBuildCost } from '#core/receiver/cost';
import { type Grid, formatGrid } from '#core/receiver/grid';
import { getSweepCount } from '#core/receiver/schedule';

/** The CPU engine computes one table per layer for each level of a ramp. */
const WORK_PER_TABLE = 600;

/** In cell updates of equivalent duration. */
export function estimateSearchCost(message: Message, grid: Grid): number {
  const levelCount = message.stages.reduce(
    (sum, stage) => sum + Math.min(stage.grain + 1, getSweepCount(stage, grid.width)),
    0,
  );
  return estimateBuildCost(message, grid) + WORK_PER_TABLE * levelCount * grid.height;
}

/** Returns `requested` or the largest smaller grid within `maxWork`. Fails if even the smallest grid exceeds it. */
export function findSearchGrid(message: Message, requested: Grid, maxWork: number): Result<Grid> {
  const grid = findLargestGridWithinCost(message, requested, maxWork);
  const work = estimateBuildCost(message, grid);
  if (work <= maxWork) return createSuccess(grid);
  return createFailure(
    'too-costly',
    `The message is too costly to explore: ${work.toPrecision(2)} updates at ${formatGrid(grid)} exceed the maximum of ${maxWork.toPrecision(2)}.`,
  );
}
