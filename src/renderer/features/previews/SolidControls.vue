<script setup lang="ts">
import { computed } from 'vue';
import { AXES } from '#core/util/vec3';
import { useDocumentStore } from '../../stores/document/document';
import { useGpuStore } from '../../stores/previews/gpu';
import { useViewportStore } from '../../stores/previews/viewport';
import ChoiceStrip from '../explore/ChoiceStrip.vue';
import CutSlider from './CutSlider.vue';

const SLICE_LABELS = ['across x', 'across y', 'level'];
const SUN_SLIDERS = [
  { key: 'azimuth', label: 'Sun', title: 'Direction of the sun', min: -180, max: 180 },
  { key: 'elevation', label: 'Height', title: 'Height of the sun', min: 10, max: 85 },
] as const;

defineProps<{ saving: boolean }>();
defineEmits<{ reset: []; save: [] }>();
const document = useDocumentStore();
const graphics = useGpuStore();
const viewing = useViewportStore();
const isRayTraced = computed(() => !viewing.isPlanView && viewing.mode !== 'slice');
const isLit = computed(() => isRayTraced.value && viewing.mode === 'lit');
/** The ground plan overrides the store's `mode`. */
const mode = computed({
  get: () => (viewing.isPlanView ? 'plan' : viewing.mode),
  set: (value) => (value === 'plan' ? (viewing.isPlanView = true) : (viewing.mode = value)),
});
const projection = computed({
  get: () => (viewing.perspective ? 'perspective' : 'isometric'),
  set: (value) => (viewing.perspective = value === 'perspective'),
});
const slice = computed({
  get: () => SLICE_LABELS[viewing.sliceAxis],
  set: (value) => (viewing.sliceAxis = AXES[SLICE_LABELS.indexOf(value)]),
});

function toggleMaterial(material: number): void {
  const { hiddenMaterials: hidden } = viewing;
  viewing.hiddenMaterials = hidden.includes(material)
    ? hidden.filter((other) => other !== material)
    : [...hidden, material];
}
</script>

<template>
  <div class="controls">
    <ChoiceStrip
      v-model="mode"
      label="View"
      :choices="graphics.context ? ['lit', 'X-ray', 'slice', 'plan'] : ['slice', 'plan']"
    />
    <ChoiceStrip
      v-if="isRayTraced"
      v-model="projection"
      label="Camera"
      :choices="['perspective', 'isometric']"
    />
    <ChoiceStrip v-else-if="!viewing.isPlanView" v-model="slice" label="Direction" :choices="SLICE_LABELS" />
    <div v-if="isRayTraced" class="sliders">
      <CutSlider v-for="axis in AXES" :key="axis" :axis="axis" />
      <template v-for="{ key, label, title, min, max } in isLit ? SUN_SLIDERS : []" :key="key">
        <span class="muted">{{ label }}</span>
        <input
          v-model.number="viewing.sun[key]"
          type="range"
          step="5"
          v-bind="{ min, max, title }"
          :aria-label="title"
        />
        <span class="degrees">{{ viewing.sun[key] }}°</span>
      </template>
    </div>
    <div class="switches" role="group" aria-label="Materials shown">
      <label
        v-for="({ name, colour, opacity }, material) in document.vocabulary"
        :key="material"
        :title="opacity === 0 ? `${name} has no opacity, so it is never seen` : name"
      >
        <input
          type="checkbox"
          :checked="opacity > 0 && !viewing.hiddenMaterials.includes(material)"
          :disabled="opacity === 0"
          :style="{ accentColor: colour }"
          @change="toggleMaterial(material)"
        />
        <span class="clipped">{{ name }}</span>
      </label>
    </div>
    <div class="switches options">
      <label v-if="!viewing.isPlanView"
        ><input v-model="viewing.allMarks" type="checkbox" />Highlight marks</label
      >
      <label v-if="!isRayTraced"><input v-model="viewing.tiled" type="checkbox" />Tiled</label>
      <label v-if="isLit" title="Without it, a saved picture is clear around the world">
        <input v-model="viewing.backdrop" type="checkbox" />Backdrop
      </label>
    </div>
    <div class="actions">
      <button class="button" @click="$emit('reset')">Reset the view</button>
      <button class="button" :disabled="saving" @click="$emit('save')">Save as PNG</button>
    </div>
  </div>
</template>

<style scoped>
.controls {
  display: grid;
  grid-template-columns: 236px;
  gap: 8px;
  padding: 6px;
}
.controls > :deep(.strip) label {
  flex: 1 0 auto;
  text-align: center;
}
.sliders {
  display: grid;
  grid-template-columns: 38px minmax(0, 1fr) 52px;
  align-items: center;
  gap: 0 6px;
}
.sliders > input {
  height: 22px;
  margin: 0;
  background: linear-gradient(var(--line), var(--line)) center / calc(100% - 12px) 3px no-repeat;
  appearance: none;
}
.sliders > input::-webkit-slider-thumb {
  width: 12px;
  height: 12px;
  border-radius: 50%;
  background: var(--accent);
  appearance: none;
  cursor: pointer;
}
.degrees {
  text-align: right;
}
.switches {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  padding-top: 6px;
  border-top: 1px solid var(--line);
}
.options {
  grid-template-columns: 2fr 1fr;
}
label {
  display: flex;
  align-items: center;
  gap: 5px;
  height: 24px;
}
label input {
  flex: none;
  margin: 0;
}
.actions {
  display: flex;
  gap: 6px;
}
.button {
  flex: 1;
  justify-content: center;
}
</style>
