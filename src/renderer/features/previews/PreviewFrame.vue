<script setup lang="ts">
import { Maximize2, Minimize2 } from '@lucide/vue';
import { onKeyStroke } from '@vueuse/core';
import { computed } from 'vue';
import { usePanesStore } from '../../stores/window/panes';
import IconButton from '../../ui/IconButton.vue';
import PaneFrame from '../../ui/PaneFrame.vue';

const { title } = defineProps<{ title: string; stale: boolean }>();
const panes = usePanesStore();
const filling = computed({
  get: () => panes.maximized === title,
  set: (isMaximized) => (panes.maximized = isMaximized ? title : null),
});
onKeyStroke('Escape', () => (filling.value = false));
</script>

<template>
  <PaneFrame :title="title" :class="{ filling }" :inert="panes.maximized !== null && !filling">
    <template #beside-title><slot name="beside-title" /></template>
    <template #tools>
      <slot name="tools" />
      <IconButton
        :label="filling ? 'Back to all panes' : 'Fill the window'"
        :icon="filling ? Minimize2 : Maximize2"
        @click="filling = !filling"
      />
    </template>
    <div class="stage">
      <div class="picture" :class="{ stale }"><slot /></div>
      <div class="notes">
        <p v-if="stale" class="warning">Stale: not the bytes in the editor</p>
        <slot name="notes" />
      </div>
      <slot name="progress" />
    </div>
    <div class="caption muted"><slot name="caption" /></div>
  </PaneFrame>
</template>

<style scoped>
.filling {
  position: absolute;
  inset: 0;
  z-index: 10;
}
.pane :deep(header .tools) {
  gap: 2px;
}
.pane :deep(header [aria-pressed='true']) {
  background: var(--selected);
  color: var(--accent);
}
.stage {
  position: relative;
  flex: 1;
  min-height: 0;
  background: var(--stage);
}
.picture {
  position: absolute;
  inset: 0;
  display: grid;
  place-items: center;
  container-type: size;
}
.picture.stale {
  opacity: 0.4;
  filter: grayscale(0.8);
}
.picture :deep(canvas) {
  display: block;
  width: 100cqw;
  height: 100cqh;
}
.notes {
  position: absolute;
  inset: 8px 8px auto;
  display: grid;
  gap: 4px;
  justify-items: start;
  pointer-events: none;
}
.notes :deep(p) {
  padding: 3px 8px;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--raised);
  font-size: 11px;
  pointer-events: auto;
}
.caption {
  display: flex;
  flex: none;
  align-items: center;
  gap: 8px;
  height: 26px;
  padding: 0 10px;
  font-size: 11px;
  white-space: nowrap;
}
</style>
