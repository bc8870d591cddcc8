<script setup lang="ts">
import { computed, onUnmounted } from 'vue';
import { pluralize } from '#core/util/strings';
import { formatGrid, MAX_GRID_SIZE, MIN_GRID_SIZE } from '#core/receiver/grid';
import { useFitStore } from '../../stores/explore/fit';
import DraftInput from '../../ui/DraftInput.vue';
import FitResult from './FitResult.vue';
import FitTarget from './FitTarget.vue';
import JobButton from './JobButton.vue';

const fit = useFitStore();
const errorMessage = computed(() => (fit.plan.ok ? fit.errorMessage : fit.plan.error.message));
const planSummary = computed(() => {
  const rounds = fit.plan.ok ? fit.plan.value.rounds : [];
  return rounds
    .map(({ maxBuildCount: allowance, grid }) => `${pluralize(allowance, 'build')} at ${formatGrid(grid)}`)
    .join(' and ');
});

onUnmounted(fit.cancel);
</script>

<template>
  <div class="tools">
    <label>
      Size
      <DraftInput
        v-model.number="fit.form.sizes[fit.grid.shape]"
        class="input size"
        type="number"
        step="2"
        :min="MIN_GRID_SIZE"
        :max="MAX_GRID_SIZE[fit.grid.shape]"
        @keydown.enter="fit.startFit()"
      />
    </label>
    <label title="Otherwise marks are narrowed where they alone hold more of a material than you ask for.">
      <input v-model="fit.form.keepMarks" type="checkbox" />Keep marks as they are
    </label>
    <JobButton
      label="Find a fit"
      :progress="fit.progress"
      :disabled="!fit.plan.ok"
      @start="fit.startFit()"
      @stop="fit.cancel()"
    />
  </div>
  <div class="body">
    <FitTarget />
    <div class="outcome">
      <p v-if="errorMessage" class="danger" role="alert">{{ errorMessage }}</p>
      <FitResult v-if="fit.finished" :fit="fit.finished" />
      <div v-else-if="!errorMessage" class="muted hint">
        <p>
          Fit searches the bytes for this composition. It starts from the open world and departs from it only
          as far as it must.
        </p>
        <p>
          {{ fit.progress === null ? 'It takes' : 'Searching, in' }} at most {{ planSummary }}. Nothing
          changes until you apply the result.
        </p>
      </div>
    </div>
  </div>
</template>

<style scoped>
label {
  display: flex;
  align-items: center;
  gap: 6px;
  white-space: nowrap;
}
.size {
  width: 70px;
}
.body {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(300px, 44%) minmax(0, 1fr);
  gap: 12px;
}
.outcome {
  display: flex;
  flex-direction: column;
  gap: 6px;
  padding: 4px 0 0 12px;
  border-left: 1px solid var(--line);
}
.hint {
  display: grid;
  gap: 8px;
  max-width: 340px;
  margin: auto;
}
</style>
