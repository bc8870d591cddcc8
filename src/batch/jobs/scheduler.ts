// Schedules build jobs across all cores. Small jobs run in parallel, one per worker, which avoids the synchronization
// of the engine's threads. A large job is built on all cores, and a worker writes its files during the next build.
import type { ExportOptions } from '#core/export/options';
import { createSuccess, type Result, isCancelled, toJobError } from '#core/input/result';
import type { Builder, TimedBuild } from '#core/receiver/build';
import { countGridCells, scaleGrid } from '#core/receiver/grid';
import type { TaskOptions } from '#core/util/task';
import { estimateJobCost, type JobCost } from '../plan/estimate';
import type { BuildJob } from '../plan/plan';
import type { FileStager } from '../output/sink';
import { type JobRequest, type JobResult, processBuild } from './process-build';
import { JobWorker, type SpawnJobThread } from './worker';

export interface SchedulerHost extends TaskOptions {
  readonly builder: Builder;
  /** If absent, every job runs on the calling thread. */
  readonly workers?: { readonly count: number; readonly spawn: SpawnJobThread };
}

interface RunJobsOptions {
  readonly jobs: readonly BuildJob[];
  readonly exportOptions: ExportOptions;
  readonly stager?: FileStager;
  readonly shouldRenderImage?: (job: BuildJob) => boolean;
  /** Returns false to stop the run. Not called for a cancelled job. */
  readonly onJobEnd: (job: BuildJob, result: Result<JobResult>) => Promise<boolean> | boolean;
}

const MAX_FIELD_CELLS = 2 ** 24;
/** Bounds the combined memory of the workers. */
const MAX_CELLS_IN_WORKERS = 2 * MAX_FIELD_CELLS;
/** Approximately the cost of starting a thread and warming up its JIT. */
const MIN_COST_FOR_WORKERS = 3e8;
/** Backpressure: with a slow disk, results would otherwise accumulate in memory. */
const MAX_PENDING_RESULTS = 16;
const POLL_INTERVAL_MS = 50;

interface JobLoad extends JobCost {
  readonly cellCount: number;
}

/** Resolves to false if the run was stopped. */
export function runJobs(options: RunJobsOptions, host: SchedulerHost): Promise<boolean> {
  return new JobScheduler(options, host).run();
}

class JobScheduler {
  readonly #totalCost: number;
  #completedCost = 0;
  readonly #workerCount: number;
  readonly #idleWorkers: JobWorker[] = [];
  readonly #busyWorkers = new Map<JobWorker, JobLoad>();
  /** Serializes the calls to `onJobEnd` without blocking the workers. */
  #resultQueue = Promise.resolve();
  #pendingResultCount = 0;
  readonly #stopController = new AbortController();
  /** Aborted when the host cancels or `onJobEnd` returns false. */
  readonly #signal: AbortSignal;
  #notifyWaiter?: () => void;

  constructor(
    private readonly options: RunJobsOptions,
    private readonly host: SchedulerHost,
  ) {
    const { jobs, exportOptions } = options;
    const { workers, signal } = host;
    const stopSignal = this.#stopController.signal;
    this.#signal = signal ? AbortSignal.any([signal, stopSignal]) : stopSignal;
    this.#totalCost = jobs
      .map((job) => estimateJobCost(job, exportOptions))
      .reduce((sum, { buildCost, writeCost }) => sum + buildCost + writeCost, 0);
    if (workers && workers.count > 1 && jobs.length > 1 && this.#totalCost > MIN_COST_FOR_WORKERS)
      this.#idleWorkers = Array.from({ length: workers.count }, () => new JobWorker(workers.spawn));
    this.#workerCount = this.#idleWorkers.length;
  }

  get #isRunning(): boolean {
    return !this.#signal.aborted;
  }

