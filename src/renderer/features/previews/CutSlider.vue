<script setup lang="ts">
import { computed } from 'vue';
import type { Axis } from '#core/util/vec3';
import { useViewportStore } from '../../stores/previews/viewport';

/** The two cutting planes of an axis, as the first and the last visible layer. */
const { axis } = defineProps<{ axis: Axis }>();
const viewing = useViewportStore();
const axisName = computed(() => 'xyz'[axis]);
const maxLayer = computed(() => viewing.extents[axis] - 1);
const layers = computed(() => [viewing.clipBox.low[axis], viewing.clipBox.high[axis] - 1]);

/** One plane pushes the other, so that neither thumb becomes unreachable under the other. */
function moveCut(cutIndex: number, { target }: Event): void {
  const layer = (target as HTMLInputElement).valueAsNumber;
  const [first, last] = layers.value;
  viewing.setClipRange(
    axis,
    cutIndex === 0 ? layer : Math.min(first, layer),
    1 + (cutIndex === 0 ? Math.max(last, layer) : layer),
  );
}
</script>

<template>
  <span class="muted">Cut {{ axisName }}</span>
  <span
    :key="maxLayer"
    class="track"
    :style="{ '--first': layers[0] / maxLayer, '--last': layers[1] / maxLayer }"
  >
    <input
      v-for="(layer, cutIndex) in layers"
      :key="cutIndex"
      type="range"
      min="0"
      :max="maxLayer"
      :value="layer"
      :aria-label="`${cutIndex === 0 ? 'Least' : 'Greatest'} ${axisName} shown`"
      @input="moveCut(cutIndex, $event)"
    />
  </span>
  <span class="value">{{ layers.join('–') }}</span>
</template>

<style scoped>
.track {
  position: relative;
  height: 22px;
  background: linear-gradient(
      to right,
      var(--line) calc(100% * var(--first)),
      var(--accent) 0 calc(100% * var(--last)),
      var(--line) 0
    )
    center / calc(100% - 12px) 3px no-repeat;
}
input {
  position: absolute;
  inset: 0;
  width: 100%;
  margin: 0;
  outline: none;
  background: none;
  appearance: none;
  pointer-events: none;
}
input::-webkit-slider-thumb {
  width: 12px;
  height: 12px;
  border-radius: 50%;
  background: var(--accent);
  appearance: none;
  cursor: pointer;
  pointer-events: auto;
}
input:focus-visible::-webkit-slider-thumb {
  outline: 2px solid var(--accent);
  outline-offset: 2px;
}
.value {
  text-align: right;
}
</style>
