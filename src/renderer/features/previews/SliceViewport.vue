<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import { wrapCoordinate } from '#core/util/vec3';
import type { Field } from '#core/receiver/field';
import type { FieldRect } from '#views/flat/view';
import type { FieldSlice } from '#views/flat/slices';
import { useDocumentStore } from '../../stores/document/document';
import { useGpuStore } from '../../stores/previews/gpu';
import MarkOverlay from '../marks/MarkOverlay.vue';
import CellReadout from './CellReadout.vue';
import FlatCanvas from './FlatCanvas.vue';
import FallbackCanvas from './FallbackCanvas.vue';
import { renderSlicePng, type PreviewHandle } from './save-image';
import { useSliceCamera } from './slice-camera';

/** Shows a slice of `world` with zoom, pan and hover. With `marksLabel`, marks can be drawn on it. */
const props = defineProps<{
  slice: FieldSlice;
  world: Field;
  tiled: boolean;
  label: string;
  marksLabel?: string;
}>();
const document = useDocumentStore();
const graphics = useGpuStore();
const frame = useTemplateRef('frame');
const { rect, pointer, zoom, isDefaultView, resetView } = useSliceCamera(
  frame,
  () => props.slice,
  () => props.tiled,
);
const canvasProps = computed(() => ({
  field: props.slice.field,
  vocabulary: document.vocabulary,
  rect: rect.value,
  role: 'img',
  'aria-label': props.label,
}));
function createBoxStyle({ left, top, width, height }: Omit<FieldRect, 'repeats'>): Record<string, string> {
  return { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
}
const rectStyle = computed(() => createBoxStyle(rect.value));

const hoveredCell = computed(() => {
  if (!pointer.value) return null;
  const { left, top, width, repeats } = rect.value;
  const { field, getSourceIndex } = props.slice;
  const extents = [field.width, field.height];
  const cellSize = width / field.width;
  const cell = [pointer.value[0] - left, pointer.value[1] - top].map((offset) =>
    Math.floor(offset / cellSize),
  );
  if (cell.some((coordinate, axis) => !repeats[axis] && (coordinate < 0 || coordinate >= extents[axis])))
    return null;
  const [column, row] = cell;
  return {
    index: getSourceIndex(wrapCoordinate(column, field.width), wrapCoordinate(row, field.height)),
    style: createBoxStyle({
      left: left + column * cellSize,
      top: top + row * cellSize,
      width: cellSize,
      height: cellSize,
    }),
  };
});

defineExpose<PreviewHandle>({
  resetView,
  renderPng: () => renderSlicePng(canvasProps.value, frame.value?.getBoundingClientRect() ?? new DOMRect()),
});
</script>

<template>
  <div class="sheet">
    <div
      ref="frame"
      class="frame"
      v-bind="marksLabel ? { tabindex: -1 } : { role: 'application', tabindex: 0, 'aria-label': label }"
    >
      <FlatCanvas v-if="graphics.context" :graphics="graphics.context" v-bind="canvasProps" />
      <FallbackCanvas v-else-if="graphics.context === null" v-bind="canvasProps" />
      <div v-if="tiled" class="original" :style="rectStyle" />
      <MarkOverlay v-if="marksLabel" :label="marksLabel" :style="rectStyle" />
      <slot :rect-style="rectStyle" />
      <div v-if="hoveredCell" class="cell" :style="hoveredCell.style" />
    </div>
    <button v-if="!isDefaultView" class="zoom" title="Reset the view (Home)" @click="resetView">
      {{ Math.round(100 * zoom) }}%
    </button>
    <CellReadout :world="world" :index="hoveredCell?.index ?? null" />
  </div>
</template>

<style scoped>
.sheet,
.frame {
  position: absolute;
  inset: 0;
  overflow: clip;
  outline: none;
  touch-action: none;
}
.frame:is(:focus-visible, :has(:focus-visible))::after {
  position: absolute;
  inset: 0;
  border: 2px solid var(--accent);
  content: '';
  pointer-events: none;
}
.original,
.cell {
  position: absolute;
  pointer-events: none;
}
.original {
  outline: 1px dashed #14161a80;
}
.cell {
  box-shadow:
    0 0 0 1px #fff,
    0 0 0 2px #14161a;
}
.zoom {
  position: absolute;
  right: 8px;
  bottom: 8px;
  height: 24px;
  padding: 0 8px;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--raised);
  font-size: 11px;
}
</style>
