// Builds a world and its report on a given engine. Hosts reach this through the build service.
import type { Result } from '#core/input/result';
import type { Message } from '#core/message/model';
import { scaleProgress, type TaskOptions } from '#core/util/task';
import { BuildStepper } from './build-stepper';
import type { Engine, EngineName } from './engine';
import type { Field } from './field';
import type { Grid } from './grid';
import { getCheckpointAfter, planBuild } from './plan';
import { type WorldReport, createWorldReport } from './report';

export interface Build {
  readonly field: Field;
  readonly report: WorldReport;
}

export interface BuildRequest {
  readonly message: Message;
  readonly grid: Grid;
}

export interface TimedBuild extends Build {
  readonly engine: EngineName;
  readonly engineLabel: string;
  /** Excludes the time spent waiting for other builds. */
  readonly seconds: number;
}

/** The build service bound to one engine choice. It may be on another thread. */
export interface Builder {
  build(request: BuildRequest, options?: TaskOptions): Promise<Result<TimedBuild>>;
  /** The name of the engine that a build of `cost` updates would use. Waits in the queue, as a build does. */
  getEngineName(cost: number, options?: TaskOptions): Promise<Result<EngineName>>;
}

/** Receives the field during a build. Each call costs a readback. */
export interface BuildObserver {
  onSeeded(field: Field): void;
  /** The numbers of completed sweeps of `stage` at which to call `onSwept`, ascending. */
  getStops(stage: number): Iterable<number>;
  onSwept(field: Field, stage: number, sweepCount: number): void;
}

export interface ObservedBuildOptions extends TaskOptions {
  readonly observer?: BuildObserver;
}

/** Callers validate the grid and the cost first. */
export async function buildWorld(
  message: Message,
  grid: Grid,
  engine: Engine,
  { observer, ...options }: ObservedBuildOptions = {},
): Promise<Build> {
  const plan = planBuild(message, grid);
  using stepper = new BuildStepper(plan, engine);
  let progress = 0;
  const advanceTo = (checkpoint: number): Promise<Field> => {
    const start = progress;
    progress = checkpoint / plan.lastCheckpoint;
    return stepper.advanceTo(checkpoint, scaleProgress(options, start, progress));
  };

  if (observer) {
    observer.onSeeded(await advanceTo(0));
    for (const step of plan.steps.filter((step) => step.kind === 'sweeps')) {
      for (const stop of observer.getStops(step.stage)) {
        if (stop <= step.t || stop > step.t + step.levels.length) continue;
        observer.onSwept(await advanceTo(getCheckpointAfter(step, stop - 1, 1)), step.stage, stop);
      }
    }
  }
  const field = await advanceTo(plan.lastCheckpoint);
  return { field, report: await createWorldReport(message, field, stepper.stampedCounts) };
}
