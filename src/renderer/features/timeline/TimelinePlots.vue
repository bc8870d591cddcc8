<script setup lang="ts">
import { computed } from 'vue';
import { computeComposition } from '#core/measure/drift';
import { formatGrainByte } from '#core/message/value-format';
import { pluralize } from '#core/util/strings';
import type { Timeline } from '#core/search/timeline';
import { useDocumentStore } from '../../stores/document/document';
import { createCompositionBands, FREEZING_Y, createGrainCurve, PLOT_HEIGHT } from './plot-data';
import TimelineScrubber from './TimelineScrubber.vue';

const { timeline, position } = defineProps<{ timeline: Timeline; position: number }>();
defineEmits<{ seek: [position: number]; toggle: [] }>();
const document = useDocumentStore();
const frame = computed(() => timeline.frames[position]);
const viewBox = computed(() => `0 0 ${timeline.sweeps} ${PLOT_HEIGHT}`);
const grain = computed(() => createGrainCurve(timeline));
const bands = computed(() => createCompositionBands(timeline));
</script>

<template>
  <div class="plots">
    <svg class="grain" :viewBox="viewBox" preserveAspectRatio="none" aria-hidden="true">
      <line x1="0" :x2="timeline.sweeps" :y1="FREEZING_Y" :y2="FREEZING_Y" />
      <polyline :points="grain" />
    </svg>
    <p class="grain-key">
      <span class="muted">Grain</span><b>{{ formatGrainByte(frame.level) }}</b>
      <small class="muted">Frozen above the dashes</small>
    </p>
    <svg class="composition" :viewBox="viewBox" preserveAspectRatio="none" aria-hidden="true">
      <polygon
        v-for="(band, material) in bands"
        :key="material"
        :points="band"
        :fill="document.vocabulary[material].colour"
      />
    </svg>
    <ul aria-label="Composition at this moment">
      <li v-for="(share, material) in computeComposition(frame.counts)" :key="material">
        <span class="clipped"
          ><i class="swatch" :style="{ background: document.vocabulary[material].colour }" />{{
            document.names[material]
          }}</span
        >
        <span class="muted">{{ share.toFixed(1) }}%</span>
      </li>
    </ul>
    <TimelineScrubber
      class="scrubber"
      :timeline="timeline"
      :position="position"
      @seek="$emit('seek', $event)"
      @keydown.space.prevent="$emit('toggle')"
    />
    <p class="axis muted">
      <span>0</span><span>{{ pluralize(timeline.sweeps, 'sweep') }}</span>
    </p>
  </div>
</template>

<style scoped>
.plots {
  display: grid;
  flex: 1;
  grid-template: 18px minmax(0, 2fr) minmax(0, 4fr) auto / minmax(0, 1fr) 122px;
  gap: 4px 12px;
  min-width: 0;
}
svg {
  width: 100%;
  height: 100%;
  background: var(--stage);
}
.grain {
  grid-area: 2 / 1;
  overflow: visible;
}
.grain * {
  fill: none;
  vector-effect: non-scaling-stroke;
}
line {
  stroke: var(--faint);
  stroke-dasharray: 3 4;
}
polyline {
  stroke: var(--orange);
  stroke-width: 1.5;
}
.grain-key {
  display: grid;
  grid-area: 2 / 2;
  align-content: center;
}
.composition {
  grid-area: 3 / 1;
}
ul {
  display: grid;
  grid-area: 3 / 2;
  grid-template-columns: minmax(0, 1fr);
  align-items: center;
  margin: 0;
  padding: 0;
}
li,
.axis {
  display: flex;
  justify-content: space-between;
  gap: 6px;
}
.scrubber {
  grid-area: 1 / 1 / 4;
}
.axis {
  grid-area: 4 / 1;
  font-size: 11px;
}
</style>
