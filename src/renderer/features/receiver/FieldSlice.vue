<script setup lang="ts">
import { computed, ref, useTemplateRef, watch, watchEffect } from 'vue';
import { toRgbaPixels } from '#core/export/field-image';
import { roundAndClamp } from '#core/util/round-and-clamp';
import type { CellGrid } from '#core/receiver/field';
import { getExtents } from '#core/receiver/grid';
import { useDocumentStore } from '../../stores/document/document';
import type { ReceiverView } from '../../stores/receiver';
import { renderSliceImage } from './slice-image';

const KEY_OFFSETS: Record<string, number[] | undefined> = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, -1, 0],
  ArrowDown: [0, 1, 0],
  PageUp: [0, 0, 1],
  PageDown: [0, 0, -1],
};

const { field, externalCells, view } = defineProps<{
  field: CellGrid;
  externalCells: Uint8Array | null;
  view: ReceiverView;
}>();
const cell = defineModel<readonly number[] | null>({ required: true });
const document = useDocumentStore();
const canvas = useTemplateRef('canvas');

const isSolid = computed(() => field.shape === 'solid');
const extents = computed(() => getExtents(field));
const sliceZ = ref(0);
watch(
  [() => field.height, isSolid, cell],
  () => (sliceZ.value = cell.value?.[2] ?? (isSolid.value ? field.height / 2 : 0)),
  { immediate: true },
);

watchEffect(() => {
  if (!canvas.value) return;
  const [width, height] = extents.value;
  const image = renderSliceImage(field, externalCells, view, sliceZ.value, document.vocabulary);
  canvas.value.width = width;
  canvas.value.height = height;
  canvas.value.getContext('2d')?.putImageData(new ImageData(toRgbaPixels(image), width), 0, 0);
});

const viewportStyle = computed(() => {
  const [width, height] = extents.value;
  const maxExtent = Math.max(width, height);
  return { width: `${(100 * width) / maxExtent}cqmin`, height: `${(100 * height) / maxExtent}cqmin` };
});

const cursorStyle = computed(() => {
  const [left, top] =
    cell.value?.map((coordinate, axis) => `${(100 * (coordinate + 0.5)) / extents.value[axis]}%`) ?? [];
  return { left, top, width: `${100 / field.width}%` };
});

function selectCell(coordinates: number[]): void {
  cell.value = extents.value.map((extent, axis) => roundAndClamp(coordinates[axis], 0, extent - 1));
}

function handleClick({ clientX, clientY, currentTarget }: MouseEvent): void {
  const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
  const x = Math.floor(((clientX - left) * extents.value[0]) / width);
  const y = Math.floor(((clientY - top) * extents.value[1]) / height);
  selectCell([x, y, sliceZ.value]);
}

function handleKeyDown(event: KeyboardEvent): void {
  const offset = KEY_OFFSETS[event.key];
  if (!offset) return;
  event.preventDefault();
  const centre = [extents.value[0] / 2, extents.value[1] / 2, sliceZ.value];
  selectCell(
    cell.value?.map((coordinate, axis) => coordinate + offset[axis] * (event.shiftKey ? 8 : 1)) ?? centre,
  );
}

function handleSliceInput({ target }: Event): void {
  sliceZ.value = (target as HTMLInputElement).valueAsNumber;
  if (cell.value) selectCell([cell.value[0], cell.value[1], sliceZ.value]);
}
</script>

<template>
  <div class="picture">
    <div class="room">
      <div
        class="square"
        :style="viewportStyle"
        role="application"
        tabindex="0"
        aria-label="The field. Click a cell, or use the arrow keys"
        @click="handleClick"
        @keydown="handleKeyDown"
      >
        <canvas ref="canvas" />
        <i v-if="cell" class="ring" :style="cursorStyle" />
      </div>
    </div>
    <label v-if="isSolid" class="muted">
      <input
        type="range"
        aria-label="Height of the slice"
        :max="field.height - 1"
        :value="sliceZ"
        @input="handleSliceInput"
      />
      <span>z {{ sliceZ }}</span>
    </label>
  </div>
</template>

<style scoped>
.picture {
  display: flex;
  flex-direction: column;
  gap: 4px;
}
.room {
  flex: 1;
  container-type: size;
}
.square {
  position: relative;
  margin: auto;
  background: var(--stage);
  cursor: crosshair;
}
.square:focus-visible {
  outline-offset: 1px;
}
canvas {
  display: block;
  width: 100%;
  height: 100%;
  image-rendering: pixelated;
}
.ring {
  position: absolute;
  min-width: 7px;
  aspect-ratio: 1;
  box-shadow:
    0 0 0 1px #fff,
    0 0 0 2px #000;
  translate: -50% -50%;
}
label {
  display: flex;
  align-items: center;
  gap: 6px;
}
label input {
  flex: 1;
  min-width: 0;
}
label span {
  width: 34px;
}
</style>
