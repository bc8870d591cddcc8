// Runs a plan on an engine incrementally, stopping at any checkpoint.
import { reportProgress, scaleProgress, type TaskOptions } from '#core/util/task';
import type { Engine, EngineField } from './engine';
import type { Field } from './field';
import { getCellParity } from './grid';
import { type BuildPlan, type BuildStep, sliceSweeps } from './plan';

export class BuildStepper implements Disposable {
  readonly #plan: BuildPlan;
  readonly #field: EngineField;
  #stepIndex = 0;
  /** The last checkpoint that the engine has reached. It is never in the middle of a sweep. */
  #checkpoint = -1;

  constructor(plan: BuildPlan, engine: Engine) {
    this.#plan = plan;
    this.#field = engine.createField(plan.grid);
  }

  get stampedCounts(): readonly number[] {
    return this.#field.stampedCounts;
  }

  /** The result is valid until the next call. */
  async advanceTo(checkpoint: number, options: TaskOptions = {}): Promise<Field> {
    if (checkpoint < this.#checkpoint)
      throw new RangeError(`checkpoint must be at least ${this.#checkpoint}; got ${checkpoint}.`);
    const field = await this.#runSteps(this.#takeSteps(checkpoint), options);
    if (this.#checkpoint === checkpoint) return field;
    const cellsBefore = field.cells.slice();
    const fieldAfter = await this.#runSteps(this.#takeSteps(checkpoint + 1), scaleProgress(options, 1, 1));
    return mergeParities(cellsBefore, fieldAfter);
  }

  [Symbol.dispose](): void {
    this.#field[Symbol.dispose]();
  }

  /** The remaining steps up to `checkpoint`, sliced to whole sweeps. */
  #takeSteps(checkpoint: number): BuildStep[] {
    const steps: BuildStep[] = [];
    while (this.#checkpoint < checkpoint) {
      const step = this.#plan.steps[this.#stepIndex];
      const countSweepsUpTo = (last: number): number => (Math.min(last, step.last) + 1 - step.first) >> 1;
      const slice =
        step.kind === 'sweeps'
          ? sliceSweeps(step, countSweepsUpTo(this.#checkpoint), countSweepsUpTo(checkpoint))
          : step;
      if (slice.last === this.#checkpoint) break;
      steps.push(slice);
      this.#checkpoint = slice.last;
      if (slice.last === step.last) this.#stepIndex++;
    }
    return steps;
  }

  async #runSteps(steps: readonly BuildStep[], options: TaskOptions): Promise<Field> {
    const totalCost = steps.reduce((sum, { cost }) => sum + cost, 0) || 1;
    let completedCost = 0;
    for (const step of steps) {
      const start = completedCost / totalCost;
      completedCost += step.cost;
      await reportProgress(options, start);
      await this.#field.runStep(step, scaleProgress(options, start, completedCost / totalCost));
    }
    return this.#field.readCells(scaleProgress(options, 1, 1));
  }
}

/** Engines run whole sweeps. Halfway through one, parity 0 has its new values and parity 1 its old ones. */
function mergeParities(cellsBefore: Field['cells'], fieldAfter: Field): Field {
  for (let rowStart = 0; rowStart < cellsBefore.length; rowStart += fieldAfter.width) {
    for (
      let index = rowStart + getCellParity(rowStart, fieldAfter);
      index < rowStart + fieldAfter.width;
      index += 2
    )
      cellsBefore[index] = fieldAfter.cells[index];
  }
  return { ...fieldAfter, cells: cellsBefore };
}
