<script setup lang="ts">
import { ref, watchEffect } from 'vue';
import { formatGrid, validateGrid, type Shape, toGrid } from '#core/receiver/grid';
import { useDocumentStore } from '../../stores/document/document';
import { useToastsStore } from '../../stores/window/toasts';

const PRESET_SIZES = { flat: [64, 128, 256, 512, 1024, 2048, 4096], solid: [32, 48, 64, 96, 128, 192, 256] };
const CUSTOM_SIZE = 0;

const { shape } = defineProps<{ shape: Shape }>();
const document = useDocumentStore();
const selectedSize = ref(CUSTOM_SIZE);
const syncSelectedSize = (): number => (selectedSize.value = document.previewSizes[shape]);
watchEffect(syncSelectedSize);

function applySize(size: number): void {
  const grid = validateGrid(shape, size);
  if (grid.ok) document.previewSizes = { ...document.previewSizes, [shape]: size };
  else useToastsStore().showError(grid.error.message);
  syncSelectedSize();
}

function commitCustomSize({ target }: Event): void {
  const { value } = target as HTMLInputElement;
  if (selectedSize.value !== CUSTOM_SIZE) return;
  if (value === '') syncSelectedSize();
  else applySize(Number(value));
}
</script>

<template>
  <select
    v-if="selectedSize !== CUSTOM_SIZE"
    v-model="selectedSize"
    class="quiet-input"
    :aria-label="`Size of the ${shape} preview`"
    title="The hills of another size stand elsewhere. Look at the size that you will export."
    @change="selectedSize !== CUSTOM_SIZE && applySize(selectedSize)"
  >
    <option
      v-for="size in [...new Set([...PRESET_SIZES[shape], selectedSize])].sort((a, b) => a - b)"
      :key="size"
      :value="size"
    >
      {{ formatGrid(toGrid({ shape, size })) }}
    </option>
    <option :value="CUSTOM_SIZE">Other…</option>
  </select>
  <input
    v-else
    :ref="(input) => (input as HTMLInputElement | null)?.focus()"
    class="quiet-input"
    type="number"
    step="2"
    :aria-label="`Size of the ${shape} preview`"
    @keydown.enter="commitCustomSize"
    @keydown.escape="syncSelectedSize"
    @blur="commitCustomSize"
  />
</template>

<style scoped>
input {
  width: 70px;
}
</style>
