<script setup lang="ts">
import { useTemplateRef, watchEffect } from 'vue';
import { renderFieldImage, toRgbaPixels } from '#core/export/field-image';
import type { CellGrid } from '#core/receiver/field';
import type { Vocabulary } from '#core/vocabulary/vocabulary';

/** Renders a field as the image export does, without WebGPU. */
const props = defineProps<{ field: CellGrid; vocabulary: Vocabulary }>();
const canvas = useTemplateRef('canvas');

watchEffect(() => {
  if (!canvas.value) return;
  const image = renderFieldImage(props.field, props.vocabulary);
  canvas.value.width = image.width;
  canvas.value.height = image.height;
  canvas.value.getContext('2d')?.putImageData(new ImageData(toRgbaPixels(image), image.width), 0, 0);
});
</script>

<template>
  <canvas ref="canvas" />
</template>
