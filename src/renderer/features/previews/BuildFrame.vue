<script setup lang="ts">
import { computed } from 'vue';
import { formatDuration } from '#core/util/duration';
import { formatGrid, isSameGrid, type Shape, toGrid } from '#core/receiver/grid';
import { useDocumentStore } from '../../stores/document/document';
import { usePreviewsStore } from '../../stores/previews/previews';
import PreviewFrame from './PreviewFrame.vue';
import SizePicker from './SizePicker.vue';

/** The frame of a flat or solid preview, with its size picker, build progress and notes. */
const { shape } = defineProps<{ title: string; shape: Shape }>();
const document = useDocumentStore();
const previews = usePreviewsStore();
const state = previews.getState(shape);
const requestedGrid = computed(() => toGrid({ shape, size: document.previewSizes[shape] }));
const draftField = computed(() =>
  state.preview && !isSameGrid(state.preview.field, requestedGrid.value) && document.message
    ? state.preview.field
    : null,
);
</script>

<template>
  <PreviewFrame :title="title" :stale="previews.isStale(shape)" :aria-busy="state.pendingGrid !== null">
    <template #beside-title><SizePicker :shape="shape" /></template>
    <template #tools><slot name="tools" /></template>
    <slot v-if="state.preview" :field="state.preview.field" />
    <template #notes>
      <slot name="notes" />
      <p v-if="draftField" data-test="stand-in">
        Shown at {{ formatGrid(draftField) }}.
        <template v-if="state.deferredSeconds !== null">
          {{ formatGrid(requestedGrid) }} takes about {{ formatDuration(state.deferredSeconds) }}.
          <button class="link" @click="previews.rebuild(shape, true)">Build it</button>
        </template>
        <template v-else-if="state.pendingGrid"
          >Building {{ formatGrid(state.pendingGrid) }}, {{ Math.floor(100 * state.progress) }}%</template
        >
      </p>
      <p v-if="state.errorMessage" class="danger">{{ state.errorMessage }}</p>
    </template>
    <template #progress>
      <div v-if="state.pendingGrid" class="progress" :style="{ width: `${100 * state.progress}%` }" />
    </template>
    <template #caption><slot name="caption" /></template>
  </PreviewFrame>
</template>

<style scoped>
.progress {
  position: absolute;
  top: 0;
  height: 2px;
  background: var(--accent);
}
</style>
