<script setup lang="ts">
import { computed, ref } from 'vue';
import {
  describeSurvivalStatus,
  type WorldReport,
  type Survival,
  computeSurvivalRate,
} from '#core/receiver/report';
import { useDocumentStore } from '../../stores/document/document';

const PAGE_ROW_COUNT = 100;

const { report } = defineProps<{ report: WorldReport }>();
const document = useDocumentStore();
const visibleRowCount = ref(PAGE_ROW_COUNT);
const survivalRate = computed(() => computeSurvivalRate(report.marks));

function formatMarkNumber({ stage, mark }: Survival): string {
  return report.stages.length > 1 ? `${stage + 1}.${mark + 1}` : String(mark + 1);
}
</script>

<template>
  <p v-if="report.marks.length === 0" class="muted">This world has no marks.</p>
  <table v-else>
    <thead>
      <tr>
        <th>Mark</th>
        <th title="Cells that it stamped">Stamped</th>
        <th title="Those of which it was the last stamper">Kept</th>
        <th title="Those of the kept cells that have its material">Held</th>
        <th data-test="surviving">
          {{ survivalRate === null ? '' : `${Math.floor(1000 * survivalRate) / 10}% survive` }}
        </th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="mark in report.marks.slice(0, visibleRowCount)" :key="formatMarkNumber(mark)">
        <th class="clipped">
          <span class="muted number">{{ formatMarkNumber(mark) }}</span>
          <i class="swatch" :style="{ background: document.vocabulary[mark.material].colour }" />{{
            document.names[mark.material]
          }}
        </th>
        <td>{{ mark.stamped.toLocaleString('en') }}</td>
        <td>{{ mark.kept.toLocaleString('en') }}</td>
        <td>{{ mark.held.toLocaleString('en') }}</td>
        <td :class="mark.held > 0 && mark.held === mark.stamped ? 'muted' : 'warning'">
          {{ describeSurvivalStatus(mark) }}
        </td>
      </tr>
    </tbody>
  </table>
  <button
    v-if="report.marks.length > visibleRowCount"
    class="button"
    @click="visibleRowCount += PAGE_ROW_COUNT"
  >
    Show more marks
  </button>
</template>

<style scoped>
tbody th {
  max-width: 110px;
}
.number {
  display: inline-block;
  min-width: 14px;
  margin-right: 4px;
}
</style>
