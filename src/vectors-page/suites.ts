// Runs the conformance vectors on this browser's CPU and GPU engines.
import {
  type BuildVector,
  checkBuild,
  checkLanguage,
  type ConformanceResult,
} from '#core/receiver/conformance';
import type { Engine } from '#core/receiver/engine';
import { CpuEngine } from '#engines/cpu/engine';
import { createGpuEngine } from '#engines/gpu/engine';
import { requestGpuContext } from '#gpu/context';
import { throttleProgress } from '#tasks/queue';

export interface ConformanceSuite {
  label: string;
  readonly total: number;
  readonly results: ConformanceResult[];
  elapsedMs: number;
  /** Set if the engine is unavailable, which is not a failure. */
  skipReason?: string;
  /** The message of the exception that ended the suite. */
  error?: string;
}

const NO_WEBGPU = 'This browser has no WebGPU, or offers it only to a page from disk or from https.';
const NO_ADAPTER = 'This browser offers no WebGPU adapter.';

const createSuite = (label: string, total: number): ConformanceSuite => ({
  label,
  total,
  results: [],
  elapsedMs: 0,
});

export const listFailures = ({ results }: ConformanceSuite): ConformanceResult[] =>
  results.filter(({ mismatches }) => mismatches.length > 0);

export class ConformanceRun {
  readonly language: ConformanceSuite;
  readonly cpu: ConformanceSuite;
  readonly gpu: ConformanceSuite;
  isRunning = true;
  readonly #abortController = new AbortController();
  readonly #onChange: () => void;

  constructor(
    readonly vectors: readonly BuildVector[],
    onChange: () => void,
  ) {
    const startTime = performance.now();
    const results = checkLanguage();
    this.language = {
      label: 'Draws and refusals',
      total: results.length,
      results,
      elapsedMs: performance.now() - startTime,
    };
    this.cpu = createSuite('CPU', vectors.length);
    this.gpu = createSuite('GPU', vectors.length);
    this.#onChange = onChange;
  }

  get suites(): ConformanceSuite[] {
    return [this.language, this.cpu, this.gpu];
  }

  stop(): void {
    this.#abortController.abort();
  }

  async start(): Promise<void> {
    // A page opened from disk has no shared memory, so the engine is single-threaded.
    await this.#runSuite(this.cpu, () => this.#checkVectors(this.cpu, new CpuEngine(1, () => undefined)));
    await this.#runSuite(this.gpu, () => this.#checkGpu());
    this.isRunning = false;
    this.#onChange();
  }

  async #runSuite(suite: ConformanceSuite, task: () => Promise<void>): Promise<void> {
    try {
      if (!this.#abortController.signal.aborted) await task();
    } catch (error) {
      if (!this.#abortController.signal.aborted)
        suite.error = error instanceof Error ? error.message : String(error);
    }
  }

  /** Bypasses the pool, whose self-test would reject a faulty adapter before its results are shown. */
  async #checkGpu(): Promise<void> {
    const context = await requestGpuContext(navigator.gpu);
    if (!context) return void (this.gpu.skipReason = navigator.gpu ? NO_ADAPTER : NO_WEBGPU);
    this.gpu.label = `GPU, ${context.adapterName}`;
    try {
      await this.#checkVectors(this.gpu, await createGpuEngine(context));
    } finally {
      context.device.destroy();
    }
  }

  async #checkVectors(suite: ConformanceSuite, engine: Engine): Promise<void> {
    suite.label = engine.label;
    const options = throttleProgress({ signal: this.#abortController.signal });
    const startTime = performance.now();
    for (const vector of this.vectors) {
      this.#onChange();
      suite.results.push(await checkBuild(vector, engine, options));
      suite.elapsedMs = performance.now() - startTime;
    }
  }
}
