<script setup lang="ts">
// The form of a batch or a drift measurement: fields, a submit button, and the estimate or the progress.
import { watchEffect } from 'vue';
import { describeEstimate, type BatchEstimate } from '#batch/plan/estimate';
import type { Result } from '#core/input/result';
import { useThroughputStore } from '../../stores/batch/runner';

defineProps<{
  submitLabel: string;
  writesFiles: boolean;
  runner: { estimate: Result<BatchEstimate>; progress: number | null; timeLeft: string; cancel(): void };
}>();
defineEmits<{ start: [] }>();
const throughput = useThroughputStore();
watchEffect(() => void throughput.measureEngineRate());
</script>

<template>
  <form novalidate @submit.prevent="$emit('start')">
    <fieldset :disabled="runner.progress !== null"><slot /></fieldset>
    <div class="actions">
      <template v-if="runner.progress === null">
        <button class="button primary" :disabled="!runner.estimate.ok">{{ submitLabel }}</button>
        <span :class="runner.estimate.ok ? 'muted' : 'danger'" data-test="estimate">
          {{
            runner.estimate.ok
              ? describeEstimate(runner.estimate.value, writesFiles)
              : runner.estimate.error.message
          }}
        </span>
      </template>
      <template v-else>
        <button type="button" class="button" @click="runner.cancel()">Cancel</button>
        <progress :value="runner.progress" aria-label="Progress" />
        <span class="muted" data-test="time-left">{{ runner.timeLeft }}</span>
      </template>
      <span class="secondary-actions"><slot name="secondary-actions" /></span>
    </div>
  </form>
</template>

<style scoped>
fieldset,
.actions,
.secondary-actions,
form :deep(label) {
  display: flex;
  align-items: center;
  gap: 6px;
}
fieldset {
  flex-wrap: wrap;
  gap: 7px 11px;
  min-width: 0;
  margin: 0;
  padding: 0;
  border: 0;
}
form :deep(.narrow) {
  width: 54px;
}
form :deep(select) {
  max-width: 190px;
  text-overflow: ellipsis;
}
form :deep([type='checkbox']) {
  margin: 0;
}
.actions {
  flex-wrap: wrap;
  gap: 6px 10px;
  margin: 9px 0;
}
progress {
  width: 200px;
}
.secondary-actions {
  margin-left: auto;
}
</style>
