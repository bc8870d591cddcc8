<script setup lang="ts">
import { computed } from 'vue';
import { MATERIAL_COUNT, type Stage } from '#core/message/model';
import { toGrid } from '#core/receiver/grid';
import { createUpdateRule } from '#core/receiver/rule';
import type { Vocabulary } from '#core/vocabulary/vocabulary';

const ROW_COUNT = 120;
/** In 768ths. A material that scores further below the maximum is almost absent, and is outside the chart. */
const VISIBLE_SCORE_RANGE = 160;

const { stage, vocabulary } = defineProps<{ stage: Stage; vocabulary: Vocabulary }>();
const chart = computed(() => {
  const { layerScores } = createUpdateRule(stage, toGrid({ shape: 'flat', size: ROW_COUNT }));
  const rows = Array.from({ length: ROW_COUNT }, (_, row) => [
    ...layerScores.subarray(MATERIAL_COUNT * row, MATERIAL_COUNT * (row + 1)),
  ]);
  const rowMaxima = rows.map((scores) => Math.max(...scores));
  const minScore = Math.min(...rowMaxima) - VISIBLE_SCORE_RANGE;
  const maxScore = Math.max(...rowMaxima) + 10;
  const toX = (score: number): number => 100 * ((score - minScore) / (maxScore - minScore));
  const bands: { material: number; top: number; rowCount: number }[] = [];
  rows.forEach((scores, row) => {
    const material = scores.indexOf(rowMaxima[row]);
    const lastBand = bands.at(-1);
    if (lastBand?.material === material) lastBand.rowCount++;
    else bands.push({ material, top: row, rowCount: 1 });
  });
  const lines = vocabulary.map((_, material) => ({
    x1: toX(rows[0][material]),
    x2: toX(rows[ROW_COUNT - 1][material]),
  }));
  return { bands, lines };
});
const description = computed(
  () =>
    `Favoured from top to bottom: ${chart.value.bands.map(({ material }) => vocabulary[material].name).join(', ')}`,
);
</script>

<template>
  <div
    class="chart"
    role="img"
    :aria-label="description"
    title="Each line is a material’s score from top to bottom. The rightmost wins that height."
  >
    <svg :viewBox="`0 0 100 ${ROW_COUNT}`" preserveAspectRatio="none">
      <line
        v-for="(line, material) in chart.lines"
        :key="material"
        v-bind="line"
        y1="0"
        :y2="ROW_COUNT"
        :stroke="vocabulary[material].colour"
      />
    </svg>
    <div class="bands">
      <span
        v-for="{ material, top, rowCount } in chart.bands"
        :key="top"
        :style="{ flex: rowCount, borderColor: vocabulary[material].colour }"
      >
        {{ rowCount >= 12 ? vocabulary[material].name : '' }}
      </span>
    </div>
  </div>
</template>

<style scoped>
.chart {
  display: grid;
  grid-template: 120px / minmax(0, 1fr) 64px;
  gap: 4px;
}
svg {
  width: 100%;
  height: 100%;
  border-radius: 4px;
  background: var(--stage);
}
line {
  stroke-width: 2;
  vector-effect: non-scaling-stroke;
}
.bands {
  display: flex;
  flex-direction: column;
}
.bands span {
  display: flex;
  align-items: center;
  min-height: 0;
  padding-left: 5px;
  overflow: hidden;
  border-left: 12px solid;
  font-size: 11px;
}
</style>
