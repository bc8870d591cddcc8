// Starts the CPU engine's worker threads in Node. Separate from node.ts so that the package's bundle does not reference
// the native WebGPU module.
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { type KernelWorkerInit, instantiateKernel } from '../cpu/instance';

export const CORE_COUNT = availableParallelism();

const WORKER_SCRIPT = `import('node:worker_threads').then(({ workerData: init }) =>
  (${instantiateKernel.toString()})(init).runWorkerLoop(init.threadIndex))`;

export function spawnWorker(init: KernelWorkerInit): void {
  new Worker(WORKER_SCRIPT, { eval: true, workerData: init }).unref();
}
