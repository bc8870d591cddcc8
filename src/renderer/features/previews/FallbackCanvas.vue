<script setup lang="ts">
import { useElementSize } from '@vueuse/core';
import { computed, useTemplateRef, watchEffect } from 'vue';
import type { CellGrid } from '#core/receiver/field';
import type { Vocabulary } from '#core/vocabulary/vocabulary';
import { type FieldRect, scaleFieldRect } from '#views/flat/view';
import { usePixelSize } from './gpu-canvas';
import { drawFieldTile, createFieldTile } from './canvas-2d';

/** Replaces FlatCanvas when WebGPU is unavailable. */
const props = defineProps<{ field: CellGrid; vocabulary: Vocabulary; rect: FieldRect }>();
const canvas = useTemplateRef('canvas');
const { width } = useElementSize(canvas);
const size = usePixelSize(canvas, () => Infinity);
const tile = computed(() => createFieldTile(props.field, props.vocabulary));

watchEffect(() => {
  const context = size.value.width > 0 && canvas.value?.getContext('2d');
  if (!context) return;
  const scale = size.value.width / width.value;
  Object.assign(context.canvas, size.value);
  drawFieldTile(context, tile.value, scaleFieldRect(props.rect, scale));
});
</script>

<template>
  <canvas ref="canvas" />
</template>