  async run(): Promise<boolean> {
    for (const job of this.options.jobs) if (this.#isRunning) await this.#startJob(job);
    await this.#waitUntil(() => this.#busyWorkers.size === 0);
    await Promise.all([...this.#idleWorkers, ...this.#busyWorkers.keys()].map((worker) => worker.stop()));
    await this.#resultQueue;
    return this.#isRunning;
  }

  async #startJob(job: BuildJob): Promise<void> {
    const { exportOptions, stager, shouldRenderImage } = this.options;
    const { world, message, grid, stem, formats } = job;
    const request: JobRequest = {
      name: world.name,
      vocabulary: world.vocabulary,
      message,
      grid,
      stem,
      formats,
      options: exportOptions,
      includeImage: shouldRenderImage?.(job) ?? false,
    };
    const writtenCellCount = countGridCells(scaleGrid(grid, exportOptions.enlarge));
    const load = {
      ...estimateJobCost(job, exportOptions),
      cellCount: Math.min(writtenCellCount, MAX_FIELD_CELLS),
    };

    const { builder } = this.host;
    const signal = this.#signal;
    const engineName = await builder.getEngineName(job.cost, { signal });
    if (!engineName.ok) return this.#enqueueResult(job, load, engineName);
    if (engineName.value !== 'gpu' && this.#shouldBuildInWorker(load))
      return this.#dispatchToWorker(job, request, load, null);
    const onProgress = (fraction: number): Promise<boolean> =>
      this.#reportProgress(fraction * load.buildCost);
    const build = await builder.build(request, { signal, onProgress }).catch(toJobError);
    if (!build.ok) return this.#enqueueResult(job, load, build);
    if (this.#workerCount > 0) return this.#dispatchToWorker(job, request, load, build.value);
    const result = await processBuild(request, build.value, stager).then(createSuccess, toJobError);
    return this.#enqueueResult(job, load, result);
  }

  #isSmallJob(load: JobLoad): boolean {
    return load.cellCount * this.#workerCount <= MAX_FIELD_CELLS;
  }

  /** Near the end of the run, a single-threaded build would leave the other workers idle. */
  #shouldBuildInWorker(load: JobLoad): boolean {
    const remainingCost = this.#totalCost - this.#completedCost;
    return (
      this.#workerCount > 0 && this.#isSmallJob(load) && load.buildCost * this.#workerCount <= remainingCost
    );
  }

  /** If `build` is null, the worker builds the field too. */
  async #dispatchToWorker(
    job: BuildJob,
    request: JobRequest,
    load: JobLoad,
    build: TimedBuild | null,
  ): Promise<void> {
    const canDispatch = (): boolean =>
      this.#idleWorkers.length > 0 &&
      this.#pendingResultCount < MAX_PENDING_RESULTS &&
      this.#sumOverBusyWorkers((busyLoad) => busyLoad.cellCount) + load.cellCount <= MAX_CELLS_IN_WORKERS;
    await this.#waitUntil(canDispatch, build ? load.buildCost : 0);
    const worker = this.#isRunning && this.#idleWorkers.pop();
    if (!worker) return;
    this.#busyWorkers.set(worker, load);
    void worker.run(request, build).then(async (result) => {
      // Terminating the thread releases a large job's memory.
      if (!this.#isSmallJob(load)) await worker.stop();
      this.#busyWorkers.delete(worker);
      this.#idleWorkers.push(worker);
      void this.#enqueueResult(job, load, result);
      this.#notifyWaiter?.();
    });
  }

  #enqueueResult(job: BuildJob, { buildCost, writeCost }: JobLoad, result: Result<JobResult>): Promise<void> {
    this.#completedCost += buildCost + writeCost;
    this.#pendingResultCount++;
    this.#resultQueue = this.#resultQueue.then(async () => {
      if (!isCancelled(result) && !(await this.options.onJobEnd(job, result))) this.#stopController.abort();
      this.#pendingResultCount--;
      this.#notifyWaiter?.();
    });
    return this.#resultQueue;
  }

  #sumOverBusyWorkers(getValue: (load: JobLoad, worker: JobWorker) => number): number {
    return this.#busyWorkers.entries().reduce((sum, [worker, load]) => sum + getValue(load, worker), 0);
  }

  /** `undispatchedCost` is the cost spent on a job that no worker has yet. Resolves to false if the run was stopped. */
  async #reportProgress(undispatchedCost: number): Promise<boolean> {
    const workerCost = this.#sumOverBusyWorkers(({ buildCost }, { progress }) => buildCost * progress);
    await this.host.onProgress?.(
      (this.#completedCost + workerCost + undispatchedCost) / this.#totalCost || 0,
    );
    return this.#isRunning;
  }

  async #waitUntil(condition: () => boolean, undispatchedCost = 0): Promise<void> {
    while ((await this.#reportProgress(undispatchedCost)) && !condition()) {
      await new Promise<void>((resolve) => {
        this.#notifyWaiter = resolve;
        setTimeout(resolve, POLL_INTERVAL_MS);
      });
    }
  }
}
