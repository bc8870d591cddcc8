<script setup lang="ts">
import { computed } from 'vue';
import { describeCost } from '#batch/plan/estimate';
import { generateShadertoyGlsl } from '#views/glow/shader-source';
import { useThroughputStore } from '../../stores/batch/runner';
import { useGlowStore } from '../../stores/glow/glow';
import { GLOW_EXPORTS, useGlowExportStore } from '../../stores/glow/export';
import DraftInput from '../../ui/DraftInput.vue';
import ChoiceStrip from '../explore/ChoiceStrip.vue';

const SIZE_PRESETS = {
  poster: {
    '4K screen': [3840, 2160],
    'HD screen': [1920, 1080],
    Phone: [1290, 2796],
    Square: [2048, 2048],
    Banner: [3000, 1000],
    'A4 at 300 dpi': [2480, 3508],
    'A1 at 300 dpi': [7016, 9933],
  },
  loop: {
    '720p': [1280, 720],
    '1080p': [1920, 1080],
    '4K': [3840, 2160],
    Square: [1080, 1080],
    Phone: [1080, 1920],
    Small: [480, 480],
  },
};
const RAY_COUNTS = [1, 4, 9, 16, 32, 64];
const CENTIMETRES_PER_INCH = 2.54;

const glow = useGlowStore();
const exports = useGlowExportStore();
const { poster, loop } = exports.forms;
const form = computed(() => exports.forms[exports.kind]);
const sizes = computed((): Record<string, number[] | undefined> => SIZE_PRESETS[exports.kind]);
const presetName = computed({
  get: () =>
    Object.keys(sizes.value).find(
      (name) => sizes.value[name]?.join() === `${form.value.width},${form.value.height}`,
    ) ?? '',
  set(name) {
    const size = sizes.value[name];
    if (size) Object.assign(form.value, { width: size[0], height: size[1] });
  },
});
const printSize = computed(() =>
  [poster.width, poster.height]
    .map((pixels) => ((CENTIMETRES_PER_INCH * pixels) / poster.dpi).toFixed(1))
    .join(' × '),
);
void useThroughputStore().measureGlowRate();
</script>

<template>
  <form novalidate @submit.prevent="exports.startExport()">
    <fieldset :disabled="exports.progress !== null">
      <ChoiceStrip v-model="exports.kind" label="What to export" :choices="GLOW_EXPORTS" />
      <label>
        Size
        <select v-model="presetName" class="input">
          <option value="" disabled>Custom</option>
          <option v-for="(_, name) in sizes" :key="name">{{ name }}</option>
        </select>
      </label>
      <span class="bar">
        <DraftInput
          v-model.number="form.width"
          class="input"
          type="number"
          min="1"
          aria-label="Width in pixels"
        />
        ×
        <DraftInput
          v-model.number="form.height"
          class="input"
          type="number"
          min="1"
          aria-label="Height in pixels"
        />
      </span>
      <label title="More rays give smoother edges and less grain, and take longer">
        Rays a pixel
        <select v-model="form.rays" class="input">
          <option v-for="rays in RAY_COUNTS" :key="rays" :value="rays">{{ rays }}</option>
        </select>
      </label>
    </fieldset>
    <fieldset v-if="exports.kind === 'poster'" :disabled="exports.progress !== null">
      <label>
        Colour
        <select v-model="poster.bits" class="input">
          <option :value="8">8 bits, dithered</option>
          <option :value="16">16 bits</option>
        </select>
      </label>
      <label>DPI <DraftInput v-model.number="poster.dpi" class="input" type="number" min="1" /></label>
      <span v-if="exports.exportRequest.ok" class="muted"
        >Prints at {{ printSize }} cm. The file carries the glow’s link.</span
      >
    </fieldset>
    <fieldset v-else :disabled="exports.progress !== null">
      <label>Seconds <DraftInput v-model.number="loop.seconds" class="input" type="number" min="1" /></label>
      <span class="muted">One whole swing, which ends where it began.</span>
    </fieldset>
    <div v-if="exports.progress === null" class="bar">
      <button class="button primary" :disabled="!exports.exportRequest.ok">
        Export the {{ exports.kind }}
      </button>
      <span v-if="!exports.exportRequest.ok" class="danger" data-test="estimate">{{
        exports.exportRequest.error.message
      }}</span>
      <span v-else class="muted" data-test="estimate">{{
        exports.cost ? `It will take ${describeCost(exports.cost)}` : 'Timing the adapter…'
      }}</span>
    </div>
    <div v-else class="bar">
      <button type="button" class="button" @click="exports.stop()">Cancel</button>
      <progress :value="exports.progress" aria-label="Progress" />
      <span class="muted">{{ exports.timeLeft }}</span>
    </div>
  </form>
  <div class="bar secondary-actions">
    <button
      class="button"
      @click="glow.copyScene('GLSL. Paste it into Shadertoy’s Image tab', generateShadertoyGlsl)"
    >
      Copy for Shadertoy
    </button>
    <button
      class="button"
      title="As a new entry in the library, without the message"
      @click="exports.saveAsGlowOnly()"
    >
      Save the glow on its own
    </button>
  </div>
</template>

<style scoped>
form {
  display: grid;
  gap: 9px;
  padding-top: 4px;
}
fieldset,
label {
  display: flex;
  align-items: center;
  gap: 6px;
}
fieldset {
  flex-wrap: wrap;
  gap: 7px 16px;
  margin: 0;
  padding: 0;
  border: 0;
}
[type='number'] {
  width: 76px;
}
progress {
  width: 200px;
}
.secondary-actions {
  margin-top: 6px;
  padding-top: 12px;
  border-top: 1px solid var(--line);
}
</style>
