// The one way that a host builds: it selects an engine, queues the work, and returns a cancellation as a result.
import { catchCancellation, createSuccess, type Result } from '#core/input/result';
import { buildWorld, type Builder, type BuildRequest, type TimedBuild } from '#core/receiver/build';
import { estimateBuildCost } from '#core/receiver/cost';
import type { Engine, EngineChoice } from '#core/receiver/engine';
import type { TaskOptions } from '#core/util/task';
import { type Priority, type QueuedTaskOptions, TaskQueue } from '#tasks/queue';

export interface EngineSelector<Choice> {
  /** `cost` is the number of updates that the engine is needed for. */
  select(choice: Choice, cost: number): Promise<Result<Engine>>;
  dispose(): Promise<void>;
}

export interface Scheduling<Choice = EngineChoice> {
  readonly engine: Choice;
  readonly priority?: Priority;
}

export class BuildService<Choice = EngineChoice> {
  readonly #engines: EngineSelector<Choice>;
  readonly #queue = new TaskQueue();

  constructor(engines: EngineSelector<Choice>) {
    this.#engines = engines;
  }

  /** Callers validate the grid and the cost first. */
  build(request: BuildRequest & Scheduling<Choice>, options?: TaskOptions): Promise<Result<TimedBuild>> {
    const { message, grid } = request;
    return this.run(
      { ...request, cost: estimateBuildCost(message, grid) },
      async (engine, { getActiveMs, ...taskOptions }) => {
        const startMs = getActiveMs();
        const worldBuild = await buildWorld(message, grid, engine, taskOptions);
        return {
          ...worldBuild,
          engine: engine.name,
          engineLabel: engine.label,
          seconds: (getActiveMs() - startMs) / 1000,
        };
      },
      options,
    );
  }

  /** For work that is not one whole build: a search, a trace or a measurement. */
  async run<T>(
    { engine: choice, cost, priority = 'interactive' }: Scheduling<Choice> & { readonly cost: number },
    task: (engine: Engine, options: QueuedTaskOptions) => Promise<T>,
    options: TaskOptions = {},
  ): Promise<Result<T>> {
    const runTask = async (taskOptions: QueuedTaskOptions): Promise<Result<T>> => {
      const engine = await this.#engines.select(choice, cost);
      return engine.ok ? createSuccess(await task(engine.value, taskOptions)) : engine;
    };
    return catchCancellation(this.#queue.run(priority, runTask, options), options);
  }

  /** A `Builder` that runs at batch priority on the engine `choice`. */
  createBuilder(choice: Choice): Builder {
    const scheduling = { engine: choice, priority: 'batch' } as const;
    return {
      build: (request, options) => this.build({ ...request, ...scheduling }, options),
      getEngineName: (cost, options) =>
        this.run({ ...scheduling, cost }, ({ name }) => Promise.resolve(name), options),
    };
  }

  dispose(): Promise<void> {
    return this.#engines.dispose();
  }
}
