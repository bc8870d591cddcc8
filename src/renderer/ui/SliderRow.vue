<script setup lang="ts">
import { nextTick, useTemplateRef } from 'vue';
import DraftInput from './DraftInput.vue';

/** A slider and a text input. The input shows `displayValue` if given, and otherwise `value`. */
defineProps<{
  label: string;
  value: number;
  min: number;
  max: number;
  hint: string;
  displayValue?: number;
  step?: number;
  selected?: boolean;
  disabled?: boolean;
}>();
const emit = defineEmits<{
  slide: [value: number];
  type: [displayValue: number];
  step: [stepCount: number];
}>();
const valueInput = useTemplateRef('valueInput');

let pendingSlide: { value: number; timer: ReturnType<typeof setTimeout> } | null = null;

/** Input events fire in the task that renders a frame. Deferring the edit to its own task keeps both short. */
function deferSlide({ target }: Event): void {
  pendingSlide = {
    value: (target as HTMLInputElement).valueAsNumber,
    timer: pendingSlide?.timer ?? setTimeout(flushSlide),
  };
}

function flushSlide(): void {
  if (!pendingSlide) return;
  const { value, timer } = pendingSlide;
  pendingSlide = null;
  clearTimeout(timer);
  emit('slide', value);
}

function commitText(text: string): void {
  const parsedValue = text.trim() === '' ? NaN : Number(text.replace('−', '-').replace(',', '.'));
  if (!Number.isNaN(parsedValue)) emit('type', parsedValue);
}

/** Steps from the typed value, which reaches the parent's props on the next tick. */
async function stepValue(stepCount: number): Promise<void> {
  valueInput.value?.commitDraft();
  await nextTick();
  emit('step', stepCount);
}
</script>

<template>
  <div class="knob" :class="{ selected }" data-undoes-document>
    <span class="clipped"><slot /></span>
    <input
      type="range"
      :aria-label="label"
      :aria-valuetext="String(displayValue ?? value)"
      :min="min"
      :max="max"
      :step="step"
      :disabled="disabled"
      :value="value"
      @input="deferSlide"
      @change="flushSlide"
    />
    <DraftInput
      ref="valueInput"
      class="quiet-input"
      inputmode="decimal"
      :aria-label="`${label}, value`"
      :title="hint"
      :disabled="disabled"
      :model-value="displayValue ?? value"
      @commit="commitText"
      @keydown.up.prevent="stepValue(1)"
      @keydown.down.prevent="stepValue(-1)"
    />
  </div>
</template>

<style scoped>
.knob {
  display: grid;
  grid-template-columns: var(--label-width, 66px) minmax(40px, 1fr) var(--value-width, 48px);
  align-items: center;
  gap: 4px;
  height: 20px;
  padding-left: 4px;
  border-radius: 4px;
}
.selected {
  background: var(--selected);
}
.quiet-input {
  height: 18px;
  text-align: right;
}
input[type='range'] {
  min-width: 0;
  height: 16px;
  margin: 0;
  background: var(--track, linear-gradient(var(--line), var(--line))) center / 100% 3px no-repeat;
  appearance: none;
  cursor: pointer;
}
input[type='range']::-webkit-slider-thumb {
  width: 11px;
  height: 11px;
  border-radius: 50%;
  background: var(--accent);
  appearance: none;
}
input:disabled {
  opacity: 0.4;
}
</style>
