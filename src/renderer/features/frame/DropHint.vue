<script setup lang="ts">
import { refAutoReset, useEventListener } from '@vueuse/core';

/** `dragover` fires at least every 350 ms, and a drag can end without any event. */
const fileCount = refAutoReset(0, 600);
useEventListener('dragover', ({ dataTransfer }) => {
  fileCount.value = [...(dataTransfer?.items ?? [])].filter(({ kind }) => kind === 'file').length;
});
useEventListener('drop', () => (fileCount.value = 0), { capture: true });
</script>

<template>
  <div v-if="fileCount > 0" class="hint" data-test="drop-hint">
    <p>{{ fileCount === 1 ? 'Drop to open' : `Drop to import ${fileCount} files into the library` }}</p>
  </div>
</template>

<style scoped>
.hint {
  position: fixed;
  inset: 6px;
  z-index: 25;
  display: grid;
  place-items: center;
  border: 2px dashed var(--accent);
  border-radius: 10px;
  background: var(--selected);
  pointer-events: none;
}
p {
  padding: 10px 18px;
  border-radius: 8px;
  background: var(--raised);
  box-shadow: 0 6px 20px #0003;
  font-size: 14px;
  font-weight: 600;
}
</style>
