// Shares one thread between long tasks. A task runs until it reports progress, where a more urgent one preempts it.
import type { TaskOptions } from '#core/util/task';

/** Most urgent first. A slow preview already shows a draft, so it waits for what the user has just asked for. */
const PRIORITIES = ['preview', 'interactive', 'slow preview', 'batch'] as const;
export type Priority = (typeof PRIORITIES)[number];

const YIELD_INTERVAL_MS = 10;
/** Each report repaints a window. At 100 per second, that took 20% of two cores from the build. */
const REPORT_INTERVAL_MS = 200;

export interface QueuedTaskOptions
  extends Required<Pick<TaskOptions, 'onProgress'>>, Pick<TaskOptions, 'signal'> {
  /** A clock that stops while the task is preempted. */
  readonly getActiveMs: () => number;
}

interface QueueEntry {
  readonly rank: number;
  resume?: () => void;
}

/** A message's round trip lets pending events run, and unlike a timer it is never clamped or throttled. */
function yieldToEventLoop(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Options for a task that never leaves its thread: they let events run, and pass on five reports a second. */
export function throttleProgress({
  signal,
  onProgress,
}: TaskOptions): Omit<QueuedTaskOptions, 'getActiveMs'> {
  let yieldTime = performance.now();
  let reportTime = yieldTime;
  return {
    signal,
    async onProgress(fraction) {
      if (performance.now() - yieldTime < YIELD_INTERVAL_MS) return;
      if (yieldTime - reportTime >= REPORT_INTERVAL_MS) {
        reportTime = yieldTime;
        // Not awaited: the listener may be on a busy thread.
        void onProgress?.(fraction);
      }
      await yieldToEventLoop();
      yieldTime = performance.now();
    },
  };
}

export class TaskQueue {
  /** The first is the one that may run. */
  readonly #entries: QueueEntry[] = [];

  /** Tasks of one priority run in the order of the calls. */
  async run<T>(
    priority: Priority,
    task: (options: QueuedTaskOptions) => Promise<T>,
    options: TaskOptions = {},
  ): Promise<T> {
    const { signal } = options;
    const entry: QueueEntry = { rank: PRIORITIES.indexOf(priority) };
    const throttled = throttleProgress(options);
    let pausedMs = 0;
    const waitUntilFirst = async (): Promise<void> => {
      const pauseTime = performance.now();
      while (this.#entries[0] !== entry && !signal?.aborted)
        await new Promise<void>((resolve) => (entry.resume = resolve));
      pausedMs += performance.now() - pauseTime;
    };
    const onAbort = (): void => entry.resume?.();

    this.#entries.splice(this.#entries.findLastIndex(({ rank }) => rank <= entry.rank) + 1, 0, entry);
    signal?.addEventListener('abort', onAbort);
    try {
      await waitUntilFirst();
      signal?.throwIfAborted();
      return await task({
        signal,
        async onProgress(fraction) {
          await throttled.onProgress(fraction);
          await waitUntilFirst();
        },
        getActiveMs: () => performance.now() - pausedMs,
      });
    } finally {
      signal?.removeEventListener('abort', onAbort);
      this.#entries.splice(this.#entries.indexOf(entry), 1);
      this.#entries[0]?.resume?.();
    }
  }
}
