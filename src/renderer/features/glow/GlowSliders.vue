<script setup lang="ts">
import { computed, ref } from 'vue';
import { getSwingPeriod } from '#core/glow/camera';
import { type GlowSlider, GLOW_SLIDER_GROUPS } from '#core/glow/sliders';
import type { GlowParameters } from '#core/glow/glow-parameters';
import { withAutomaticExposure } from '#core/glow/reference';
import { useGlowStore } from '../../stores/glow/glow';
import SliderRow from '../../ui/SliderRow.vue';
import AnimateButton from './AnimateButton.vue';

const COLUMNS = [['Space'], ['Camera'], ['Colour', 'Motion']] as const;

const { knobs } = defineProps<{ knobs: GlowParameters }>();
const glow = useGlowStore();
const hoveredSlider = ref<GlowSlider | null>(null);
const period = computed(() => getSwingPeriod(knobs));

function setSliderValue(slider: GlowSlider, value: number): void {
  glow.updateKnobs((current) => slider.withValue(current, value), `glow ${slider.label}`);
}
</script>

<template>
  <div class="columns" @pointerleave="hoveredSlider = null">
    <div v-for="groups in COLUMNS" :key="groups[0]">
      <div v-for="group in groups" :key="group" role="group" :aria-label="group">
        <h3 class="muted">
          {{ group }}
          <template v-if="group === 'Colour'">
            <label title="Subtracts the light from white" data-undoes-document>
              <input type="checkbox" :checked="knobs.inverted" @change="glow.invert()" />Ink on paper
            </label>
            <button
              class="link"
              title="Set the exposure from the picture"
              @click="glow.updateKnobs((current) => withAutomaticExposure(current, glow.time))"
            >
              Expose
            </button>
          </template>
        </h3>
        <SliderRow
          v-for="slider in GLOW_SLIDER_GROUPS[group]"
          :key="slider.label"
          :label="slider.label"
          :value="slider.getValue(knobs)"
          :min="slider.min"
          :max="slider.max"
          :step="slider.step"
          :hint="slider.help"
          @slide="setSliderValue(slider, $event)"
          @type="setSliderValue(slider, $event)"
          @step="setSliderValue(slider, Number((slider.getValue(knobs) + $event * slider.step).toFixed(6)))"
          @pointerenter="hoveredSlider = slider"
          @focusin="hoveredSlider = slider"
          >{{ slider.label }}</SliderRow
        >
      </div>
    </div>
  </div>
  <div class="bar time">
    <AnimateButton />
    <SliderRow
      label="Time"
      hint="In seconds. The slider covers one loop."
      :value="Number(glow.time.toFixed(2))"
      :min="0"
      :max="period ?? 1"
      :step="0.01"
      :disabled="period === null"
      @slide="glow.stopAt($event)"
      @type="glow.stopAt($event)"
      @step="glow.stopAt(glow.time + $event / 10)"
      >Time</SliderRow
    >
  </div>
  <p class="muted help">
    <template v-if="hoveredSlider"
      ><b>{{ hoveredSlider.label }}.</b> {{ hoveredSlider.help }}</template
    >
    <template v-else
      >Drag the picture to pan, and turn the wheel to zoom. Point at a knob to learn what it does.</template
    >
  </p>
</template>

<style scoped>
.columns {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 14px;
}
.columns,
.time {
  --label-width: 64px;
  --value-width: 58px;
}
h3,
h3 label {
  display: flex;
  align-items: center;
  gap: 4px;
}
h3 {
  height: 20px;
  padding: 0 4px;
  font-weight: 600;
}
h3 label {
  margin: 0 8px 0 auto;
  color: var(--text);
  font-weight: 400;
  white-space: nowrap;
}
h3 input {
  margin: 0;
}
.time > :last-child {
  --label-width: 32px;
  flex: 1;
}
.help {
  padding-left: 4px;
}
</style>
