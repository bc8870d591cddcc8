<script setup lang="ts">
import { Maximize2, Minimize2 } from '@lucide/vue';
import { onKeyStroke } from '@vueuse/core';
import { computed, onBeforeUnmount } from 'vue';
import { compareWorldBuilds } from '#batch/drift/comparisons';
import { DRIFT_FORMATS, createDriftFile, type DriftFormat, renderDriftSections } from '#batch/drift/files';
import type { BatchPlan } from '#batch/plan/plan';
import type { DriftMeasurements } from '#batch/drift/measure';
import { formatGrid, toGrid } from '#core/receiver/grid';
import { slugifyName } from '#core/util/slug';
import { useDriftStore } from '../../stores/batch/drift';
import { usePanesStore } from '../../stores/window/panes';
import { downloadFile } from '../../ui/files';
import IconButton from '../../ui/IconButton.vue';
import ReportMarkup from './ReportMarkup.vue';

const { plan, measurements } = defineProps<{ plan: BatchPlan; measurements: DriftMeasurements }>();
const drift = useDriftStore();
const panes = usePanesStore();
const comparedWorlds = computed(() => compareWorldBuilds(plan, measurements));
const sections = computed(() => [...renderDriftSections(comparedWorlds.value, measurements)]);
const isMaximized = computed(() => panes.maximized === 'Drift');

function restorePanes(): void {
  if (isMaximized.value) panes.maximized = null;
}
onKeyStroke('Escape', restorePanes);
onBeforeUnmount(restorePanes);

function downloadReport(format: DriftFormat): void {
  const { name, chunks } = createDriftFile(
    `${slugifyName(plan.recipe.worlds[0].name)}-drift.${format}`,
    format,
    plan,
    measurements,
  );
  downloadFile(name, [...chunks]);
}
</script>

<template>
  <Teleport to="main" :disabled="!isMaximized" defer>
    <section :class="{ maximized: isMaximized }" aria-label="Drift report">
      <header>
        <label v-for="{ comparison: { shape, sizes, referenceSize } } in comparedWorlds" :key="shape">
          {{ shape === 'flat' ? 'Flat' : 'Solid' }} reference
          <select
            class="input"
            :value="referenceSize"
            @change="drift.chooseReference(shape, Number(($event.target as HTMLSelectElement).value))"
          >
            <option v-for="{ size } in sizes" :key="size" :value="size">
              {{ formatGrid(toGrid({ shape, size })) }}
            </option>
          </select>
        </label>
        <span class="warning clipped">{{ drift.isStale ? 'Stale: not the bytes in the editor' : '' }}</span>
        <button v-for="format in DRIFT_FORMATS" :key="format" class="button" @click="downloadReport(format)">
          Save {{ format.toUpperCase() }}
        </button>
        <IconButton
          :label="isMaximized ? 'Back to all panes' : 'Fill the window with the report'"
          :icon="isMaximized ? Minimize2 : Maximize2"
          @click="panes.maximized = isMaximized ? null : 'Drift'"
        />
      </header>
      <ReportMarkup :sections />
    </section>
  </Teleport>
</template>

<style scoped>
header,
label {
  display: flex;
  align-items: center;
  gap: 6px;
  white-space: nowrap;
}
header {
  padding-top: 8px;
  border-top: 1px solid var(--line);
}
label {
  margin-right: 8px;
}
.warning {
  flex: 1;
}
.maximized {
  position: absolute;
  inset: 0;
  z-index: 10;
  padding: 0 16px 12px;
  overflow: auto;
  background: var(--panel);
}
.maximized header {
  border: 0;
}
</style>
