import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import { type Grid, isSameGrid, type Shape, toGrid } from '#core/receiver/grid';
import { findSearchGrid } from '#core/search/cost';
import { MAX_TIMELINE_WORK, type Timeline } from '#core/search/timeline';
import { useDocumentStore } from '../document/document';
import { isOpenWorld } from './explore';
import { useSearchTask } from './search-task';

interface Recording extends Timeline {
  readonly bytes: Uint8Array;
  readonly requestedGrid: Grid;
}

export const useTimelineStore = defineStore('timeline', () => {
  const document = useDocumentStore();
  const shape = shallowRef<Shape>('flat');
  const recording = shallowRef<Recording | null>(null);
  /** The index of the displayed frame. */
  const frameIndex = shallowRef(0);
  const { run, ...search } = useSearchTask(() => (recording.value = null));

  const previewGrid = computed((): Grid =>
    toGrid({
      shape: shape.value,
      size: document.content.previewSizes[shape.value],
    }),
  );
  const lastFrameIndex = computed(() => (recording.value?.frames.length ?? 1) - 1);
  const isUpToDate = computed(() => {
    if (!recording.value || !document.message) return false;
    return isSameGrid(recording.value.requestedGrid, previewGrid.value) && isOpenWorld(recording.value.bytes);
  });

  async function recordTimeline(): Promise<void> {
    const { message, bytes } = document;
    if (!message || isUpToDate.value) return search.cancel();
    const grid = previewGrid.value;
    const timeline = await run(findSearchGrid(message, grid, MAX_TIMELINE_WORK), (api, request, options) =>
      api.recordTimeline(request, options),
    );
    if (!timeline) return;
    // Preserves the relative position, so that the user sees an edit's effect at the same point of the build.
    const fraction = recording.value ? frameIndex.value / lastFrameIndex.value : 1;
    recording.value = { ...timeline, bytes, requestedGrid: grid };
    frameIndex.value = Math.round(fraction * lastFrameIndex.value);
  }

  return {
    ...search,
    shape,
    previewGrid,
    recording,
    frameIndex,
    lastFrameIndex,
    isUpToDate,
    recordTimeline,
  };
});
