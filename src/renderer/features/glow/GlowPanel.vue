<script setup lang="ts">
import { Link } from '@lucide/vue';
import { GLOW_SECTIONS, useGlowStore } from '../../stores/glow/glow';
import { useDocumentStore } from '../../stores/document/document';
import ChoiceStrip from '../explore/ChoiceStrip.vue';
import GlowExport from './GlowExport.vue';
import GlowSliders from './GlowSliders.vue';
import GlowMutate from './GlowMutate.vue';
import GlowPresets from './GlowPresets.vue';
import GlowShader from './GlowShader.vue';

const document = useDocumentStore();
const glow = useGlowStore();
</script>

<template>
  <div class="glow">
    <div class="bar">
      <ChoiceStrip v-model="glow.section" label="Part of the glow" :choices="GLOW_SECTIONS" />
      <span class="muted clipped origin" data-test="glow-standing">
        <template v-if="document.content.message === null">A glow alone</template>
        <template v-else>{{
          glow.isCustom ? 'Chosen, and kept beside the message' : 'Derived from the message'
        }}</template>
      </span>
      <button
        class="button"
        title="Back to the glow that the message gives"
        :disabled="!glow.isCustom || !document.message"
        @click="glow.reset()"
      >
        Reset
      </button>
      <button class="button" :disabled="!glow.knobs" @click="glow.copyLink()">
        <Link :size="14" />Copy glow link
      </button>
    </div>
    <GlowMutate v-if="glow.section === 'mutate'" />
    <GlowPresets v-else-if="glow.section === 'presets'" />
    <p v-else-if="!glow.knobs" class="muted">This needs a message that is accepted, or a preset.</p>
    <GlowSliders v-else-if="glow.section === 'knobs'" :knobs="glow.knobs" />
    <GlowShader v-else-if="glow.section === 'shader'" />
    <GlowExport v-else />
  </div>
</template>

<style scoped>
.glow {
  display: flex;
  flex-direction: column;
  gap: 8px;
  min-width: 640px;
  height: 100%;
  min-height: 270px;
}
.glow :deep(.bar) {
  display: flex;
  flex: none;
  align-items: center;
  gap: 8px;
}
.origin {
  flex: 1;
}
</style>
