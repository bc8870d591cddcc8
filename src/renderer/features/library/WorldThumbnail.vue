<script setup lang="ts">
import { shallowRef, watch } from 'vue';
import type { CellGrid } from '#core/receiver/field';
import type { Vocabulary } from '#core/vocabulary/vocabulary';
import { getWorldThumbnail } from '../../stores/previews/thumbnails';
import FieldImage from '../../ui/FieldImage.vue';

const {
  message,
  vocabulary,
  size = 64,
} = defineProps<{ message: string | null; vocabulary: Vocabulary; size?: number }>();
const cells = shallowRef<CellGrid | null>(null);

watch(
  () => message,
  async (base64url, _, onCleanup) => {
    const controller = new AbortController();
    onCleanup(() => controller.abort());
    const thumbnail = base64url === null ? null : await getWorldThumbnail(base64url, size, controller.signal);
    if (!controller.signal.aborted) cells.value = thumbnail;
  },
  { immediate: true },
);
</script>

<template>
  <span class="thumbnail"><FieldImage v-if="cells" :field="cells" :vocabulary="vocabulary" /></span>
</template>

<style scoped>
.thumbnail {
  display: block;
  aspect-ratio: 1;
  overflow: hidden;
  border-radius: 4px;
  background: var(--stage);
}
canvas {
  display: block;
  width: 100%;
}
</style>
