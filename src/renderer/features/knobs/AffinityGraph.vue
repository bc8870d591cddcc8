<script setup lang="ts">
import { AFFINITY_PAIRS } from '#core/message/model';
import type { Vocabulary } from '#core/vocabulary/vocabulary';

/** One for each material. The affinity graph is a cycle of four materials and a chain of two. */
const NODE_POSITIONS = [
  [30, 26],
  [30, 94],
  [100, 94],
  [100, 26],
  [170, 26],
  [170, 94],
];

defineProps<{ affinity: readonly number[]; vocabulary: Vocabulary }>();
</script>

<template>
  <svg viewBox="0 0 200 120" role="img" aria-label="Which materials like to touch">
    <title>
      A green line attracts and a dashed red one repels. Materials with no line between them have no affinity.
    </title>
    <line
      v-for="([a, b], pair) in AFFINITY_PAIRS"
      :key="pair"
      :x1="NODE_POSITIONS[a][0]"
      :y1="NODE_POSITIONS[a][1]"
      :x2="NODE_POSITIONS[b][0]"
      :y2="NODE_POSITIONS[b][1]"
      :class="{ attracts: affinity[pair] > 0, repels: affinity[pair] < 0 }"
      :stroke-width="1 + Math.sqrt(Math.abs(affinity[pair]))"
    />
    <g v-for="([x, y], material) in NODE_POSITIONS" :key="material">
      <circle :cx="x" :cy="y" r="9" :fill="vocabulary[material].colour" />
      <text :x="x" :y="y < 60 ? y - 14 : y + 22">{{ vocabulary[material].name.slice(0, 11) }}</text>
    </g>
  </svg>
</template>

<style scoped>
svg {
  width: 100%;
  height: 120px;
}
line {
  stroke: var(--line);
}
.attracts {
  stroke: var(--good);
}
.repels {
  stroke: var(--danger);
  stroke-dasharray: 5 4;
}
text {
  fill: var(--muted);
  font-size: 11px;
  text-anchor: middle;
}
</style>
