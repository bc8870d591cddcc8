// Receivers that deliberately violate one rule of the language, to measure its effect.
import type { Message } from '../src/core/message/model';
import { buildWorld, type Build } from '../src/core/receiver/build';
import { type Engine, interceptSteps } from '../src/core/receiver/engine';
import type { CellGrid, Field } from '../src/core/receiver/field';
import type { Grid } from '../src/core/receiver/grid';
import { stampMarks } from '../src/core/receiver/stamp';
import { computeSurfaceHeights } from '../src/core/receiver/surface';

/** Maps the completed fraction of a stage's sweeps to the fraction of its grain byte that applies. */
export type Ramp = (progress: number) => number;

const linearRamp = (progress: number): number => Math.min(1, progress / 0.75);

export const ALTERNATIVE_RAMPS: Record<string, Ramp[]> = {
  start: [0.25, 0.5].map((start) => (progress) => start + (1 - start) * linearRamp(progress)),
  shape: [2, 0.5].map((power) => (progress) => linearRamp(progress) ** power),
  length: [0.5, 1].map((length) => (progress) => Math.min(1, progress / length)),
};

/** For a message of one stage without marks, which is swept in one range. */
export function withRamp(engine: Engine, ramp: Ramp): Engine {
  return interceptSteps(engine, (field, step, options) => {
    if (step.kind !== 'sweeps') return field.runStep(step, options);
    const { length } = step.levels;
    const levels = step.levels.map((_, t) => Math.floor(step.levels[length - 1] * ramp(t / length)));
    return field.runStep({ ...step, levels }, options);
  });
}

/** The percentage of `marked`'s clamped cells that have the same material in `field`. */
function computeHeldPercentage(marked: Field, field: CellGrid): number {
  let stamped = 0;
  let held = 0;
  marked.clamps.forEach((clamp, index) => {
    if (clamp !== 0) stamped++;
    if (clamp !== 0 && marked.cells[index] === field.cells[index]) held++;
  });
  return (100 * held) / stamped;
}

/** Clears the clamps between stages. Returns the percentage of the first stage's marked cells that survive. */
export async function measureSurvivalWithClampsCleared(
  message: Message,
  grid: Grid,
  engine: Engine,
): Promise<number> {
  let afterFirstStage: Field | undefined;
  let currentStage = 0;
  const faultyEngine = interceptSteps(engine, async (field, step, options) => {
    if (step.kind !== 'seed' && step.stage > currentStage) {
      currentStage = step.stage;
      const cells = await field.readCells();
      afterFirstStage ??= structuredClone(cells);
      await field.writeCells({ ...cells, clamps: new Uint16Array(cells.clamps.length) });
    }
    await field.runStep(step, options);
  });
  const { field } = await buildWorld(message, grid, faultyEngine);
  return afterFirstStage ? computeHeldPercentage(afterFirstStage, field) : NaN;
}

/** Checks the last stage's marks where they would fall on the finished field's surface. */
export function measureSurvivalOnFinalSurface({ stages }: Message, { field }: Build): number {
  const expected = { ...field, cells: field.cells.slice(), clamps: new Uint16Array(field.clamps.length) };
  const marks = stages[stages.length - 1].marks.map((mark, index) => ({ mark, number: index + 1 }));
  stampMarks(expected, marks, computeSurfaceHeights(field));
  return computeHeldPercentage(expected, field);
}
