<script setup lang="ts">
import { Keyboard } from '@lucide/vue';
import { computed } from 'vue';
import { formatDuration } from '#core/util/duration';
import { pluralize } from '#core/util/strings';
import { formatGrid, SHAPES } from '#core/receiver/grid';
import { useDocumentStore } from '../../stores/document/document';
import { useGpuStore } from '../../stores/previews/gpu';
import { usePanesStore } from '../../stores/window/panes';
import { usePreviewsStore } from '../../stores/previews/previews';
import IconButton from '../../ui/IconButton.vue';

const document = useDocumentStore();
const gpu = useGpuStore();
const panes = usePanesStore();
const previews = usePreviewsStore();

const builds = computed(() =>
  SHAPES.flatMap((shape) => (previews.isStale(shape) ? [] : (previews.getState(shape).preview ?? []))),
);
const engineLabels = computed(() =>
  [...new Set(SHAPES.flatMap((shape) => previews.getState(shape).preview?.engineLabel ?? []))].join(' and '),
);
const adapterLabel = computed(() => {
  if (!gpu.context) return gpu.context === null ? 'No WebGPU: plain previews, no glow' : '';
  return `WebGPU: ${gpu.context.adapterName}${gpu.context.software ? ' (software)' : ''}`;
});
</script>

<template>
  <footer data-test="status">
    <span>{{ pluralize(document.bytes.length, 'byte') }}</span>
    <span v-if="document.error" class="danger">refused: {{ document.error.code }}</span>
    <span v-else-if="builds[0]">{{ builds[0].report.frozen ? 'frozen' : 'sampled' }}</span>
    <span
      v-for="{ field, report, seconds } in builds"
      :key="field.shape"
      :title="report.fingerprint"
      :data-test="`timing-${field.shape}`"
      :data-seconds="seconds"
      :class="{ behind: previews.isOutdated(field.shape) }"
    >
      {{ formatGrid(field) }} <code>{{ report.fingerprint.slice(0, 8) }}</code> in
      {{ formatDuration(seconds) }}
    </span>
    <label>
      Engine
      <select v-model="previews.engine" class="quiet-input">
        <option value="auto">Automatic</option>
        <option value="cpu">CPU</option>
        <option value="gpu" :disabled="!gpu.context">GPU</option>
        <option value="reference">Reference</option>
      </select>
    </label>
    <span data-test="engine">{{ engineLabels }}</span>
    <span class="clipped" :class="{ warning: !gpu.context }" data-test="adapter">{{ adapterLabel }}</span>
    <IconButton label="Keyboard shortcuts" :icon="Keyboard" @click="panes.isShortcutsDialogOpen = true" />
  </footer>
</template>

<style scoped>
footer {
  display: flex;
  align-items: center;
  gap: 16px;
  height: 25px;
  padding: 0 4px 0 10px;
  color: var(--muted);
  font-size: 11px;
  white-space: nowrap;
}
.behind {
  opacity: 0.4;
  transition: opacity 0.1s 0.4s;
}
label {
  margin-left: auto;
}
select,
code {
  color: var(--text);
}
</style>
