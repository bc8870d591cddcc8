<script setup lang="ts">
import { computed } from 'vue';
import type { Field } from '#core/receiver/field';
import { traceSliceBorder, type FieldSlice } from '#views/flat/slices';
import { useViewportStore } from '../../stores/previews/viewport';
import { useSelectedMarkNumber } from './solid-scene';

/** Outlines the cells of a slice that the highlighted marks hold. */
const { slice, world } = defineProps<{ slice: FieldSlice; world: Field }>();
const viewing = useViewportStore();
const selectedMark = useSelectedMarkNumber();
const allMarksPath = computed(() => {
  const { clamps } = world;
  return viewing.allMarks ? traceSliceBorder(slice, (index) => clamps[index] > 0) : '';
});
const selectedMarkPath = computed(() => {
  const { clamps } = world;
  const mark = selectedMark.value;
  return mark > 0 ? traceSliceBorder(slice, (index) => clamps[index] === mark) : '';
});
</script>

<template>
  <svg :viewBox="`0 0 ${slice.field.width} ${slice.field.height}`" aria-hidden="true">
    <path :d="allMarksPath" :stroke-width="selectedMarkPath ? 1 : 2" />
    <path :d="selectedMarkPath" stroke-width="2.5" />
  </svg>
</template>

<style scoped>
svg {
  position: absolute;
  overflow: visible;
  pointer-events: none;
}
path {
  /* As MARK_COLOUR in solid-scene.wgsl. */
  stroke: #ff45ad;
  stroke-linecap: square;
  vector-effect: non-scaling-stroke;
}
</style>
