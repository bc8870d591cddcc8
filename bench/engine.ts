// Loads the engines in process, for measurements that the command line does not expose.
import { fileURLToPath } from 'node:url';
import { runnerImport } from 'vite';
import type { Result } from '../src/core/input/result';
import type { Engine } from '../src/core/receiver/engine';
import type * as Cpu from '../src/engines/cpu/engine';
import type { GpuContext } from '../src/gpu/context';
import { createNodeHost, requestGpuOrSoftware } from '../src/engines/hosts/node';

export function unwrapResult<T>(result: Result<T>): T {
  if (!result.ok) throw new Error(result.error.message);
  return result.value;
}

/** Only Vite can import the kernel and the shaders. `path` is relative to the project root. */
export async function importWithVite<T>(path: string): Promise<T> {
  const file = fileURLToPath(new URL(`../${path}`, import.meta.url));
  return (await runnerImport<T>(file, { assetsInclude: ['**/*.wasm'] })).module;
}

export async function createCpuEngine(threads?: number): Promise<Engine> {
  const host = createNodeHost(threads);
  return new (await importWithVite<typeof Cpu>('src/engines/cpu/engine.ts')).CpuEngine(
    host.threadCount,
    host.spawnWorker,
  );
}

/** A GPU, or else a software adapter, that reports completed work without polling delay. */
export async function requestBenchmarkGpu(): Promise<GpuContext> {
  // Vite's runner retains no module, so Dawn would be garbage-collected with the host module.
  process.once('exit', () => requestGpuOrSoftware);
  const context = await requestGpuOrSoftware();
  if (!context) throw new Error('This benchmark requires a WebGPU adapter, and Node found none.');
  // The host's override sleeps according to the previous submission's duration, which distorts alternating timings.
  Reflect.deleteProperty(context.device.queue, 'onSubmittedWorkDone');
  return context;
}
