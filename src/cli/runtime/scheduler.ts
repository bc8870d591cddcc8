// Estimates the jobs of `batch` or `drift`, then runs them with one worker thread per core.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { describeEstimate, estimateBuildJobs, addGlowEstimate } from '#batch/plan/estimate';
import type { BatchPlan } from '#batch/plan/plan';
import type { BatchHost } from '#batch/batch';
import type { SpawnJobThread } from '#batch/jobs/worker';
import { createSuccess } from '#core/input/result';
import { measureUpdateRate } from '#engines/update-rate';
import type { BuildCommandOptions } from '../options/build';
import type { CommandResult } from '../output/result';
import type { JobWorkerData } from './job-worker';
import { withBuildService } from './services';

export interface SchedulerCommandOptions extends BuildCommandOptions {
  readonly dryRun?: boolean;
}

interface Workload extends Pick<BatchPlan, 'jobs' | 'options'> {
  readonly glows?: BatchPlan['glows'];
  readonly outputDirectory?: JobWorkerData['outputDirectory'];
  readonly upToDateCount?: number;
}

function createWorkerSpawner(workerData: JobWorkerData): SpawnJobThread {
  return (onCrash) => {
    const worker = new Worker(join(import.meta.dirname, 'job-worker.js'), { workerData }).on(
      'error',
      onCrash,
    );
    return { endpoint: nodeEndpoint(worker), terminate: () => worker.terminate() };
  };
}

export function withScheduler(
  { jobs, glows = [], options, outputDirectory, upToDateCount = 0 }: Workload,
  { engine, threads = availableParallelism(), dryRun }: SchedulerCommandOptions,
  run: (host: BatchHost) => Promise<CommandResult>,
): Promise<CommandResult> {
  return withBuildService(threads, async (service, startProgressBar) => {
    const builder = service.createBuilder(engine);
    const cost = jobs.reduce((maxCost, { cost: work }) => Math.max(maxCost, work), 0);
    // An engine that cannot be opened fails the command once, instead of failing every job.
    const engineName = await builder.getEngineName(cost);
    if (!engineName.ok) return engineName;
    const opened =
      glows.length > 0
        ? await (await import('./glow-renderer')).openGlowRenderer()
        : createSuccess(undefined);
    if (!opened.ok) return { ...opened, status: 1 };
    const renderer = opened.value;
    let seconds: number | undefined;
    if (dryRun || (process.stderr.isTTY && jobs.length + glows.length > 0)) {
      const rate = await service.run({ engine, cost }, measureUpdateRate);
      if (!rate.ok) return rate;
      const fieldEstimate = estimateBuildJobs(jobs, options, { updatesPerSecond: rate.value, threads });
      const estimate = renderer
        ? addGlowEstimate(fieldEstimate, glows, await renderer.measureWorkPerSecond())
        : fieldEstimate;
      const estimateText = `${describeEstimate(estimate, outputDirectory !== undefined)}${upToDateCount > 0 ? `; ${upToDateCount} up to date` : ''}`;
      if (dryRun)
        return createSuccess({
          json: () => ({
            builds: estimate.builds,
            glows: estimate.glows,
            seconds: estimate.seconds,
            bytes: estimate.bytes,
            upToDate: upToDateCount,
          }),
          lines: () => [estimateText],
        });
      process.stderr.write(`${estimateText}\n`);
      ({ seconds } = estimate);
    }
    const workers = { count: threads, spawn: createWorkerSpawner({ engine, outputDirectory }) };
    return run({ ...startProgressBar(seconds), builder, workers, glowRenderer: renderer });
  });
}
