// Both ends of a job worker: a thread that runs one job at a time, in Node or in a browser.
import { type Endpoint, expose, transfer, wrap } from 'comlink';
import { createSuccess, type Result, CANCELLED, toJobError } from '#core/input/result';
import type { Builder, TimedBuild } from '#core/receiver/build';
import type { EngineChoice } from '#core/receiver/engine';
import type { TaskOptions } from '#core/util/task';
import { callRemote } from '#tasks/remote';
import type { FileStager } from '../output/sink';
import { type JobRequest, type JobResult, processBuild } from './process-build';

interface JobWorkerApi {
  /** If `existingBuild` is null, the worker builds the field first. */
  run(
    request: JobRequest,
    existingBuild: TimedBuild | null,
    options: TaskOptions,
  ): Promise<Result<JobResult>>;
}

/** A thread that calls `exposeJobWorker`. */
interface JobThread {
  readonly endpoint: Endpoint;
  terminate(): unknown;
}

export type SpawnJobThread = (onCrash: (error: unknown) => void) => JobThread;

/** Job workers never use the GPU: it belongs to the host's build service. */
export function getJobWorkerEngine(choice: EngineChoice): EngineChoice {
  return choice === 'reference' ? choice : 'cpu';
}

export function exposeJobWorker(endpoint: Endpoint, builder: Builder, stager?: FileStager): void {
  const api: JobWorkerApi = {
    async run(request, existingBuild, options) {
      const build = existingBuild ? createSuccess(existingBuild) : await builder.build(request, options);
      return build.ok ? createSuccess(await processBuild(request, build.value, stager)) : build;
    },
  };
  expose(api, endpoint);
}

export class JobWorker {
  /** Of the current build, from 0 to 1. */
  progress = 0;
  readonly #spawnThread: SpawnJobThread;
  #thread: JobThread | null = null;
  #api: JobWorkerApi | null = null;
  #resolveJob?: (result: Result<JobResult>) => void;

  constructor(spawnThread: SpawnJobThread) {
    this.#spawnThread = spawnThread;
  }

  /** Starts the thread if it is not running. A crash fails only the current job. */
  run(request: JobRequest, build: TimedBuild | null): Promise<Result<JobResult>> {
    this.progress = build ? 1 : 0;
    const transferredBuild = build && transfer(build, [build.field.cells.buffer, build.field.clamps.buffer]);
    const callWorker = (options: TaskOptions): Promise<Result<JobResult>> =>
      new Promise((resolve) => {
        this.#resolveJob = resolve;
        (this.#api ?? this.#startThread())
          .run(request, transferredBuild, options)
          .then(resolve, (error) => this.#handleCrash(error));
      });
    return callRemote(callWorker, { onProgress: (fraction) => (this.progress = fraction) });
  }

  /** Terminates the thread, since a file writer cannot be interrupted. The current job resolves to `result`. */
  async stop(result: Result<JobResult> = CANCELLED): Promise<void> {
    const thread = this.#thread;
    const resolveJob = this.#resolveJob;
    this.#thread = null;
    this.#api = null;
    await thread?.terminate();
    resolveJob?.(result);
  }

  #handleCrash(error: unknown): void {
    void this.stop(toJobError(error));
  }

  #startThread(): JobWorkerApi {
    this.#thread = this.#spawnThread((error) => this.#handleCrash(error));
    this.#api = wrap<JobWorkerApi>(this.#thread.endpoint);
    return this.#api;
  }
}
