// Checkpoint names: `seeding`, `1.stamp`, `1.restamp`, and `1.17.0` for stage 1, t = 17, parity 0.
// Commands and the studio call a checkpoint a point.
import { truncateText } from '#core/input/text';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { pluralize } from '#core/util/strings';
import { type BuildPlan, getCheckpointAfter, type StageStep } from '../plan';

export interface Checkpoint {
  /** 0 is the checkpoint after seeding. */
  readonly index: number;
  readonly name: string;
  /** The step that produces it, or null for seeding. */
  readonly step: StageStep | null;
  /** The sweep and parity of the half-sweep that produces it, or of the one that follows a stamp step. */
  readonly t: number;
  readonly parity: number;
}

export const SEEDING_CHECKPOINT: Checkpoint = { index: 0, name: 'seeding', step: null, t: 0, parity: 0 };

export const CHECKPOINT_PATTERN = /seeding|\d+\.(?:stamp|restamp|\d+\.[01])/;

function createCheckpoint(step: StageStep, index: number): Checkpoint {
  const t = step.t + ((index - step.first) >> 1);
  const parity = (index - step.first) & 1;
  const name = `${step.stage + 1}.${step.kind === 'sweeps' ? `${t}.${parity}` : step.kind}`;
  return { index, name, step, t, parity };
}

function listStageSteps({ steps }: BuildPlan): StageStep[] {
  return steps.filter((step) => step.kind !== 'seed');
}

export function getCheckpointAt(plan: BuildPlan, index: number): Checkpoint {
  const step = listStageSteps(plan).findLast(({ first }) => first <= index);
  return step ? createCheckpoint(step, index) : SEEDING_CHECKPOINT;
}

export function* iterateCheckpoints(plan: BuildPlan): Generator<Checkpoint> {
  yield SEEDING_CHECKPOINT;
  for (const step of listStageSteps(plan))
    for (let index = step.first; index <= step.last; index++) yield createCheckpoint(step, index);
}

/** Parses a checkpoint name. `end` is the last checkpoint, which is the finished world. */
export function findCheckpoint(plan: BuildPlan, name: string): Result<Checkpoint> {
  const steps = listStageSteps(plan);
  const createError = (reason: string): Result<Checkpoint> =>
    createFailure('bad-point', `Invalid point “${truncateText(name, 40)}”: ${reason}.`);
  if (name === 'end') return createSuccess(getCheckpointAt(plan, plan.lastCheckpoint));
  if (name === SEEDING_CHECKPOINT.name) return createSuccess(SEEDING_CHECKPOINT);
  if (CHECKPOINT_PATTERN.exec(name)?.[0] !== name)
    return createError('expected seeding, 1.stamp, 1.restamp, end, or stage.sweep.parity such as 1.17.0');

  const [stage, kindOrSweep, parity] = name.split('.');
  const stageSteps = steps.filter((step) => step.stage === Number(stage) - 1);
  if (stageSteps.length === 0)
    return createError(
      `the message has ${pluralize(steps[steps.length - 1].stage + 1, 'stage')}, counted from 1`,
    );
  if (parity === undefined) {
    const step = stageSteps.find(({ kind }) => kind === kindOrSweep);
    if (step) return createSuccess(createCheckpoint(step, step.first));
    return createError(
      stageSteps[0].kind === 'stamp' ? 'only a solid is stamped twice' : `stage ${stage} has no marks`,
    );
  }
  const t = Number(kindOrSweep);
  const sweepSteps = stageSteps.filter((step) => step.kind === 'sweeps');
  const step = sweepSteps.find((sweepStep) => t < sweepStep.t + sweepStep.levels.length);
  if (step) return createSuccess(createCheckpoint(step, getCheckpointAfter(step, t, Number(parity))));
  const sweepCount = sweepSteps.reduce((sum, sweepStep) => sum + sweepStep.levels.length, 0);
  return createError(`at this size, the sweeps of stage ${stage} are 0 to ${sweepCount - 1}`);
}

/** Completes "after …". */
export function describeCheckpoint({ step, t, parity }: Checkpoint): string {
  if (!step) return 'seeding';
  const stage = `stage ${step.stage + 1}`;
  if (step.kind === 'sweeps') return `${stage}, sweep ${t}, parity ${parity}`;
  return step.kind === 'stamp'
    ? `${stage}’s stamping before sweep 0`
    : `${stage}’s stamping on the surface, before sweep ${t}`;
}

/** The name followed by the description. */
export function formatCheckpoint(checkpoint: Checkpoint): string {
  return checkpoint.step ? `${checkpoint.name}, after ${describeCheckpoint(checkpoint)}` : checkpoint.name;
}
