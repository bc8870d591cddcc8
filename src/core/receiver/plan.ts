// Turns a message into the steps that build it. A step holds all that an engine needs to run it.
// A *checkpoint* is a state of the field: 0 follows seeding, and each stamp step and each half-sweep adds one.
import type { Message } from '#core/message/model';
import { estimateMarkCost } from './cost';
import { countGridCells, type Grid } from './grid';
import { type UpdateRule, createUpdateRule } from './rule';
import { computeGrainLevels, getRampLength } from './schedule';
import { isSurfaceAnchored, type NumberedMark } from './stamp';

interface StepBase {
  /** In cell updates, or the number of updates that would take as long. */
  readonly cost: number;
  /** The checkpoints that the step produces, both inclusive. */
  readonly first: number;
  readonly last: number;
}

interface StageStepBase extends StepBase {
  /** From 0. */
  readonly stage: number;
  /** The index of the step's first sweep, or of the sweep that follows it: within the stage, and within the build. */
  readonly t: number;
  readonly epoch: number;
}

export interface SeedStep extends StepBase {
  readonly kind: 'seed';
  readonly seed: number;
}

export interface StampStep extends StageStepBase {
  /** A restamp, in a solid, reads the surface first. */
  readonly kind: 'stamp' | 'restamp';
  readonly marks: readonly NumberedMark[];
}

/** Consecutive sweeps of one stage. */
export interface SweepStep extends StageStepBase {
  readonly kind: 'sweeps';
  readonly seed: number;
  readonly rule: UpdateRule;
  /** One for each sweep. */
  readonly levels: Uint8Array;
}

export type StageStep = StampStep | SweepStep;
export type BuildStep = SeedStep | StageStep;

export interface BuildPlan {
  readonly grid: Grid;
  readonly steps: readonly BuildStep[];
  /** The checkpoint of the finished world. */
  readonly lastCheckpoint: number;
}

/** Allocates the tables of every stage, so callers check the cost first. */
export function planBuild({ seed, stages }: Message, grid: Grid): BuildPlan {
  const steps: BuildStep[] = [{ kind: 'seed', seed, cost: countGridCells(grid), first: 0, last: 0 }];
  let checkpoint = 0;
  let epoch = 0;
  let markCount = 0;
  for (const [index, stage] of stages.entries()) {
    const rule = createUpdateRule(stage, grid);
    const levels = computeGrainLevels(stage, grid.width);
    const marks = stage.marks.map((mark) => ({ mark, number: ++markCount }));
    let t = 0;

    const advance = (checkpointCount: number, cost: number): StageStepBase => {
      const first = checkpoint + 1;
      checkpoint += checkpointCount;
      return { stage: index, t, epoch, first, last: checkpoint, cost };
    };
    const addStamp = (kind: StampStep['kind'], stepMarks: readonly NumberedMark[]): void => {
      const cost = stepMarks.reduce((sum, { mark }) => sum + estimateMarkCost(mark, grid), 0);
      steps.push({ kind, marks: stepMarks, ...advance(1, cost) });
    };
    const addSweeps = (end: number): void => {
      const sweepCount = end - t;
      const span = advance(2 * sweepCount, sweepCount * countGridCells(grid));
      steps.push({ kind: 'sweeps', seed, rule, levels: levels.subarray(t, end), ...span });
      epoch += sweepCount;
      t = end;
    };

    if (marks.length > 0 && grid.shape === 'flat') addStamp('stamp', marks);
    else if (marks.length > 0) {
      const fixedMarks = marks.filter(({ mark }) => !isSurfaceAnchored(mark));
      addStamp('stamp', fixedMarks);
      addSweeps(getRampLength(levels.length));
      addStamp('restamp', marks);
    }
    addSweeps(levels.length);
  }
  return { grid, steps, lastCheckpoint: checkpoint };
}

/** The step's sweeps from `start` (inclusive) to `end` (exclusive), counted from its first. */
export function sliceSweeps(step: SweepStep, start: number, end: number): SweepStep {
  return {
    ...step,
    t: step.t + start,
    epoch: step.epoch + start,
    levels: step.levels.subarray(start, end),
    first: step.first + 2 * start,
    last: step.first + 2 * end - 1,
    cost: (step.cost * (end - start)) / step.levels.length,
  };
}

/** The checkpoint after one parity of the stage's sweep `t`, which must be in `step`. */
export function getCheckpointAfter(step: SweepStep, t: number, parity: number): number {
  return step.first + 2 * (t - step.t) + parity;
}
