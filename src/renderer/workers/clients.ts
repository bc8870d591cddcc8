// The window's side of its two workers.
import { createEndpoint, type Remote, transfer, wrap } from 'comlink';
import { type Result, catchCancellation, toJobError } from '#core/input/result';
import type { TaskOptions } from '#core/util/task';
import { callRemote } from '#tasks/remote';
import type { BuildWorkerApi } from './build.worker';
import type { ExportWorkerApi } from './export.worker';

/** Starts its worker at the first call, and again after a crash. */
class WorkerClient<Api> {
  readonly #createWorker: () => Worker;
  readonly #initialize?: (api: Remote<Api>) => Promise<void>;
  readonly #pendingRejections = new Set<(error: Error) => void>();
  #worker?: Worker;
  #started?: Promise<{ api: Remote<Api> }>;

  constructor(createWorker: () => Worker, initialize?: (api: Remote<Api>) => Promise<void>) {
    this.#createWorker = createWorker;
    this.#initialize = initialize;
  }

  /** `call` passes its `options` on to the worker. A cancellation, an exception and a crash all become results. */
  run<T>(
    call: (api: Remote<Api>, options: TaskOptions) => Promise<Result<T>>,
    options: TaskOptions = {},
  ): Promise<Result<T>> {
    const reply = callRemote((remoteOptions) => this.call((api) => call(api, remoteOptions)), options);
    return catchCancellation(reply, options).catch(toJobError);
  }

  async call<T>(call: (api: Remote<Api>) => Promise<T>): Promise<T> {
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    this.#pendingRejections.add(reject);
    (this.#started ??= this.#start()).then(({ api }) => call(api)).then(resolve, reject);
    return promise.finally(() => this.#pendingRejections.delete(reject));
  }

  terminate(error: Error): void {
    this.#worker?.terminate();
    this.#started = undefined;
    for (const reject of this.#pendingRejections) reject(error);
  }

  async #start(): Promise<{ api: Remote<Api> }> {
    const worker = (this.#worker = this.#createWorker());
    worker.addEventListener('error', handleCrash);
    const api = wrap<Api>(worker);
    await this.#initialize?.(api);
    return { api };
  }
}

/** The export worker holds a port to the build worker and has builds queued in it, so the two restart together. */
function handleCrash(event: ErrorEvent): void {
  event.preventDefault();
  const error = new Error(event.message ?? 'The worker did not start.');
  for (const client of [buildWorker, exportWorker]) client.terminate(error);
}

export const buildWorker = new WorkerClient<BuildWorkerApi>(
  () => new Worker(new URL('./build.worker.ts', import.meta.url), { type: 'module' }),
);

export const exportWorker = new WorkerClient<ExportWorkerApi>(
  () => new Worker(new URL('./export.worker.ts', import.meta.url), { type: 'module' }),
  async (api) => {
    const port = await buildWorker.call((builds) => builds[createEndpoint]());
    await api.connectBuildWorker(transfer(port, [port]));
  },
);
