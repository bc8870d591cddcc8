<script setup lang="ts">
import { computed, onMounted, onUnmounted } from 'vue';
import type { Message } from '#core/message/model';
import { formatGrid, getCellIndex } from '#core/receiver/grid';
import { explainCell } from '#core/receiver/diagnostics/explain';
import { describeComparison, describeDivergence } from '#core/receiver/diagnostics/format';
import { useDocumentStore } from '../../stores/document/document';
import { useReceiverStore } from '../../stores/receiver';
import CellExplanation from './CellExplanation.vue';
import FieldSlice from './FieldSlice.vue';
import ReceiverBar from './ReceiverBar.vue';

defineProps<{ message: Message }>();
const document = useDocumentStore();
const receiver = useReceiverStore();
onMounted(() => (receiver.isVisible = true));
onUnmounted(() => (receiver.isVisible = false));

const explanation = computed(() => {
  const { inspection: shown, cell } = receiver;
  return shown && cell && explainCell(shown.message, shown.snapshot, getCellIndex(cell, shown.grid));
});

const findings = computed((): string[] => {
  const { divergence: parting, inspection: shown, externalField: theirField, grid } = receiver;
  if (parting) return [`At ${formatGrid(grid)}:`, ...describeDivergence(parting)];
  if (!theirField || !shown?.comparison || shown.externalCells !== theirField.field.cells) return [];
  return [...theirField.faults, ...describeComparison(shown.comparison, document.names)];
});

/** Any other file bubbles up to the window, which opens it as a world. */
function handleDrop(event: DragEvent): void {
  const files = event.dataTransfer?.files;
  if (files?.length !== 1 || !/\.(raw|trace)$/i.test(files[0].name)) return;
  event.preventDefault();
  event.stopPropagation();
  void receiver.openExternalFile(files[0]);
}
</script>

<template>
  <div class="receiver" :aria-busy="receiver.isBusy" @drop="handleDrop">
    <ReceiverBar class="bar" />
    <FieldSlice
      v-if="receiver.inspection"
      v-model="receiver.cell"
      :field="receiver.inspection.snapshot.field"
      :external-cells="receiver.inspection.externalCells"
      :view="receiver.view"
    />
    <div class="words" tabindex="0" role="group" aria-label="Findings">
      <p v-if="receiver.errorMessage" class="danger" role="alert">{{ receiver.errorMessage }}</p>
      <p v-if="findings.length > 0" class="findings" data-test="receiver-findings">
        {{ findings.join(' ') }}
      </p>
      <CellExplanation
        v-if="explanation"
        :explanation="explanation"
        :external-material="receiver.inspection?.externalCells?.[explanation.index]"
      />
      <p v-else class="muted">
        Click a cell to see its update: the neighbours, scores, weights, draw and outcome.
        <template v-if="!receiver.externalFile">
          To find where another receiver parts from ours, open its raw field or its trace.
        </template>
      </p>
    </div>
  </div>
</template>

<style scoped>
.receiver {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(150px, 32%) minmax(0, 1fr);
  gap: 8px 14px;
  height: 100%;
  min-height: 220px;
}
.receiver[aria-busy='true'] > :not(.bar) {
  opacity: 0.5;
  transition: opacity 0.1s 0.3s;
}
.bar {
  grid-column: 1 / -1;
}
.words {
  display: flex;
  flex-direction: column;
  grid-column: 2;
  gap: 6px;
  max-width: 720px;
  overflow: auto;
}
.findings {
  padding: 4px 8px;
  border-radius: 6px;
  background: var(--stage);
}
</style>
