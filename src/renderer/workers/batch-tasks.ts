// Schedules a batch or a drift measurement in the export worker. A worker is not throttled when the window is hidden.
import type { Remote } from 'comlink';
import type { SchedulerHost } from '#batch/jobs/scheduler';
import type { BatchPlan } from '#batch/plan/plan';
import { Batch } from '#batch/batch';
import { type BatchSummary, summarizeBatch } from '#batch/report/report';
import { measurePlanDrift, type DriftMeasurements } from '#batch/drift/measure';
import type { SpawnJobThread } from '#batch/jobs/worker';
import type { GlowRenderer } from '#core/glow/renderer';
import { createSuccess, type Result } from '#core/input/result';
import type { Builder, TimedBuild } from '#core/receiver/build';
import type { EngineChoice, EngineName } from '#core/receiver/engine';
import type { TaskOptions } from '#core/util/task';
import { throttleProgress } from '#tasks/queue';
import { callRemote } from '#tasks/remote';
import type { BuildWorkerApi } from './build.worker';
import { withGlowRenderer } from './glow-tasks';
import type { BrowserJobWorkerInit } from './job.worker';
import { type ExportDirectoryHandle, createRemoteSink } from './remote-sink';

export interface BatchRequest {
  readonly engine: EngineChoice;
  readonly directory: ExportDirectoryHandle;
  readonly overwrite: boolean;
}

export interface BatchTasks {
  runBatch(plan: BatchPlan, request: BatchRequest, options: TaskOptions): Promise<Result<BatchSummary>>;
  measureDrift(
    plan: BatchPlan,
    engine: EngineChoice,
    options: TaskOptions,
  ): Promise<Result<DriftMeasurements>>;
}

export function createBatchTasks(getBuildWorker: () => Remote<BuildWorkerApi>): BatchTasks {
  function createHost(workerInit: BrowserJobWorkerInit, hostOptions: TaskOptions): SchedulerHost {
    const { engine } = workerInit;
    const builder: Builder = {
      build: ({ message, grid }, options) =>
        callRemote<Result<TimedBuild>>(
          (remote) => getBuildWorker().build({ message, grid, engine, priority: 'batch' }, remote),
          options,
        ),
      getEngineName: (cost, options) =>
        callRemote<Result<EngineName>>(
          (remote) => getBuildWorker().getBatchEngineName(engine, cost, remote),
          options,
        ),
    };
    const spawn: SpawnJobThread = (onCrash) => {
      const worker = new Worker(new URL('./job.worker.ts', import.meta.url), { type: 'module' });
      worker.addEventListener('error', (event) => onCrash(event.message));
      worker.postMessage(workerInit);
      return { endpoint: worker, terminate: () => worker.terminate() };
    };
    return {
      ...throttleProgress(hostOptions),
      builder,
      workers: { count: navigator.hardwareConcurrency, spawn },
    };
  }

  return {
    async runBatch(plan, request, options) {
      const host = createHost(request, options);
      // An engine that cannot be opened fails the batch once, and not each of its jobs.
      const engineName = await host.builder.getEngineName(0, options);
      if (!engineName.ok) return engineName;
      const runPlan = async (renderer?: GlowRenderer): Promise<Result<BatchSummary>> => {
        const batch = await Batch.open(plan, createRemoteSink(request.directory), request);
        return batch.ok
          ? createSuccess(
              summarizeBatch(
                await batch.value.run({ ...host, glowRenderer: renderer }),
                batch.value.upToDateCount,
              ),
            )
          : batch;
      };
      return plan.glows.length > 0 ? withGlowRenderer(runPlan) : runPlan();
    },

    measureDrift: (plan, engine, options) => measurePlanDrift(plan, createHost({ engine }, options), true),
  };
}
