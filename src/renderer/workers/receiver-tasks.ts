// The Receiver tab's work in the build worker: stopping a build at a checkpoint, and comparing another receiver's files.
import { createSuccess, type Result } from '#core/input/result';
import type { BuildRequest } from '#core/receiver/build';
import { checkCost } from '#core/receiver/cost';
import type { Shape } from '#core/receiver/grid';
import { compareField, type FieldComparison } from '#core/receiver/diagnostics/compare';
import { type BuildSnapshot, captureSnapshot } from '#core/receiver/diagnostics/explain';
import { findTraceDivergence, type TraceDivergence } from '#core/receiver/diagnostics/divergence';
import type { Checkpoint } from '#core/receiver/diagnostics/checkpoints';
import { parseExternalField, type ExternalField } from '#core/receiver/diagnostics/external-field';
import {
  MAX_TRACE_UPDATES,
  parseExternalTrace,
  type BuildContext,
  type ExternalTrace,
} from '#core/receiver/diagnostics/trace';
import type { TaskOptions } from '#core/util/task';
import type { BuildService } from '#engines/build-service';

export interface CheckpointInspection {
  readonly snapshot: BuildSnapshot;
  readonly comparison: FieldComparison | null;
}

export type ExternalFile = ExternalField | { readonly trace: ExternalTrace };

export interface ReceiverTasks {
  inspectCheckpoint(
    request: BuildRequest,
    checkpoint: Checkpoint,
    externalCells: Uint8Array | null,
    options: TaskOptions,
  ): Promise<Result<CheckpointInspection>>;
  findDivergence(
    request: BuildRequest,
    trace: ExternalTrace,
    options: TaskOptions,
  ): Promise<Result<TraceDivergence>>;
  /** `shape` disambiguates a field whose length is valid for both shapes. */
  parseExternalFile(bytes: Uint8Array, shape: Shape): Result<ExternalFile>;
}

/** A superseded task that has started may run this long. Otherwise a drag would show nothing until it ends. */
const GRACE_PERIOD_MS = 150;

/** Aborts when `signal` has aborted and the grace period is over. */
function delayAbort(signal: AbortSignal | undefined): AbortSignal {
  const controller = new AbortController();
  setTimeout(() => {
    if (signal?.aborted) controller.abort();
    signal?.addEventListener('abort', () => controller.abort());
  }, GRACE_PERIOD_MS);
  return controller.signal;
}

export function createReceiverTasks(service: BuildService): ReceiverTasks {
  async function runWithContext<T>(
    request: BuildRequest,
    options: TaskOptions,
    task: (context: BuildContext) => Promise<T>,
  ): Promise<Result<T>> {
    const cost = checkCost(request.message, request.grid, MAX_TRACE_UPDATES);
    if (!cost.ok) return cost;
    return service.run(
      { engine: 'cpu', cost: cost.value },
      (engine, { onProgress, signal }) =>
        task({ ...request, engine, onProgress, signal: delayAbort(signal) }),
      options,
    );
  }

  return {
    inspectCheckpoint: (request, checkpoint, externalCells, options) =>
      runWithContext(request, options, async (context) => {
        const snapshot = await captureSnapshot(context, checkpoint);
        return {
          snapshot,
          comparison: externalCells && (await compareField(context, snapshot, externalCells)),
        };
      }),

    findDivergence: (request, trace, options) =>
      runWithContext(request, options, (context) => findTraceDivergence(context, trace)),

    parseExternalFile(bytes, shape) {
      const field = parseExternalField(bytes, {});
      if (field.ok) return field;
      if (field.error.code === 'ambiguous-size') return parseExternalField(bytes, { shape });
      const trace = parseExternalTrace(bytes);
      return trace.ok ? createSuccess({ trace: trace.value }) : field;
    },
  };
}
