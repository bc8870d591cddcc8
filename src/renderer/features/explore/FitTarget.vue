<script setup lang="ts">
import { computed } from 'vue';
import { computeComposition } from '#core/measure/drift';
import { normalizeFitTarget } from '#core/search/fit-plan';
import { useDocumentStore } from '../../stores/document/document';
import { useFitStore } from '../../stores/explore/fit';
import CompositionBar from '../../ui/CompositionBar.vue';
import DraftInput from '../../ui/DraftInput.vue';

const document = useDocumentStore();
const fit = useFitStore();
const target = computed(() => normalizeFitTarget(fit.amounts));
const total = computed(() => Number(fit.amounts.reduce((sum, amount) => sum + amount, 0).toFixed(1)));
const actualShares = computed(() => fit.finished && computeComposition(fit.finished.candidate.counts));
</script>

<template>
  <div class="target">
    <table>
      <thead>
        <tr>
          <th>Material</th>
          <th colspan="2">Wanted, %</th>
          <th>Found</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="({ name, colour }, material) in document.vocabulary" :key="material">
          <th class="clipped"><i class="swatch" :style="{ background: colour }" />{{ name }}</th>
          <td colspan="2">
            <span class="amount">
              <!-- Not focusable: the number input handles the same arrow keys. -->
              <input
                v-model.number="fit.form.amounts[material]"
                type="range"
                tabindex="-1"
                aria-hidden="true"
              />
              <DraftInput
                v-model.number="fit.form.amounts[material]"
                class="input"
                type="number"
                min="0"
                step="any"
                :aria-label="`Share of ${name}`"
                @keydown.enter="fit.startFit()"
              />
            </span>
          </td>
          <td :class="{ muted: !actualShares }">
            {{ actualShares ? `${actualShares[material].toFixed(1)}%` : '–' }}
          </td>
        </tr>
      </tbody>
    </table>
    <CompositionBar :shares="target.ok ? target.value : []" :materials="document.vocabulary" />
    <footer>
      <span class="clipped muted"
        >Total {{ total }}%{{ target.ok && total !== 100 ? ', scaled to 100%' : '' }}</span
      >
      <button
        type="button"
        class="button"
        :disabled="!fit.previewCounts"
        @click="fit.copyPreviewComposition()"
      >
        Use the preview’s shares
      </button>
    </footer>
  </div>
</template>

<style scoped>
.target {
  display: flex;
  flex-direction: column;
  justify-content: space-between;
  gap: 6px;
}
table {
  table-layout: fixed;
}
thead th:first-child {
  width: 24%;
}
thead th:last-child {
  width: 56px;
}
.amount,
footer {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 8px;
}
input[type='range'] {
  flex: 1;
  min-width: 0;
  margin: 0;
}
.input {
  width: 62px;
  height: 24px;
  padding: 0 2px 0 7px;
}
</style>
