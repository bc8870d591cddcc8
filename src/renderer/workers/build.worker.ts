// The window's one build service: one set of engine threads, and one queue in which previews come first.
import '#tasks/remote';
import { expose, transfer } from 'comlink';
import type { Result } from '#core/input/result';
import type { BuildRequest, TimedBuild } from '#core/receiver/build';
import type { EngineChoice, EngineName } from '#core/receiver/engine';
import type { TaskOptions } from '#core/util/task';
import { BuildService, type Scheduling } from '#engines/build-service';
import { createBrowserHost } from '#engines/hosts/browser';
import { EnginePool } from '#engines/pool';
import { measureUpdateRate } from '#engines/update-rate';
import { createExploreTasks } from './explore-tasks';
import { createPreviewTasks } from './preview-tasks';
import { createReceiverTasks } from './receiver-tasks';

const service = new BuildService(new EnginePool(createBrowserHost()));

const api = {
  ...createPreviewTasks(service),
  ...createExploreTasks(service),
  ...createReceiverTasks(service),

  async build(request: BuildRequest & Scheduling, options: TaskOptions): Promise<Result<TimedBuild>> {
    const built = await service.build(request, options);
    return built.ok
      ? transfer(built, [built.value.field.cells.buffer, built.value.field.clamps.buffer])
      : built;
  },

  getBatchEngineName: (
    engine: EngineChoice,
    cost: number,
    options: TaskOptions,
  ): Promise<Result<EngineName>> => service.createBuilder(engine).getEngineName(cost, options),

  /** The probe does not yield, so a preview can wait up to 170 ms for it. */
  measureUpdateRate: (engine: EngineChoice): Promise<Result<number>> =>
    service.run({ engine, cost: Infinity, priority: 'preview' }, measureUpdateRate),
};

export type BuildWorkerApi = typeof api;
expose(api);
