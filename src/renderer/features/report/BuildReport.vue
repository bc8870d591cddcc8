<script setup lang="ts">
import { computed } from 'vue';
import { computeComposition } from '#core/measure/drift';
import { pluralize } from '#core/util/strings';
import { formatGrid } from '#core/receiver/grid';
import { REGIME_DESCRIPTIONS } from '#core/receiver/report';
import { useDocumentStore } from '../../stores/document/document';
import CompositionBar from '../../ui/CompositionBar.vue';
import type { Preview } from '../../workers/preview-tasks';
import SurvivalTable from './SurvivalTable.vue';

const { preview } = defineProps<{ preview: Preview; stale: boolean }>();
const document = useDocumentStore();
const percentages = computed(() => computeComposition(preview.report.counts));
const regime = computed(() => (preview.report.frozen ? 'frozen' : 'sampled'));
</script>

<template>
  <section>
    <header>
      <h3>{{ preview.field.shape }} {{ formatGrid(preview.field) }}</h3>
      <span class="muted">{{ pluralize(preview.report.sweeps, 'sweep') }}</span>
      <span v-if="stale" class="warning">stale</span>
      <span class="settling" :title="REGIME_DESCRIPTIONS[regime]">{{ regime }}</span>
    </header>
    <code
      class="clipped muted fingerprint"
      title="Fingerprint: the SHA-256 of the cells"
      data-test="fingerprint"
      >{{ preview.report.fingerprint }}</code
    >
    <CompositionBar :shares="percentages" :materials="document.vocabulary" />
    <dl>
      <div
        v-for="({ name, colour }, material) in document.vocabulary"
        :key="material"
        :title="pluralize(preview.report.counts[material], 'cell')"
      >
        <dt class="clipped"><i class="swatch" :style="{ background: colour }" />{{ name }}</dt>
        <dd class="muted">{{ percentages[material].toFixed(2) }}%</dd>
      </div>
    </dl>
    <SurvivalTable :report="preview.report" />
  </section>
</template>

<style scoped>
section {
  display: flex;
  flex-direction: column;
  gap: 7px;
  min-width: 0;
}
header {
  display: flex;
  align-items: baseline;
  gap: 10px;
}
h3 {
  text-transform: capitalize;
}
.settling {
  margin-left: auto;
  padding: 0 8px;
  border-radius: 9px;
  background: var(--selected);
  font-size: 11px;
  cursor: help;
}
.fingerprint {
  user-select: all;
}
dl {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 1px 18px;
  margin: 0;
}
dl div {
  display: flex;
  justify-content: space-between;
}
dd {
  margin: 0;
}
</style>
