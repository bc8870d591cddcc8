<script setup lang="ts">
import { computed, ref } from 'vue';
import { readGlowLink, toGlowLink } from '#core/glow/link';
import { GLOW_PRESETS } from '#core/glow/presets';
import { GLOW_THUMBNAIL_SIZE } from '#core/glow/score';
import { useGlowStore } from '../../stores/glow/glow';
import GlowThumbnail from './GlowThumbnail.vue';
import './tiles.css';

const PRESETS = Object.entries(GLOW_PRESETS).map(([name, knobs]) => {
  return { name, scene: { knobs, time: 0 }, link: toGlowLink({ knobs, time: 0 }) };
});

const glow = useGlowStore();
const currentLink = computed(() => glow.knobs && toGlowLink({ knobs: glow.knobs, time: 0 }));
const errorMessage = ref('');

function applyLink({ target }: Event): void {
  const input = target as HTMLInputElement;
  const scene = readGlowLink(input.value);
  errorMessage.value = scene.ok || input.value.trim() === '' ? '' : scene.error.message;
  if (!scene.ok) return;
  glow.setScene(scene.value);
  input.value = '';
}
</script>

<template>
  <div class="bar">
    <input
      class="input"
      aria-label="A glow link for this world"
      placeholder="Paste a glow link to give it to this world"
      spellcheck="false"
      @input="applyLink"
    />
    <span class="danger" role="status">{{ errorMessage }}</span>
  </div>
  <div class="glow-sheet">
    <div class="glow-tiles" data-undoes-document>
      <button
        v-for="{ name, scene, link } in PRESETS"
        :key="name"
        :aria-pressed="link === currentLink"
        @click="glow.setScene(scene)"
      >
        <GlowThumbnail :link="link" :side="GLOW_THUMBNAIL_SIZE" />{{ name }}
      </button>
    </div>
  </div>
</template>

<style scoped>
.input {
  flex: none;
  width: 300px;
}
.glow-tiles {
  --columns: 10;
  --label-height: 18px;
}
</style>
