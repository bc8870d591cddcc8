<script setup lang="ts">
import { computed } from 'vue';
import { LAYOUT_NOTE } from '#core/measure/format';
import { useDocumentStore } from '../../stores/document/document';
import { useDriftStore } from '../../stores/batch/drift';
import RunForm from '../batch/RunForm.vue';
import SizeFields from '../batch/SizeFields.vue';
import DriftReport from './DriftReport.vue';

const drift = useDriftStore();
const document = useDocumentStore();
const { form } = drift;
/** Suggests ¼ and 4 times the last stage's budget, or of 20 if the message version has no budgets. */
const budgetsPlaceholder = computed(() => {
  const budget = document.message?.stages.at(-1)?.budget ?? 20;
  return `such as ${Math.round(budget / 4)}, ${Math.min(255, Math.max(8, 4 * budget))}`;
});
</script>

<template>
  <RunForm
    submit-label="Measure drift"
    :writes-files="false"
    :runner="drift"
    @start="drift.startMeasurement()"
  >
    <SizeFields v-model:flat="form.flat" v-model:solid="form.solid" v-model:seeds="form.seeds" />
    <label title="Also build the largest size with these budgets, to see whether settling longer matters">
      Other budgets <input v-model="form.budgets" class="input" size="10" :placeholder="budgetsPlaceholder" />
    </label>
  </RunForm>
  <DriftReport
    v-if="drift.measurement"
    :plan="drift.measurement.plan"
    :measurements="drift.measurement.survey"
  />
  <p v-else class="muted hint">
    Is it still the same world at another size? This builds each size under several seeds, and sets the
    difference in composition against the difference that a seed makes. {{ LAYOUT_NOTE }}
  </p>
</template>

<style scoped>
.hint {
  max-width: 620px;
}
</style>
