// The Receiver tab: the open world's build stopped at a checkpoint, a selected cell, and an external receiver's file.
import { defineStore } from 'pinia';
import { computed, onWatcherCleanup, reactive, shallowRef, watch } from 'vue';
import { prefixError, type Result, isCancelled } from '#core/input/result';
import type { BuildRequest } from '#core/receiver/build';
import { type Grid, validateGrid, isSameGrid, type Shape, toGrid } from '#core/receiver/grid';
import type { TraceDivergence } from '#core/receiver/diagnostics/divergence';
import {
  findCheckpoint,
  type Checkpoint,
  getCheckpointAt,
  SEEDING_CHECKPOINT,
} from '#core/receiver/diagnostics/checkpoints';
import { planBuild } from '#core/receiver/plan';
import { readFileBytes } from '../ui/files';
import { buildWorker } from '../workers/clients';
import type { CheckpointInspection, ExternalFile } from '../workers/receiver-tasks';
import { useDocumentStore } from './document/document';

export const RECEIVER_VIEWS = ['ours', 'theirs', 'difference'] as const;
export type ReceiverView = (typeof RECEIVER_VIEWS)[number];

/** Includes the request, since the document may have changed after it. */
interface DisplayedInspection extends CheckpointInspection, BuildRequest {
  readonly externalCells: Uint8Array | null;
}

/** Aborts when the current watcher reruns. */
function createWatcherSignal(): AbortSignal {
  const controller = new AbortController();
  onWatcherCleanup(() => controller.abort());
  return controller.signal;
}

export const useReceiverStore = defineStore('receiver', () => {
  const document = useDocumentStore();
  /** Nothing is built while the tab is hidden. */
  const isVisible = shallowRef(false);
  const shape = shallowRef<Shape>('flat');
  const sizes = reactive({ flat: 64, solid: 32 });
  const checkpointName = shallowRef('end');
  const cell = shallowRef<readonly number[] | null>(null);
  const view = shallowRef<ReceiverView>('ours');
  const externalFile = shallowRef<(ExternalFile & { readonly name: string }) | null>(null);
  const inspection = shallowRef<DisplayedInspection | null>(null);
  const divergence = shallowRef<TraceDivergence | null>(null);
  const errorMessage = shallowRef<string | null>(null);
  const pendingCount = shallowRef(0);

  const grid = computed((): Grid => toGrid({ shape: shape.value, size: sizes[shape.value] }));
  const buildRequest = computed(() =>
    isVisible.value && document.message ? { message: document.message, grid: grid.value } : null,
  );
  const plan = computed(() => (document.message ? planBuild(document.message, grid.value) : null));
  const lastCheckpointIndex = computed(() => plan.value?.lastCheckpoint ?? 0);
  const getCheckpoint = (index: number): Checkpoint =>
    plan.value ? getCheckpointAt(plan.value, index) : SEEDING_CHECKPOINT;
  /** Falls back to the last checkpoint, since an edit can remove the named one. */
  const checkpoint = computed(() => {
    const found = plan.value && findCheckpoint(plan.value, checkpointName.value);
    return found?.ok ? found.value : getCheckpoint(lastCheckpointIndex.value);
  });
  const externalField = computed(() =>
    externalFile.value && 'field' in externalFile.value ? externalFile.value : null,
  );

  function unwrapOrShowError<T>(result: Result<T>): T | null {
    errorMessage.value = result.ok ? null : result.error.message;
    return result.ok ? result.value : null;
  }

  async function trackPending<T>(result: T): Promise<Awaited<T>> {
    pendingCount.value++;
    return await Promise.resolve(result).finally(() => pendingCount.value--);
  }

  function selectCheckpoint(index: number): void {
    checkpointName.value = index >= lastCheckpointIndex.value ? 'end' : getCheckpoint(index).name;
  }

  function selectCheckpointByName(name: string): void {
    const found = plan.value && unwrapOrShowError(findCheckpoint(plan.value, name.trim()));
    if (found) selectCheckpoint(found.index);
  }

  function setSize(size: number): void {
    if (unwrapOrShowError(validateGrid(shape.value, size))) sizes[shape.value] = size;
  }

  async function readFile(file: File): Promise<Result<ExternalFile>> {
    const bytes = await readFileBytes(file);
    return bytes.ok ? buildWorker.run((api) => api.parseExternalFile(bytes.value, shape.value)) : bytes;
  }

  async function openExternalFile(file: File): Promise<void> {
    const parsed = unwrapOrShowError(prefixError(file.name, await trackPending(readFile(file))));
    if (!parsed) return;
    externalFile.value = { ...parsed, name: file.name };
    if (!('field' in parsed)) return;
    shape.value = parsed.field.shape;
    sizes[shape.value] = parsed.field.width;
    view.value = 'difference';
  }

  watch([buildRequest, checkpoint, externalField], async ([request, target, external]) => {
    if (!request) return;
    const signal = createWatcherSignal();
    const externalCells = external?.field.cells ?? null;
    const result = await trackPending(
      buildWorker.run((api, options) => api.inspectCheckpoint(request, target, externalCells, options), {
        signal,
      }),
    );
    if (isCancelled(result)) return;
    const inspected = unwrapOrShowError(result);
    if (!result.ok) inspection.value = null;
    if (!inspected) return;
    const previous = inspection.value;
    if (!previous || !isSameGrid(previous.grid, request.grid)) cell.value = null;
    if (externalCells !== previous?.externalCells || cell.value === null)
      cell.value = inspected.comparison?.first?.cell ?? cell.value;
    inspection.value = { ...inspected, ...request, externalCells };
  });

  watch([buildRequest, externalFile], async ([request, file]) => {
    divergence.value = null;
    if (!request || !file || !('trace' in file)) return;
    const signal = createWatcherSignal();
    const result = await trackPending(
      buildWorker.run((api, options) => api.findDivergence(request, file.trace, options), { signal }),
    );
    if (signal.aborted) return;
    const found = unwrapOrShowError(result);
    divergence.value = found;
    if (found?.parting) selectCheckpoint(found.parting.point.index);
  });

  return {
    isVisible,
    shape,
    grid,
    checkpoint,
    lastCheckpointIndex,
    cell,
    view,
    externalFile,
    externalField,
    inspection,
    divergence,
    errorMessage,
    selectCheckpoint,
    selectCheckpointByName,
    setSize,
    openExternalFile,
    isBusy: computed(() => pendingCount.value > 0),
  };
});
