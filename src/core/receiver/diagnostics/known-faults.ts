// Common receiver bugs. Each is injected into a build to test whether it reproduces an external receiver's
// fingerprints.
import { MATERIAL_COUNT, type Message, type Stage } from '#core/message/model';
import { scaleProgress } from '#core/util/task';
import { BuildStepper } from '../build-stepper';
import { countCellUpdates } from '../cost';
import { interceptSteps, type StepRunner } from '../engine';
import { computeFingerprint, createSeededField } from '../field';
import { createGrid, type Grid, getLayerHeight } from '../grid';
import { type BuildStep, planBuild, type StampStep, type SweepStep } from '../plan';
import { S1_FACTOR } from '../random';
import { computeGravityScore, createUpdateRule } from '../rule';
import { computeGrainLevels } from '../schedule';
import type { CheckpointHash, BuildContext } from './trace';

/** `code` is a stable identifier. `message` completes "a receiver that …". */
export interface KnownFault {
  readonly code: string;
  readonly message: string;
}

/** Testing a fault costs a build. */
const MAX_FAULT_SEARCH_UPDATES = 2e8;

/** Returns the step runner of a receiver that has the fault. */
type FaultInjector = (message: Message, grid: Grid) => StepRunner;

function replaceSteps(
  replace: (step: BuildStep, message: Message, grid: Grid) => BuildStep[],
): FaultInjector {
  return (message, grid) => async (field, step, options) => {
    for (const replacement of replace(step, message, grid)) await field.runStep(replacement, options);
  };
}

function patchSweeps(
  createPatch: (step: SweepStep, stage: Stage, grid: Grid) => Partial<SweepStep>,
): FaultInjector {
  return replaceSteps((step, { stages }, grid) => [
    step.kind === 'sweeps' ? { ...step, ...createPatch(step, stages[step.stage], grid) } : step,
  ]);
}

function replaceStamps(replace: (step: StampStep, grid: Grid) => StampStep[]): FaultInjector {
  return replaceSteps((step, _, grid) => ('marks' in step ? replace(step, grid) : [step]));
}

const KNOWN_FAULTS: (KnownFault & { readonly inject: FaultInjector; readonly isSeedingOnly?: true })[] = [
  {
    code: 'float-s1',
    message: 'multiplies in floating point for s1, which loses the low bits (section 3)',
    // The engines compute their own draws, so this fault cannot be injected into a sweep.
    isSeedingOnly: true,
    inject: (_, grid) => (field, step, options) =>
      step.kind === 'seed'
        ? field.writeCells(createSeededField(grid, step.seed, (step.seed * S1_FACTOR) | 0))
        : field.runStep(step, options),
  },
  {
    code: 'clamps-cleared',
    message: 'clears the clamps between stages, where they must hold to the end (section 5)',
    inject: (message) => async (field, step, options) => {
      if (step.kind === 'sweeps' && step.t === 0) {
        const earlierMarkCount = message.stages.slice(0, step.stage).flatMap(({ marks }) => marks).length;
        const current = await field.readCells(options);
        const clamps = current.clamps.map((markNumber) => (markNumber > earlierMarkCount ? markNumber : 0));
        await field.writeCells({ ...current, clamps });
      }
      await field.runStep(step, options);
    },
  },
  {
    code: 'whole-ramp',
    message: 'ramps the level over all of a stage’s sweeps, not over three quarters (section 4)',
    inject: patchSweeps(({ t, levels }, stage, { width }) => ({
      levels: computeGrainLevels(stage, width, (sweepCount) => sweepCount).subarray(t, t + levels.length),
    })),
  },
  {
    code: 'surface-again',
    message: 'reads the surface again for each mark, not once for all of them (section 5)',
    inject: replaceStamps((step) => step.marks.map((mark) => ({ ...step, marks: [mark] }))),
  },
  {
    code: 'stamped-late',
    message: 'does not stamp a solid’s marks of anchor 0 and 2 before sweep 0 (section 5)',
    inject: replaceStamps((step, { shape }) => (shape === 'solid' && step.kind === 'stamp' ? [] : [step])),
  },
  {
    code: 'first-mark-wins',
    message: 'lets the earlier of two marks keep a cell (section 5)',
    inject: replaceStamps((step) => [{ ...step, marks: step.marks.toReversed() }]),
  },
  {
    code: 'epoch-restarts',
    message: 'starts the epoch again in each stage (section 4)',
    inject: patchSweeps(({ t }) => ({ epoch: t })),
  },
  {
    code: 'gravity-inverted',
    message: 'measures the height from the wrong end (section 2)',
    inject: patchSweeps((_, stage, grid) => ({
      rule: createUpdateRule({ ...stage, gravity: stage.gravity.map((byte) => -byte) }, grid),
    })),
  },
  {
    code: 'gravity-truncated',
    message: 'rounds the gravity term toward zero, not down (section 4)',
    inject: patchSweeps(({ rule }, { gravity }, grid) => {
      const layerScores = rule.layerScores.map((score, index) => {
        const byte = gravity[index % MATERIAL_COUNT];
        const up = getLayerHeight(Math.floor(index / MATERIAL_COUNT), grid);
        const gravityScore = computeGravityScore(byte, up, grid.height);
        return gravityScore < 0 ? score - gravityScore - computeGravityScore(-byte, up, grid.height) : score;
      });
      return { rule: { ...rule, layerScores } };
    }),
  },
  {
    code: 'flat-bonds',
    message: 'weighs a solid’s bonds by 12, not 8 (section 4)',
    inject: patchSweeps(({ rule }, stage, { width, height }) => ({
      rule: { ...rule, bonds: createUpdateRule(stage, createGrid(width, 1, height)).bonds },
    })),
  },
];

/**
 * The known faults that reproduce all of `hashes`, the first of which must differ from the expected fingerprint. Empty
 * for a build of more than `MAX_FAULT_SEARCH_UPDATES`.
 */
export async function findMatchingFaults(
  context: BuildContext,
  hashes: readonly CheckpointHash[],
): Promise<KnownFault[]> {
  const { message, grid, engine } = context;
  if (countCellUpdates(message, grid) > MAX_FAULT_SEARCH_UPDATES) return [];
  const plan = planBuild(message, grid);
  const isMatch = async ({ inject, isSeedingOnly }: (typeof KNOWN_FAULTS)[number]): Promise<boolean> => {
    using stepper = new BuildStepper(plan, interceptSteps(engine, inject(message, grid)));
    for (const { checkpoint, fingerprint } of isSeedingOnly ? hashes.slice(0, 1) : hashes) {
      const field = await stepper.advanceTo(checkpoint.index, scaleProgress(context, 1, 1));
      if (!(await computeFingerprint(field.cells)).startsWith(fingerprint)) return false;
    }
    return true;
  };
  const matches: KnownFault[] = [];
  for (const fault of KNOWN_FAULTS)
    if (await isMatch(fault)) matches.push({ code: fault.code, message: fault.message });
  return matches;
}
