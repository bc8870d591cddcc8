// The engine host in a browser. Use it in a worker, because the CPU engine blocks the calling thread.
import { requestGpuContext } from '#gpu/context';
import type { KernelWorkerInit } from '../cpu/instance';
import type { EngineHost } from '../pool';

function spawnWorker(init: KernelWorkerInit): void {
  new Worker(new URL('./kernel.worker.ts', import.meta.url), { type: 'module' }).postMessage(init);
}

export function createBrowserHost(): EngineHost {
  return {
    threadCount: typeof SharedArrayBuffer === 'function' ? navigator.hardwareConcurrency : 1,
    spawnWorker,
    requestGpu: () => requestGpuContext(navigator.gpu),
  };
}
