<script setup lang="ts">
import { Map as MapIcon, SlidersHorizontal } from '@lucide/vue';
import { computed, ref, useTemplateRef } from 'vue';
import { AXES, Z_AXIS } from '#core/util/vec3';
import { createTopViewSlice, createCrossSection } from '#views/flat/slices';
import { useDocumentStore } from '../../stores/document/document';
import { useGpuStore } from '../../stores/previews/gpu';
import { usePanesStore } from '../../stores/window/panes';
import { useViewportStore } from '../../stores/previews/viewport';
import IconButton from '../../ui/IconButton.vue';
import ToolBar from '../marks/ToolBar.vue';
import PlayButton from '../play/PlayButton.vue';
import BuildFrame from './BuildFrame.vue';
import ControlsPopover from './ControlsPopover.vue';
import { type PreviewHandle, useImageSaving } from './save-image';
import SliceViewport from './SliceViewport.vue';
import SliceMarks from './SliceMarks.vue';
import SolidControls from './SolidControls.vue';
import SolidViewport from './SolidViewport.vue';

const document = useDocumentStore();
const graphics = useGpuStore();
const panes = usePanesStore();
const viewing = useViewportStore();
const viewport = useTemplateRef<PreviewHandle>('viewport');
const { percent, save, stop } = useImageSaving();
const filling = computed(() => panes.maximized === 'Solid');
const isCrossSection = computed(() => viewing.mode === 'slice' && !viewing.isPlanView);

const slice = computed(() => {
  const { field, hiddenMaterials: hidden } = viewing;
  if (field && viewing.isPlanView) return createTopViewSlice(field, viewing.clipBox.high[Z_AXIS] - 1, hidden);
  return field && isCrossSection.value
    ? createCrossSection(field, viewing.sliceAxis, viewing.slice, hidden)
    : null;
});

const layerAxis = computed(() => (isCrossSection.value ? viewing.sliceAxis : Z_AXIS));
const maxLayer = computed(() => viewing.extents[layerAxis.value] - 1);
/** The cross-section's layer, or else the highest layer below the cut. */
const layer = computed({
  get: () => (isCrossSection.value ? viewing.slice : viewing.clipBox.high[Z_AXIS] - 1),
  set: (value) =>
    isCrossSection.value
      ? (viewing.slice = value)
      : viewing.setClipRange(Z_AXIS, Math.min(viewing.clipBox.low[Z_AXIS], value), value + 1),
});

/** Lists the cuts and hidden materials, whose controls may be closed. */
const hiddenSummary = computed(() => {
  const { clipBox: kept, extents, hiddenMaterials: hidden } = viewing;
  const isCut = AXES.some(
    (axis) => kept.low[axis] > 0 || (axis !== Z_AXIS && kept.high[axis] < extents[axis]),
  );
  const names = hidden.map((material) => document.names[material]).join(', ');
  return [isCut && !slice.value && 'Cut.', names && `Without ${names}.`].filter(Boolean).join(' ');
});

function saveView(): void {
  if (viewport.value)
    void save(`solid-${viewing.isPlanView ? 'plan' : viewing.mode}`, viewport.value.renderPng);
}

/** When the pane fills the window, the controls are on a card in its corner. */
const isCardVisible = ref(true);
const controls = computed(() => ({
  saving: percent.value !== null,
  onReset: () => viewport.value?.resetView(),
  onSave: saveView,
}));
</script>

<template>
  <BuildFrame title="Solid" shape="solid">
    <template #tools>
      <PlayButton />
      <IconButton
        label="Ground plan, to draw on"
        :icon="MapIcon"
        :aria-pressed="viewing.isPlanView"
        @click="viewing.isPlanView = !viewing.isPlanView"
      />
      <IconButton
        v-if="filling"
        label="View controls"
        :icon="SlidersHorizontal"
        :aria-pressed="isCardVisible"
        @click="isCardVisible = !isCardVisible"
      />
      <ControlsPopover v-else label="View controls"><SolidControls v-bind="controls" /></ControlsPopover>
    </template>
    <SliceViewport
      v-if="slice && viewing.field"
      ref="viewport"
      :slice="slice"
      :world="viewing.field"
      :tiled="viewing.tiled"
      :label="isCrossSection ? 'One layer of the solid world' : 'The solid world from above'"
      :marks-label="!isCrossSection || viewing.sliceAxis === Z_AXIS ? 'Marks on the ground plan' : undefined"
    >
      <template v-if="isCrossSection" #default="{ rectStyle }">
        <SliceMarks :slice="slice" :world="viewing.field" :style="rectStyle" />
      </template>
    </SliceViewport>
    <SolidViewport
      v-else-if="graphics.context && viewing.field"
      ref="viewport"
      :graphics="graphics.context"
      :field="viewing.field"
      :saving="percent !== null"
    />
    <SolidControls v-if="filling && isCardVisible" class="menu card" v-bind="controls" />
    <template #notes>
      <p v-if="viewing.isPlanView" class="muted">Ground plan</p>
      <p v-if="hiddenSummary" data-test="left-out">
        {{ hiddenSummary }} <button class="link" @click="viewing.resetVisibility">Show all</button>
      </p>
      <p v-if="percent !== null">
        Drawing the picture, {{ percent }}% <button class="link" @click="stop">Stop</button>
      </p>
    </template>
    <template #caption>
      <ToolBar v-if="filling && viewing.isPlanView" />
      <label class="cut">
        {{ isCrossSection ? 'Slice' : 'Cut' }}
        <input :key="maxLayer" v-model.number="layer" type="range" min="0" :max="maxLayer" />
      </label>
      <span class="height">{{ 'xyz'[layerAxis] }} {{ layer }}</span>
      <label title="Hides stray single cells in this view. Reports and exports are exact."
        ><input v-model="viewing.tidy" type="checkbox" />Tidy</label
      >
      <span v-if="filling && !slice" class="clipped hint">
        Drag to turn, Shift-drag to pan, scroll to zoom, double-click to reset. Click a mark to select it.
      </span>
    </template>
  </BuildFrame>
</template>

<style scoped>
label {
  display: flex;
  align-items: center;
  gap: 3px;
}
.cut {
  flex: 0 1 320px;
  min-width: 0;
}
.cut input {
  flex: 1;
  min-width: 0;
  height: 12px;
}
.height {
  min-width: 30px;
}
.menu.card {
  position: absolute;
  top: 8px;
  right: 8px;
  max-height: calc(100% - 16px);
  padding: 10px;
  overflow: auto;
}
.hint {
  margin-left: auto;
}
</style>
