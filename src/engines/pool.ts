// Opens engines on first use, and decides which one `auto` means.
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { BUILD_VECTORS, checkBuild } from '#core/receiver/conformance';
import type { Engine, EngineChoice } from '#core/receiver/engine';
import { referenceEngine } from '#core/receiver/reference';
import { type GpuContext, GpuProvider, type RequestGpuContext } from '#gpu/context';
import type { EngineSelector } from './build-service';
import { CpuEngine } from './cpu/engine';
import type { SpawnWorker } from './cpu/instance';
import { withFallback } from './fallback';
import { createGpuEngine } from './gpu/engine';
import { measureUpdateRate } from './update-rate';

export interface EngineHost {
  /** 1 where memory cannot be shared. */
  readonly threadCount: number;
  readonly spawnWorker: SpawnWorker;
  readonly requestGpu: RequestGpuContext;
  /** Tried when the GPU engine is requested by name and `requestGpu` finds no adapter. */
  readonly requestSoftwareGpu?: RequestGpuContext;
}

/** About half a second of one thread. Below it, opening and verifying a GPU costs more than it could save. */
const MIN_GPU_COST_PER_THREAD = 5e8;
/** These cover both shapes, widths that are not a multiple of a word, clamps, and signed bytes at their limits. */
const SELF_TEST_VECTORS = ['odd-marks 50²', 'odd-marks 18³', 'extremes 8²', 'extremes 8³'];

export class EnginePool implements EngineSelector<EngineChoice> {
  readonly #host: EngineHost;
  readonly #measureRate: (engine: Engine) => Promise<number>;
  readonly #gpu: GpuProvider;
  readonly #gpuOrSoftware: GpuProvider;
  /** By context, so that a new device is verified and timed again. */
  readonly #gpuEngines = new WeakMap<GpuContext, Promise<Result<Engine>>>();
  readonly #isGpuFaster = new WeakMap<GpuContext, Promise<boolean>>();
  #cpuEngine?: CpuEngine;

  constructor(host: EngineHost, measureRate = measureUpdateRate) {
    this.#host = host;
    this.#measureRate = measureRate;
    this.#gpu = new GpuProvider(host.requestGpu);
    this.#gpuOrSoftware = new GpuProvider(
      async () => (await this.#gpu.acquire()) ?? (await host.requestSoftwareGpu?.()) ?? null,
    );
  }

  async select(choice: EngineChoice, cost: number): Promise<Result<Engine>> {
    if (choice === 'reference') return createSuccess(referenceEngine);
    if (choice === 'gpu') return this.#openGpuEngine(this.#gpuOrSoftware);
    const mayUseGpu = choice === 'auto' && cost >= MIN_GPU_COST_PER_THREAD * this.#host.threadCount;
    return createSuccess(mayUseGpu ? await this.#selectFastest() : this.#openCpuEngine());
  }

  async dispose(): Promise<void> {
    this.#cpuEngine?.dispose();
    await Promise.all([this.#gpu.dispose(), this.#gpuOrSoftware.dispose()]);
  }

  #openCpuEngine(): Engine {
    return (this.#cpuEngine ??= new CpuEngine(this.#host.threadCount, this.#host.spawnWorker));
  }

  /** The engine moves to a new device when its own is lost. */
  async #openGpuEngine(provider: GpuProvider): Promise<Result<Engine>> {
    const context = await provider.acquire();
    if (!context) return createFailure('no-gpu', 'No WebGPU adapter is available.');
    const engine = await this.#gpuEngines.getOrInsertComputed(context, createVerifiedGpuEngine);
    if (!engine.ok) return engine;
    const recover = provider.createRecovery(context);
    return createSuccess(
      withFallback(engine.value, async (error) => {
        const replacement = await this.#gpuEngines.getOrInsertComputed(
          await recover(error),
          createVerifiedGpuEngine,
        );
        if (!replacement.ok) throw error;
        return replacement.value;
      }),
    );
  }

  /** An integrated GPU can be slower than a few fast cores, so the two are timed. */
  async #selectFastest(): Promise<Engine> {
    const cpuEngine = this.#openCpuEngine();
    const context = await this.#gpu.acquire();
    if (!context || context.software) return cpuEngine;
    const gpuEngine = await this.#openGpuEngine(this.#gpu);
    if (!gpuEngine.ok) return cpuEngine;
    const compareRates = async (): Promise<boolean> =>
      (await this.#measureRate(gpuEngine.value).catch(() => 0)) > (await this.#measureRate(cpuEngine));
    if (!(await this.#isGpuFaster.getOrInsertComputed(context, compareRates))) return cpuEngine;
    const engine = withFallback(gpuEngine.value, (error) => {
      if (engine.name === 'cpu') throw error;
      this.#isGpuFaster.set(context, Promise.resolve(false));
      return cpuEngine;
    });
    return engine;
  }
}

async function createVerifiedGpuEngine(context: GpuContext): Promise<Result<Engine>> {
  const createError = (reason: string): Result<Engine> =>
    createFailure('bad-gpu', `The adapter “${context.adapterName}” failed its self-test: ${reason}`);
  try {
    const engine = await createGpuEngine(context);
    for (const vector of BUILD_VECTORS.filter(({ name }) => SELF_TEST_VECTORS.includes(name))) {
      const { mismatches } = await checkBuild(vector, engine);
      if (mismatches.length > 0) return createError(`its result for the vector ${vector.name} is incorrect.`);
    }
    return createSuccess(engine);
  } catch (error) {
    return createError(String(error));
  }
}
