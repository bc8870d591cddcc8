// One thread's instance of kernel/index.ts. Separate from kernel.ts so that worker bundles omit the binaries.
type KernelConstant =
  'BONDS' | 'LAYER_SCORES' | 'STAGED_CELLS' | 'STAGED_CLAMPS' | 'WEIGHTS' | 'MAX_PASSES' | 'MEMORY_BYTES';

export type KernelExports = Record<KernelConstant, { readonly value: number }> & {
  initKernel(): void;
  initField(width: number, depth: number, height: number, threadCount: number): void;
  initStage(seed: number): void;
  loadLayer(layer: number): void;
  unloadLayer(layer: number): void;
  getMaxSweepsPerPass(): number;
  writePass(index: number, firstEpoch: number, sweepCount: number, inverseTemperature: number): void;
  enqueuePasses(count: number): void;
  runNextPass(threadIndex: number): number;
  finishPasses(): number;
  /** Returns when the engine is disposed of. */
  runWorkerLoop(threadIndex: number): void;
  stopWorkers(): void;
};

export interface KernelParts {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
}

export interface KernelWorkerInit extends KernelParts {
  readonly threadIndex: number;
}

/** Starts a thread that calls `instantiateKernel(init).runWorkerLoop(init.threadIndex)`. */
export type SpawnWorker = (init: KernelWorkerInit) => void;

/** The Node host serializes this function's source for its workers, so it must not reference module scope. */
export function instantiateKernel({ module, memory }: KernelParts): KernelExports {
  return new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as KernelExports;
}
