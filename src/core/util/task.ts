// The one way that long work reports progress and is cancelled.
export interface TaskOptions {
  /** When it aborts, the task rejects with its reason. */
  readonly signal?: AbortSignal;
  /** Receives the completed fraction, from 0 to 1. The task waits for a returned promise, which is how a host pauses it. */
  readonly onProgress?: (fraction: number) => unknown;
}

/** A task calls this many times a second. It is the only point at which the task pauses or is cancelled. */
export async function reportProgress({ signal, onProgress }: TaskOptions, fraction: number): Promise<void> {
  await onProgress?.(fraction);
  signal?.throwIfAborted();
}

/** Options for a subtask that covers the parent's progress from `start` to `end`. */
export function scaleProgress({ signal, onProgress }: TaskOptions, start: number, end: number): TaskOptions {
  return { signal, onProgress: (fraction) => onProgress?.(start + (end - start) * fraction) };
}

/** Options for part `index` of `count` equal subtasks. */
export function splitProgress(options: TaskOptions, index: number, count: number): TaskOptions {
  return scaleProgress(options, index / count, (index + 1) / count);
}
