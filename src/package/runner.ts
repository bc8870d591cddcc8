// Builds on the calling thread and its workers. It never uses the GPU, which the application may need.
import { createSuccess, type Result } from '#core/input/result';
import type { BuildRequest } from '#core/receiver/build';
import type { Engine } from '#core/receiver/engine';
import { type Shape, toResolution } from '#core/receiver/grid';
import { referenceEngine } from '#core/receiver/reference';
import type { Survival } from '#core/receiver/report';
import type { TaskOptions } from '#core/util/task';
import { BuildService, type EngineSelector } from '#engines/build-service';
import { CpuEngine } from '#engines/cpu/engine';
import type { SpawnWorker } from '#engines/cpu/instance';

export interface World {
  readonly shape: Shape;
  readonly size: number;
  /**
   * One material, 0–5, for each cell. Flat: at `x + size * y`, the top row first.
   * Solid: at `x + size * (y + size * z)`, where z is the height and 0 the floor. The caller may modify them.
   */
  readonly cells: Uint8Array<ArrayBuffer>;
  /** The SHA-256 of the cells as they were built, in hex. It is the same on every machine. */
  readonly fingerprint: string;
  /** The number of cells of each material. */
  readonly counts: readonly number[];
  /** The grain is past the mixing window, so the world depends on its budget. Most landscapes are frozen. */
  readonly frozen: boolean;
  /** The survival counts of each mark, in message order. */
  readonly marks: readonly Survival[];
  /** The engine, for display, such as "CPU, 8 threads". */
  readonly engine: string;
}

export interface PackageBuildRequest extends BuildRequest {
  readonly threads?: number;
}

export type Runner = (request: PackageBuildRequest, options: TaskOptions) => Promise<Result<World>>;

/** A page's policy forbids WebAssembly, or the browser lacks SIMD. Chromium and Firefox report both as a CompileError. */
function isWebAssemblyUnavailable(error: unknown): boolean {
  return (
    typeof WebAssembly === 'undefined' ||
    error instanceof WebAssembly.CompileError ||
    error instanceof EvalError
  );
}

/** A page's policy forbids workers, or Node's permission model does. */
export function isWorkerForbidden(error: unknown): boolean {
  if (error instanceof DOMException) return error.name === 'SecurityError';
  return error instanceof Error && 'code' in error && error.code === 'ERR_ACCESS_DENIED';
}

/** Any other error is a bug or exhausted memory, which a slower engine would only hide. */
function openEngine(threadCount: number, spawnWorker: SpawnWorker): Engine {
  try {
    return new CpuEngine(threadCount, spawnWorker);
  } catch (error) {
    if (threadCount > 1 && isWorkerForbidden(error)) return openEngine(1, spawnWorker);
    if (isWebAssemblyUnavailable(error)) return referenceEngine;
    throw error;
  }
}

/** Selects by thread count, and keeps the last engine, whose threads sleep between builds. */
function createEngineSelector(spawnWorker: SpawnWorker): EngineSelector<number> {
  let cached: { threadCount: number; engine: Engine } | undefined;
  const dispose = (): Promise<void> => {
    if (cached?.engine instanceof CpuEngine) cached.engine.dispose();
    cached = undefined;
    return Promise.resolve();
  };
  return {
    async select(threadCount) {
      if (cached?.threadCount !== threadCount) await dispose();
      cached ??= { threadCount, engine: openEngine(threadCount, spawnWorker) };
      return createSuccess(cached.engine);
    },
    dispose,
  };
}

export function createRunner(maxThreadCount = 1, spawnWorker: SpawnWorker = () => undefined): Runner {
  const service = new BuildService(createEngineSelector(spawnWorker));
  return async ({ message, grid, threads = maxThreadCount }, options) => {
    const result = await service.build({ message, grid, engine: Math.min(threads, maxThreadCount) }, options);
    if (!result.ok) return result;
    const { field, report, engineLabel } = result.value;
    const { fingerprint, counts, frozen, marks } = report;
    return createSuccess({
      ...toResolution(grid),
      cells: field.cells,
      fingerprint,
      counts,
      frozen,
      marks,
      engine: engineLabel,
    });
  };
}
