// Estimates the cost of a build, in cell updates, before it starts.
import type { Mark, Message } from '#core/message/model';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import {
  countGridCells,
  copyGrid,
  getExtentY,
  type Grid,
  formatGrid,
  resizeGrid,
  MIN_GRID_SIZE,
} from './grid';
import { getSweepCount } from './schedule';

const DEFAULT_MAX_UPDATES = 1e12;

/** Cells × sweeps. */
export function countCellUpdates(message: Message, grid: Grid): number {
  return (
    countGridCells(grid) * message.stages.reduce((sum, stage) => sum + getSweepCount(stage, grid.width), 0)
  );
}

/** The cell updates, plus the number of updates that would take about as long as stamping the marks. */
export function estimateBuildCost(message: Message, grid: Grid): number {
  const markCost = message.stages.reduce(
    (sum, { marks }) => marks.reduce((stageSum, mark) => stageSum + estimateMarkCost(mark, grid), sum),
    0,
  );
  return countCellUpdates(message, grid) + markCost;
}

export function checkCost(message: Message, grid: Grid, maxUpdates = DEFAULT_MAX_UPDATES): Result<number> {
  const cost = estimateBuildCost(message, grid);
  if (cost <= maxUpdates) return createSuccess(cost);
  return createFailure(
    'too-costly',
    `Building at ${formatGrid(grid)} takes ${formatCost(cost)} updates, which exceeds the limit of ${formatCost(maxUpdates)}.`,
  );
}

function formatCost(cost: number): string {
  return cost.toExponential(1).replace('+', '');
}

/** `grid` if its cost is at most `maxCost`, or else the largest such grid whose width is a power of two. */
export function findLargestGridWithinCost(message: Message, grid: Grid, maxCost: number): Grid {
  let candidate = copyGrid(grid);
  while (candidate.width > MIN_GRID_SIZE && estimateBuildCost(message, candidate) > maxCost)
    candidate = resizeGrid(grid, 2 ** Math.ceil(Math.log2(candidate.width) - 1));
  return candidate;
}

const COST_PER_SEGMENT = 2000;
const COST_PER_ROW = 100;
const COST_PER_COLUMN = 20;

/** Cached because a message is estimated at many sizes and may have two million bends. */
const pathLengthCache = new WeakMap<Mark['positions'], number>();

/** The Chebyshev length, which is the step count of the spine, as a fraction of the extent. */
function getPathLength(positions: Mark['positions']): number {
  let length = pathLengthCache.get(positions);
  if (length !== undefined) return length;
  length = 0;
  for (let i = 1; i < positions.length; i++) {
    length +=
      Math.max(Math.abs(positions[i].x - positions[i - 1].x), Math.abs(positions[i].y - positions[i - 1].y)) /
      4095;
  }
  pathLengthCache.set(positions, length);
  return length;
}

export function estimateMarkCost({ positions, radius }: Mark, grid: Grid): number {
  const extentY = getExtentY(grid);
  const strokeWidth = 1 + (2 * radius * grid.width) / 1024;
  const length = getPathLength(positions) * Math.max(grid.width, extentY);
  const outlineCost =
    positions.length * (COST_PER_SEGMENT + COST_PER_ROW * strokeWidth) + COST_PER_ROW * length;
  const area = Math.min(grid.width * extentY, strokeWidth * (length + strokeWidth));
  return Math.round(outlineCost + (grid.shape === 'solid' ? COST_PER_COLUMN * area : area / 8));
}
