<script setup lang="ts">
import { X } from '@lucide/vue';
import { useToastsStore } from '../../stores/window/toasts';
import IconButton from '../../ui/IconButton.vue';

const toasts = useToastsStore();
</script>

<template>
  <div class="stack" role="status">
    <p
      v-for="toast in toasts.visibleToasts"
      :key="toast.text"
      :class="{ problem: toast.isError }"
      data-test="toast"
    >
      <span>{{ toast.text }}</span>
      <IconButton label="Dismiss" :icon="X" @click="toasts.dismiss(toast)" />
    </p>
  </div>
</template>

<style scoped>
.stack {
  position: fixed;
  right: 12px;
  bottom: 36px;
  z-index: 30;
  display: grid;
  gap: 6px;
  width: 380px;
}
p {
  display: flex;
  align-items: center;
  gap: 8px;
  padding: 6px 6px 6px 12px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--raised);
  box-shadow: 0 6px 20px #0003;
}
.problem {
  border-color: var(--danger);
}
span {
  flex: 1;
  overflow-wrap: anywhere;
}
</style>
