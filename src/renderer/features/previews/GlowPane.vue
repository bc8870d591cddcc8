<script setup lang="ts">
import { Contrast, Dices, SlidersHorizontal } from '@lucide/vue';
import { computed } from 'vue';
import { useDocumentStore } from '../../stores/document/document';
import { useGlowStore } from '../../stores/glow/glow';
import { useGlowExportStore } from '../../stores/glow/export';
import { useGlowMutationStore } from '../../stores/glow/mutation';
import { useGpuStore } from '../../stores/previews/gpu';
import { usePanesStore } from '../../stores/window/panes';
import IconButton from '../../ui/IconButton.vue';
import AnimateButton from '../glow/AnimateButton.vue';
import GlowCanvas from './GlowCanvas.vue';
import PreviewFrame from './PreviewFrame.vue';

const document = useDocumentStore();
const graphics = useGpuStore();
const panes = usePanesStore();
const glow = useGlowStore();
const mutation = useGlowMutationStore();
const exports = useGlowExportStore();
const isAvailable = computed(() => !!graphics.context && !!glow.knobs);

function mutateGlow(): void {
  panes.lowerTab = 'glow';
  glow.section = 'mutate';
  void mutation.runRound();
}

function showParameters(): void {
  panes.lowerTab = 'glow';
  panes.maximized = null;
  glow.section = 'knobs';
}
</script>

<template>
  <PreviewFrame title="Glow" :stale="isAvailable && !glow.isCustom && !document.message">
    <template v-if="isAvailable" #tools>
      <AnimateButton />
      <IconButton
        label="Ink on paper"
        :icon="Contrast"
        :aria-pressed="glow.knobs?.inverted"
        @click="glow.invert()"
      />
      <IconButton label="Mutate the glow" :icon="Dices" @click="mutateGlow" />
      <IconButton label="The glow’s knobs" :icon="SlidersHorizontal" @click="showParameters" />
    </template>
    <GlowCanvas
      v-if="graphics.context && glow.scene"
      :graphics="graphics.context"
      :scene="glow.scene"
      :frame="exports.previewAspect"
    />
    <p v-else-if="graphics.context === null" class="muted absent">
      The glow and the turning solid need WebGPU, which this machine does not offer. Everything else works.
    </p>
    <template #caption>
      <span v-if="mutation.progress !== null">Mutating… {{ Math.floor(100 * mutation.progress) }}%</span>
      <span v-else-if="exports.previewAspect" class="clipped"
        >Framed for {{ exports.previewAspect.width }} × {{ exports.previewAspect.height }}</span
      >
      <span v-else class="clipped">A companion to the world, not its cells</span>
    </template>
  </PreviewFrame>
</template>

<style scoped>
.absent {
  max-width: 220px;
  padding: 12px;
  text-align: center;
}
</style>
