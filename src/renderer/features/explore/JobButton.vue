<script setup lang="ts">
/** Starts a job, or stops the running one. It is a single button, so that it keeps the focus. */
const props = defineProps<{ label: string; progress: number | null; disabled?: boolean }>();
const emit = defineEmits<{ start: []; stop: [] }>();

function handleClick(): void {
  if (props.progress === null) emit('start');
  else emit('stop');
}
</script>

<template>
  <span class="job">
    <progress v-if="progress !== null" :value="progress" aria-label="Progress" />
    <button
      type="button"
      class="button"
      :class="{ primary: progress === null }"
      :disabled="disabled && progress === null"
      @click="handleClick"
    >
      {{ progress === null ? label : 'Stop' }}
    </button>
  </span>
</template>

<style scoped>
.job {
  display: inline-flex;
  flex: none;
  align-items: center;
  gap: 8px;
  margin-left: auto;
}
progress {
  width: 90px;
}
button {
  justify-content: center;
  min-width: 92px;
}
</style>
