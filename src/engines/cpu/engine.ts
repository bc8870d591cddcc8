// The CPU engine. The calling thread runs passes too, and worker threads join as they start.
// It blocks for one pass at a time, so a window runs it in a worker.
import { pluralize } from '#core/util/strings';
import { type Engine, type EngineField, HostField } from '#core/receiver/engine';
import type { Field } from '#core/receiver/field';
import { countGridCells, countLayerCells, type Grid } from '#core/receiver/grid';
import type { SweepStep } from '#core/receiver/plan';
import { getInverseTemperature, type UpdateRule } from '#core/receiver/rule';
import type { NumberedMark } from '#core/receiver/stamp';
import { reportProgress, type TaskOptions } from '#core/util/task';
import type { SpawnWorker } from './instance';
import { type Kernel, loadKernel } from './kernel';

/** Equals MAX_THREADS in kernel/memory.ts, which sizes the scratch space. */
const MAX_THREADS = 64;
/** A pass cannot be interrupted, so this bounds the cancellation latency: 30 to 50 ms. */
const MAX_UPDATES_PER_PASS = 2 ** 25;

/** Consecutive sweeps at one level; see kernel/passes.ts. */
interface Pass {
  /** Counted from the start of the step. */
  readonly firstSweep: number;
  readonly sweepCount: number;
}

/** The kernel's memory holds one field. A field that needs it evicts the resident one, even in the middle of a step. */
interface SharedKernel extends Kernel {
  readonly threadCount: number;
  resident: CpuField | null;
}

export class CpuEngine implements Engine {
  readonly name = 'cpu';
  readonly label: string;
  readonly #kernel: SharedKernel;

  /** With one thread it needs no shared memory. */
  constructor(requestedThreadCount: number, spawnWorker: SpawnWorker) {
    const threadCount = Math.min(requestedThreadCount, MAX_THREADS);
    this.label = `CPU, ${pluralize(threadCount, 'thread')}`;
    this.#kernel = { ...loadKernel(threadCount > 1), threadCount, resident: null };
    const { module, memory } = this.#kernel;
    for (let threadIndex = 1; threadIndex < threadCount; threadIndex++)
      spawnWorker({ module, memory, threadIndex });
  }

  createField(grid: Grid): EngineField {
    return new CpuField(grid, this.#kernel);
  }

  dispose(): void {
    this.#kernel.resident?.evict();
    this.#kernel.exports.stopWorkers();
  }
}

class CpuField extends HostField {
  readonly #kernel: SharedKernel;
  #loadedRule: UpdateRule | null = null;
  #isHostStale = false;
  /** Worker threads may be running passes. */
  #hasQueuedPasses = false;
  /** In the current step. */
  #completedPassCount = 0;

  constructor(grid: Grid, kernel: SharedKernel) {
    super(grid);
    this.#kernel = kernel;
  }

  override readCells(): Promise<Field> {
    this.#copyToHost();
    return super.readCells();
  }

  override writeCells(field: Field): Promise<void> {
    this.evict();
    return super.writeCells(field);
  }

  /** Moves the cells to host memory and frees the kernel. */
  evict(): void {
    this.#copyToHost();
    this.#releaseKernel();
  }

  override [Symbol.dispose](): void {
    this.#releaseKernel();
    this.#isHostStale = false;
  }

  protected override stamp(marks: readonly NumberedMark[], surface?: Uint16Array): Promise<void> | void {
    this.evict();
    return super.stamp(marks, surface);
  }

