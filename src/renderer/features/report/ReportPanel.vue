<script setup lang="ts">
import { computed } from 'vue';
import { SHAPES } from '#core/receiver/grid';
import { useDocumentStore } from '../../stores/document/document';
import { usePreviewsStore } from '../../stores/previews/previews';
import BuildReport from './BuildReport.vue';

const document = useDocumentStore();
const previews = usePreviewsStore();
const displayedPreviews = computed(() => SHAPES.flatMap((shape) => previews.getState(shape).preview ?? []));
</script>

<template>
  <p v-if="document.content.message === null" class="muted">A glow alone has no cells to report on.</p>
  <div v-else class="reports">
    <BuildReport
      v-for="preview in displayedPreviews"
      :key="preview.field.shape"
      :preview="preview"
      :stale="previews.isStale(preview.field.shape)"
      :class="{ behind: previews.isOutdated(preview.field.shape) }"
      :data-test="`report-${preview.field.shape}`"
    />
  </div>
</template>

<style scoped>
.reports {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(320px, 1fr));
  gap: 16px 28px;
}
/* Delayed, so that a quick rebuild does not flicker. */
.behind {
  opacity: 0.45;
  transition: opacity 0.1s 0.4s;
}
</style>
