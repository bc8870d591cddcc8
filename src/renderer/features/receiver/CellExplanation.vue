<script setup lang="ts">
import { computed } from 'vue';
import type { Explanation } from '#core/receiver/diagnostics/explain';
import {
  MATERIAL_SCORE_COLUMNS,
  formatCellCoordinates,
  describeDraw,
  describeOrigin,
  describeCoverageRule,
  describeSchedule,
  formatNumberedMaterial,
  formatCoverageTable,
} from '#core/receiver/diagnostics/format';
import { useDocumentStore } from '../../stores/document/document';

/** `externalMaterial` is the external receiver's material in this cell. */
const props = defineProps<{ explanation: Explanation; externalMaterial?: number }>();
const document = useDocumentStore();
const coverageRows = computed(() => formatCoverageTable(props.explanation.reaches ?? []));
const getSwatchStyle = (material: number): { background: string } => ({
  background: document.vocabulary[material].colour,
});
</script>

<template>
  <div class="explanation" data-test="explanation">
    <p aria-live="polite">
      <b>{{ describeOrigin(explanation, document.names) }}</b>
      <span v-if="externalMaterial !== undefined && externalMaterial !== explanation.outcome" class="danger">
        Theirs is {{ formatNumberedMaterial(externalMaterial, document.names) }}.
      </span>
    </p>
    <template v-if="explanation.reaches">
      <table v-if="coverageRows.length > 1" class="marks">
        <thead>
          <tr>
            <th v-for="header in coverageRows[0]" :key="header">{{ header }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="row in coverageRows.slice(1)" :key="row[0]">
            <td v-for="(value, column) in row" :key="column">{{ value }}</td>
          </tr>
        </tbody>
      </table>
      <p>{{ describeCoverageRule(explanation.reaches) }}</p>
    </template>
    <template v-else-if="explanation.by === 'update'">
      <p class="muted">{{ describeSchedule(explanation) }}</p>
      <ul aria-label="Neighbours">
        <li v-for="{ cell, material } in explanation.neighbours" :key="cell.join()">
          <i class="swatch" :style="getSwatchStyle(material)" /><span class="muted">{{
            formatCellCoordinates(cell)
          }}</span>
          {{ formatNumberedMaterial(material, document.names) }}
        </li>
      </ul>
      <table>
        <thead>
          <tr>
            <th v-for="column in ['material', ...MATERIAL_SCORE_COLUMNS, 'chance']" :key="column">
              {{ column }}
            </th>
          </tr>
        </thead>
        <tbody>
          <tr
            v-for="(candidate, m) in explanation.materials"
            :key="m"
            :class="{ drawn: m === explanation.outcome }"
          >
            <th scope="row">
              <i class="swatch" :style="getSwatchStyle(m)" />{{ formatNumberedMaterial(m, document.names) }}
            </th>
            <td v-for="column in MATERIAL_SCORE_COLUMNS" :key="column">{{ candidate[column] }}</td>
            <td>{{ ((100 * candidate.weight) / explanation.total).toFixed(2) }}%</td>
          </tr>
        </tbody>
      </table>
      <p>{{ describeDraw(explanation) }}</p>
    </template>
  </div>
</template>

<style scoped>
.explanation {
  display: grid;
  gap: 2px;
}
b,
.drawn {
  font-weight: 600;
}
.drawn {
  background: var(--selected);
}
ul {
  display: flex;
  flex-wrap: wrap;
  gap: 0 12px;
  margin: 0;
  padding: 0;
  list-style: none;
}
th,
td {
  padding-block: 0;
}
.marks :is(th, td) {
  padding-inline: 4px;
}
.marks td {
  white-space: nowrap;
}
</style>
