<script setup lang="ts">
import { useTemplateRef, watchPostEffect } from 'vue';

/** A square RGBA image. The canvas is blank while `pixels` is null. */
const { pixels, side } = defineProps<{ pixels: Uint8ClampedArray<ArrayBuffer> | null; side: number }>();
const canvas = useTemplateRef('canvas');

watchPostEffect(() => {
  const context = canvas.value?.getContext('2d', { willReadFrequently: true });
  if (pixels) context?.putImageData(new ImageData(pixels, side), 0, 0);
  else context?.clearRect(0, 0, side, side);
});
</script>

<template>
  <canvas ref="canvas" :width="side" :height="side" aria-hidden="true" />
</template>

<style scoped>
canvas {
  display: block;
  width: 100%;
  border-radius: 4px;
  background: var(--stage);
}
</style>
