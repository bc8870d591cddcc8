<script setup lang="ts">
import { computed } from 'vue';
import type { Field } from '#core/receiver/field';
import { getCellCoordinates } from '#core/receiver/grid';
import { useDocumentStore } from '../../stores/document/document';
import { usePreviewsStore } from '../../stores/previews/previews';
import { findOwningMark } from './solid-scene';

/** Describes the cell under the pointer, such as `x 3, y 40: ore, mark 2`. */
const { world, index } = defineProps<{ world: Field; index: number | null }>();
const document = useDocumentStore();
const previews = usePreviewsStore();
const text = computed(() => {
  const report = previews.getState(world.shape).preview?.report;
  if (index === null || !report) return null;
  const coordinates = getCellCoordinates(index, world).map(
    (coordinate, axis) => `${'xyz'[axis]} ${coordinate}`,
  );
  const owner = findOwningMark(world, report, index);
  const stageSuffix = owner && report.stages.length > 1 ? ` of stage ${owner.stage + 1}` : '';
  const markSuffix = owner ? `, mark ${owner.mark + 1}${stageSuffix}` : '';
  return `${coordinates.join(', ')}: ${document.names[world.cells[index]]}${markSuffix}`;
});
</script>

<template>
  <div class="readout" aria-live="polite">
    <p v-if="text && index !== null" data-test="pointed">
      <i class="swatch" :style="{ background: document.vocabulary[world.cells[index]].colour }" />{{ text }}
    </p>
  </div>
</template>

<style scoped>
.readout {
  position: absolute;
  inset: auto 8px 8px;
  pointer-events: none;
}
p {
  width: fit-content;
  padding: 3px 8px;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--raised);
  font-size: 11px;
  overflow-wrap: anywhere;
}
</style>
