// The progress and the cancellation of one task at a time, as state for a panel.
import { shallowRef, type ShallowRef } from 'vue';
import { type Result, CANCELLED } from '#core/input/result';
import type { TaskOptions } from '#core/util/task';

export interface TaskState {
  /** From 0 to 1, or null unless a task is running. */
  readonly progress: ShallowRef<number | null>;
  /** Discards the task that is running, if any. */
  readonly run: <T>(start: (options: Required<TaskOptions>) => Promise<Result<T>>) => Promise<Result<T>>;
  /** The task still resolves, to what it has so far if it can. */
  readonly cancel: () => void;
  /** The task resolves to `CANCELLED`, and `progress` is null at once. */
  readonly discard: () => void;
}

/** Each step of a progress bar repaints the window. */
const PROGRESS_STEP_COUNT = 200;

export function useTask(): TaskState {
  const progress = shallowRef<number | null>(null);
  let current: AbortController | null = null;

  function discard(): void {
    current?.abort();
    current = null;
    progress.value = null;
  }

  async function run<T>(start: (options: Required<TaskOptions>) => Promise<Result<T>>): Promise<Result<T>> {
    current?.abort();
    const controller = (current = new AbortController());
    progress.value = 0;
    const onProgress = (fraction: number): void => {
      const rounded = Math.floor(PROGRESS_STEP_COUNT * fraction) / PROGRESS_STEP_COUNT;
      if (current === controller) progress.value = Math.max(progress.value ?? 0, rounded);
    };
    const result = await start({ signal: controller.signal, onProgress });
    if (current !== controller) return CANCELLED;
    discard();
    return result;
  }

  return { progress, run, discard, cancel: () => current?.abort() };
}
