<script setup lang="ts">
import { useElementSize } from '@vueuse/core';
import { onScopeDispose, useTemplateRef, watch } from 'vue';
import type { CellGrid } from '#core/receiver/field';
import type { Vocabulary } from '#core/vocabulary/vocabulary';
import type { GpuContext } from '#gpu/context';
import { FlatView, type FieldRect, scaleFieldRect } from '#views/flat/view';
import { useFrameScheduler, usePixelSize } from './gpu-canvas';

/** `rect` is in CSS pixels. */
const props = defineProps<{
  graphics: GpuContext;
  field: CellGrid;
  vocabulary: Vocabulary;
  rect: FieldRect;
}>();
const canvas = useTemplateRef('canvas');
const view = new FlatView(props.graphics.device);
const { width } = useElementSize(canvas);
const size = usePixelSize(canvas, () => Infinity);
const redraw = useFrameScheduler(canvas, props.graphics.device, size, (target) =>
  view.draw(target, props.field, props.vocabulary, scaleFieldRect(props.rect, target.width / width.value)),
);
watch([size, () => props.field, () => props.vocabulary, () => props.rect], redraw);
onScopeDispose(() => view.dispose());
</script>

<template>
  <canvas ref="canvas" />
</template>
