<script setup lang="ts">
import { computed } from 'vue';
import { ANCHOR_NAMES } from '#core/message/model';
import { computeDepthRange, isSurfaceAnchored } from '#core/receiver/stamp';
import type { MarkAppearance } from '../../stores/document/marks';

/** A schematic cross-section of a solid, 64 cells high, with a synthetic hill. */
const HEIGHT = 64;
const SURFACE_HEIGHTS = Array.from({ length: 48 }, (_, x) => Math.round(40 + 6 * Math.sin(x / 6 - 2.2)));
const MARKED_COLUMNS = { from: 14, to: 34 };

const { markStyle } = defineProps<{ markStyle: MarkAppearance; colour: string }>();
const columns = computed(() => {
  const [low, high] = computeDepthRange(markStyle, HEIGHT);
  return SURFACE_HEIGHTS.slice(MARKED_COLUMNS.from, MARKED_COLUMNS.to).map((surface, i) => {
    const origin = isSurfaceAnchored(markStyle) ? surface : 0;
    return { x: MARKED_COLUMNS.from + i, y: HEIGHT - origin - high, height: high - low };
  });
});
const terrainPath = `M0 ${HEIGHT} ${SURFACE_HEIGHTS.map((surface, x) => `V${HEIGHT - surface} H${x + 1}`).join(' ')} V${HEIGHT} Z`;
</script>

<template>
  <figure>
    <svg
      :viewBox="`0 0 ${SURFACE_HEIGHTS.length} ${HEIGHT}`"
      role="img"
      :aria-label="`A section through the solid, with the mark ${ANCHOR_NAMES[markStyle.anchor]}`"
    >
      <path :d="terrainPath" />
      <rect v-for="column in columns" :key="column.x" v-bind="column" width="1" :fill="colour" />
    </svg>
    <figcaption class="muted">In section</figcaption>
  </figure>
</template>

<style scoped>
figure {
  margin: 0;
  font-size: 11px;
  text-align: center;
}
svg {
  display: block;
  width: 120px;
  border: 1px solid var(--line);
  border-radius: 4px;
  background: var(--stage);
  shape-rendering: crispEdges;
}
path {
  fill: color-mix(in srgb, var(--faint) 45%, transparent);
}
</style>
