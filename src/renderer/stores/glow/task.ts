// One glow task at a time in the export worker. It pauses while a preview builds.
import { until } from '@vueuse/core';
import type { Remote } from 'comlink';
import { type Result, isCancelled } from '#core/input/result';
import type { TaskOptions } from '#core/util/task';
import { exportWorker } from '../../workers/clients';
import type { ExportWorkerApi } from '../../workers/export.worker';
import { usePreviewsStore } from '../previews/previews';
import { type TaskState, useTask } from '../task';
import { useToastsStore } from '../window/toasts';

type GlowCall<T> = (api: Remote<ExportWorkerApi>, options: TaskOptions) => Promise<Result<T>>;

export interface GlowTaskState extends Pick<TaskState, 'progress'> {
  /** Null if it was stopped or failed. A failure is shown. */
  readonly run: <T>(call: GlowCall<T>) => Promise<T | null>;
  readonly stop: () => void;
}

export function useGlowTask(): GlowTaskState {
  const previews = usePreviewsStore();
  const toasts = useToastsStore();
  const task = useTask();

  async function run<T>(call: GlowCall<T>): Promise<T | null> {
    const result = await task.run(({ signal, onProgress }) =>
      exportWorker.run(call, {
        signal,
        async onProgress(fraction) {
          onProgress(fraction);
          await until(() => previews.isBusy).toBe(false);
        },
      }),
    );
    if (!result.ok && !isCancelled(result)) toasts.showError(result.error.message);
    return result.ok ? result.value : null;
  }

  return { progress: task.progress, run, stop: task.discard };
}
