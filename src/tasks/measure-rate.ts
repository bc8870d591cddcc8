// Times the start of a long task, for estimates and for choosing an engine.
import type { TaskOptions } from '#core/util/task';

/**
 * The fraction of `task` that completes in a second, between its first report after `warmUpMs` and its first report
 * `sampleMs` later, where it is cancelled. A task that ends sooner is timed as a whole.
 */
export async function measureRate(
  task: (options: TaskOptions) => Promise<unknown>,
  warmUpMs: number,
  sampleMs: number,
): Promise<number> {
  const controller = new AbortController();
  const startTime = performance.now();
  let sampleStart: { time: number; fraction: number } | undefined;
  let rate: number | undefined;
  const onProgress = (fraction: number): void => {
    const time = performance.now();
    if (!sampleStart && time - startTime > warmUpMs) sampleStart = { time, fraction };
    if (!sampleStart || time - sampleStart.time < sampleMs) return;
    rate = (1000 * (fraction - sampleStart.fraction)) / (time - sampleStart.time);
    controller.abort();
  };
  await task({ signal: controller.signal, onProgress }).catch((error: unknown) => {
    if (!controller.signal.aborted) throw error;
  });
  return rate ?? 1000 / (performance.now() - startTime);
}
