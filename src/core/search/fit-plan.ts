// Validates a fit request, and bounds its work before it starts.
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { roundAndClamp } from '#core/util/round-and-clamp';
import { computeComposition } from '#core/measure/drift';
import { MATERIAL_COUNT, type Message } from '#core/message/model';
import { checkCost, findLargestGridWithinCost } from '#core/receiver/cost';
import { countGridCells, getExtents, type Grid, validateGrid } from '#core/receiver/grid';
import { estimateSearchCost } from './cost';

export interface FitRequest {
  /** One for each material, in any unit: only their proportions count. */
  readonly amounts: readonly number[];
  readonly grid: Grid;
  /** Otherwise marks are narrowed where they alone exceed the target. */
  readonly keepMarks: boolean;
}

export interface FitRound {
  readonly grid: Grid;
  /** The maximum number of builds. */
  readonly maxBuildCount: number;
}

export interface FitPlan {
  /** Percentages. */
  readonly target: readonly number[];
  readonly keepMarks: boolean;
  /** The last round uses the requested grid. If that is expensive, a draft round on a smaller grid precedes it. */
  readonly rounds: readonly FitRound[];
}

const MAX_WORK_PER_BUILD = 2e10;
const MAX_WORK_PER_DRAFT = 6e7;
const WORK_PER_ROUND = 8e9;
const MIN_BUILD_COUNT = 3;
const MAX_BUILD_COUNT = 400;

export function normalizeFitTarget(amounts: readonly number[]): Result<number[]> {
  if (amounts.length !== MATERIAL_COUNT || !amounts.every((amount) => Number.isFinite(amount) && amount >= 0))
    return createFailure(
      'bad-target',
      `The target must be ${MATERIAL_COUNT} non-negative numbers; got ${amounts.join(', ')}.`,
    );
  const maxAmount = Math.max(...amounts);
  if (maxAmount === 0)
    return createFailure('bad-target', 'At least one target share must be greater than 0.');
  return createSuccess(computeComposition(amounts.map((amount) => amount / maxAmount)));
}

function planRound(message: Message, grid: Grid): FitRound {
  return {
    grid,
    maxBuildCount: roundAndClamp(
      WORK_PER_ROUND / estimateSearchCost(message, grid),
      MIN_BUILD_COUNT,
      MAX_BUILD_COUNT,
    ),
  };
}

export function planFit(message: Message, { amounts, grid, keepMarks }: FitRequest): Result<FitPlan> {
  const target = normalizeFitTarget(amounts);
  if (!target.ok) return target;
  for (const extent of getExtents(grid)) {
    const validated = validateGrid(grid.shape, extent);
    if (!validated.ok) return validated;
  }
  const cost = checkCost(message, grid, MAX_WORK_PER_BUILD);
  if (!cost.ok) return cost;
  const draft = findLargestGridWithinCost(message, grid, MAX_WORK_PER_DRAFT);
  const grids = countGridCells(draft) < countGridCells(grid) ? [draft, grid] : [grid];
  return createSuccess({
    target: target.value,
    keepMarks,
    rounds: grids.map((roundGrid) => planRound(message, roundGrid)),
  });
}
