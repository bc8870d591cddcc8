<script setup lang="ts">
import type { Component } from 'vue';

defineProps<{ label: string; icon: Component }>();
</script>

<template>
  <button type="button" :aria-label="label" :title="label"><component :is="icon" :size="14" /></button>
</template>

<style scoped>
button {
  display: inline-grid;
  flex: none;
  place-items: center;
  width: 24px;
  height: 24px;
  border-radius: 5px;
  color: var(--muted);
}
button:enabled:hover {
  background: var(--hover);
  color: var(--text);
}
</style>
