// Runs one search or timeline recording at a time on the open world, and discards it when another world is opened.
import type { Remote } from 'comlink';
import { shallowRef, type ShallowRef, watch } from 'vue';
import { type Result, isCancelled } from '#core/input/result';
import type { Grid } from '#core/receiver/grid';
import type { TaskOptions } from '#core/util/task';
import type { BuildWorkerApi } from '../../workers/build.worker';
import { buildWorker } from '../../workers/clients';
import type { SearchRequest } from '../../workers/explore-tasks';
import { useDocumentStore } from '../document/document';
import { usePreviewsStore } from '../previews/previews';
import { type TaskState, useTask } from '../task';

type SearchCall<T> = (
  api: Remote<BuildWorkerApi>,
  request: SearchRequest,
  options: TaskOptions,
) => Promise<Result<T>>;

export interface SearchTask extends Pick<TaskState, 'progress' | 'cancel'> {
  readonly errorMessage: ShallowRef<string | null>;
  /** Null when the task failed, was cancelled or was superseded. */
  readonly run: <T>(grid: Result<Grid>, call: SearchCall<T>) => Promise<T | null>;
}

/** `onWorldReplaced` is called when another world has been opened. */
export function useSearchTask(onWorldReplaced: () => void): SearchTask {
  const document = useDocumentStore();
  const previews = usePreviewsStore();
  const task = useTask();
  const errorMessage = shallowRef<string | null>(null);

  async function run<T>(grid: Result<Grid>, call: SearchCall<T>): Promise<T | null> {
    errorMessage.value = null;
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const result = await task.run<T>(async (options) => {
      if (!grid.ok) return grid;
      const request = { bytes: document.bytes, grid: grid.value, engine: previews.engine, seed };
      return buildWorker.run((api, remoteOptions) => call(api, request, remoteOptions), options);
    });
    if (!result.ok && !isCancelled(result)) errorMessage.value = result.error.message;
    return result.ok ? result.value : null;
  }

  // Synchronous, so that it precedes the panels' own watchers, which may start a task on the new world.
  watch(
    () => document.openCount,
    () => {
      task.discard();
      errorMessage.value = null;
      onWorldReplaced();
    },
    { flush: 'sync' },
  );
  return { progress: task.progress, cancel: task.cancel, errorMessage, run };
}
