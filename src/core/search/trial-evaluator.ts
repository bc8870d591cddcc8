// Evaluates a fit's trial messages on one grid, up to a maximum number of builds, and records the best.
import { catchCancellation, createSuccess } from '#core/input/result';
import { computeDrift, computeComposition } from '#core/measure/drift';
import type { Message } from '#core/message/model';
import { buildWorld, type Build } from '#core/receiver/build';
import type { Engine } from '#core/receiver/engine';
import type { Grid } from '#core/receiver/grid';
import { splitProgress, type TaskOptions } from '#core/util/task';
import { computeMarkExcess } from './mark-constraints';

/** In percentage points. A smaller distance is within the noise between seeds. */
const CONVERGENCE_DISTANCE = 1;

export interface Trial {
  readonly message: Message;
  readonly built: Build;
  /** Each material's target percentage minus its actual one, excluding the excess that marks force. */
  readonly residuals: readonly number[];
  /** The drift from the target, in percentage points. */
  readonly distance: number;
}

export interface TrialOptions extends TaskOptions {
  readonly target: readonly number[];
  readonly grid: Grid;
  readonly maxBuildCount: number;
  readonly engine: Engine;
}

export class TrialEvaluator {
  readonly options: TrialOptions;
  buildCount = 0;
  cancelled = false;
  best: Trial | null = null;
  /** Added to the distance of later trials, to prefer results that are closer to the original message. */
  penalty = 0;
  #bestCost = Infinity;

  constructor(options: TrialOptions) {
    this.options = options;
  }

  get isFinished(): boolean {
    return (
      this.cancelled ||
      this.buildCount >= this.options.maxBuildCount ||
      (this.best?.distance ?? Infinity) <= CONVERGENCE_DISTANCE
    );
  }

  /** Null once the search has finished. */
  async evaluate(message: Message): Promise<Trial | null> {
    if (this.isFinished) return null;
    const { target, grid, maxBuildCount: allowance, engine } = this.options;
    const buildOptions = splitProgress(this.options, this.buildCount, allowance);
    const result = await catchCancellation(
      buildWorld(message, grid, engine, buildOptions).then(createSuccess),
      buildOptions,
    );
    this.cancelled = !result.ok;
    if (!result.ok) return null;
    const built = result.value;
    this.buildCount++;
    const { counts } = built.report;
    const excess = computeMarkExcess(built, target);
    const residuals = computeComposition(counts).map((share, m) => target[m] + excess[m] - share);
    const trial = { message, built, residuals, distance: computeDrift(counts, target) };
    const cost = trial.distance + (trial.distance <= CONVERGENCE_DISTANCE ? 0 : this.penalty);
    if (cost < this.#bestCost) {
      this.best = trial;
      this.#bestCost = cost;
    }
    return trial;
  }
}
