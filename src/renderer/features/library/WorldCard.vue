<script setup lang="ts">
import type { Vocabulary } from '#core/vocabulary/vocabulary';
import GlowThumbnail from '../glow/GlowThumbnail.vue';
import WorldThumbnail from './WorldThumbnail.vue';

/** A list item's content: a thumbnail, a name and a line of detail. */
defineProps<{
  world: { message: string | null; vocabulary: Vocabulary; glowLink?: string };
  name: string;
  detail: string;
  flag?: string;
}>();
</script>

<template>
  <span class="face">
    <GlowThumbnail
      v-if="world.message === null && world.glowLink"
      class="picture"
      :link="world.glowLink"
      :side="48"
    />
    <WorldThumbnail v-else class="picture" :message="world.message" :vocabulary="world.vocabulary" />
    <span class="clipped name">{{ name }}</span>
    <span class="clipped muted detail"
      ><b v-if="flag">{{ flag }}</b
      >{{ detail }}</span
    >
  </span>
</template>

<style scoped>
.face {
  display: grid;
  grid-template: 16px 16px / 32px minmax(0, 1fr);
  column-gap: 8px;
  min-width: 0;
  padding: 5px 6px;
  line-height: 16px;
  text-align: left;
}
.picture {
  grid-row: span 2;
}
.name {
  font-weight: 550;
}
.detail {
  font-size: 11px;
}
b {
  margin-right: 5px;
  padding: 0 4px;
  border-radius: 3px;
  background: var(--warning);
  color: var(--on-accent);
  font-size: 10px;
  font-weight: 600;
}
</style>