  protected async sweep(step: SweepStep, options: TaskOptions): Promise<void> {
    const { exports, threadCount } = this.#kernel;
    this.#acquireKernel(step);
    const passes = planPasses(step.levels, this.host, threadCount, exports.getMaxSweepsPerPass());
    this.#completedPassCount = 0;
    while (this.#completedPassCount < passes.length) {
      const queued = passes.slice(
        this.#completedPassCount,
        this.#completedPassCount + exports.MAX_PASSES.value,
      );
      this.#queuePasses(step, queued);
      try {
        // An eviction during the await drains the queue.
        for (let index; this.#hasQueuedPasses && (index = exports.runNextPass(0)) >= 0;)
          await reportProgress(
            options,
            (queued[index].firstSweep + queued[index].sweepCount) / step.levels.length,
          );
      } finally {
        this.#drainPasses();
      }
    }
  }

  #queuePasses(step: SweepStep, passes: readonly Pass[]): void {
    const { exports } = this.#kernel;
    this.#acquireKernel(step);
    passes.forEach(({ firstSweep, sweepCount }, index) => {
      exports.writePass(
        index,
        step.epoch + firstSweep,
        sweepCount,
        getInverseTemperature(step.levels[firstSweep]),
      );
    });
    exports.enqueuePasses(passes.length);
    this.#hasQueuedPasses = true;
    this.#isHostStale = true;
  }

  #drainPasses(): void {
    if (this.#hasQueuedPasses) this.#completedPassCount += this.#kernel.exports.finishPasses();
    this.#hasQueuedPasses = false;
  }

  #acquireKernel({ seed, rule }: SweepStep): void {
    const { exports, memory, resident } = this.#kernel;
    if (resident !== this) {
      resident?.evict();
      this.#copyToKernel();
      this.#kernel.resident = this;
    }
    if (this.#loadedRule === rule) return;
    new Int32Array(memory.buffer, exports.BONDS.value).set(rule.bonds);
    new Int32Array(memory.buffer, exports.LAYER_SCORES.value).set(rule.layerScores);
    exports.initStage(seed);
    this.#loadedRule = rule;
  }

  #releaseKernel(): void {
    this.#drainPasses();
    if (this.#kernel.resident === this) this.#kernel.resident = null;
    this.#loadedRule = null;
  }

  #copyToKernel(): void {
    const { exports, memory, threadCount } = this.#kernel;
    const { width, depth, height, cells, clamps } = this.host;
    const area = countLayerCells(this.host);
    const stagedCells = new Uint8Array(memory.buffer, exports.STAGED_CELLS.value, area);
    const stagedClamps = new Uint16Array(memory.buffer, exports.STAGED_CLAMPS.value, area);
    exports.initField(width, depth, height, threadCount);
    for (let layer = 0; layer < height; layer++) {
      stagedCells.set(cells.subarray(layer * area, (layer + 1) * area));
      stagedClamps.set(clamps.subarray(layer * area, (layer + 1) * area));
      exports.loadLayer(layer);
    }
  }

  #copyToHost(): void {
    if (!this.#isHostStale) return;
    this.#drainPasses();
    const { exports, memory } = this.#kernel;
    const area = countLayerCells(this.host);
    const stagedCells = new Uint8Array(memory.buffer, exports.STAGED_CELLS.value, area);
    for (let layer = 0; layer < this.host.height; layer++) {
      exports.unloadLayer(layer);
      this.host.cells.set(stagedCells, layer * area);
    }
    this.#isHostStale = false;
  }
}

/** Splits `levels` into runs of one level, each of at most `kernelLimit` sweeps. */
function planPasses(levels: Uint8Array, grid: Grid, threadCount: number, kernelLimit: number): Pass[] {
  // A pass spans two layers per sweep, and the passes of all threads must fit in the field at once.
  const heightLimit = Math.floor(grid.height / (4 * threadCount));
  const latencyLimit = Math.floor(MAX_UPDATES_PER_PASS / countGridCells(grid));
  const maxSweepCount = Math.max(1, Math.min(kernelLimit, heightLimit, latencyLimit));
  const passes: Pass[] = [];
  for (let firstSweep = 0; firstSweep < levels.length;) {
    let sweepCount = 1;
    while (sweepCount < maxSweepCount && levels[firstSweep + sweepCount] === levels[firstSweep]) sweepCount++;
    passes.push({ firstSweep, sweepCount });
    firstSweep += sweepCount;
  }
  return passes;
}
