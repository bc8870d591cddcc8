<script setup lang="ts">
import { computed } from 'vue';
import { renderComparisonSection } from '#batch/pages/comparison-section';
import type { BatchSummary } from '#batch/report/report';
import { useBatchStore } from '../../stores/batch/batch';
import ReportMarkup from '../drift/ReportMarkup.vue';

const MAX_VISIBLE_ITEMS = 8;

const { summary } = defineProps<{ summary: BatchSummary; path: string; directory: string }>();
const batch = useBatchStore();
const sections = computed(() =>
  summary.drift
    .slice(0, MAX_VISIBLE_ITEMS)
    .map((comparison) => renderComparisonSection({ comparison, jobs: [] })),
);
</script>

<template>
  <p class="summary" role="status" data-test="batch-summary">
    <b>{{ summary.cancelled ? 'Stopped after ' : '' }}{{ summary.description }}</b> in <code>{{ path }}</code>
  </p>
  <p
    v-for="({ job, error }, index) in summary.failures.slice(0, MAX_VISIBLE_ITEMS)"
    :key="index"
    class="danger"
  >
    {{ job }} failed: {{ error.message }}
  </p>
  <p v-if="summary.failures.some(({ error }) => error.code === 'file-exists')">
    <button class="link" @click="batch.resumeBatch(directory, true)">Overwrite those files</button>
  </p>
  <ReportMarkup :sections />
  <p v-if="Math.max(summary.failures.length, summary.drift.length) > MAX_VISIBLE_ITEMS" class="muted">
    The rest are in report.html, in that folder.
  </p>
</template>

<style scoped>
.summary {
  padding-top: 8px;
  border-top: 1px solid var(--line);
  overflow-wrap: anywhere;
}
</style>
