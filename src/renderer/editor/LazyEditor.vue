<script setup lang="ts">
import { effectScope, onMounted, useTemplateRef } from 'vue';

/** `load` imports an editor's module, and resolves to the function that mounts it. */
const props = defineProps<{ load: () => Promise<(container: HTMLElement) => void> }>();
const container = useTemplateRef('container');
const scope = effectScope();

onMounted(async () => {
  const mount = await props.load();
  const element = container.value;
  if (element && scope.active) scope.run(() => mount(element));
});
</script>

<template>
  <div ref="container" class="editor" data-undoes-document />
</template>

<style scoped>
.editor {
  flex: 1;
  min-height: 0;
}
.editor :deep(:is(.line-label, .raw-value-hint)) {
  color: var(--faint) !important;
}
.editor :deep(.raw-value-hint) {
  margin-left: 2px;
  font-size: 10px;
}
.editor :deep(.selected-text) {
  border-radius: 3px;
  background: var(--selected);
}
</style>
