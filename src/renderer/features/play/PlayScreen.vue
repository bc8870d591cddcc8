<script setup lang="ts">
import { LogOut } from '@lucide/vue';
import { computed, nextTick, ref, watch } from 'vue';
import { formatGrid, toGrid } from '#core/receiver/grid';
import { useGpuStore } from '../../stores/previews/gpu';
import { usePlayStore } from '../../stores/play/play';
import PaneFrame from '../../ui/PaneFrame.vue';
import ControlsTable from './ControlsTable.vue';
import EditsPanel from './EditsPanel.vue';
import StoredLogList from './StoredLogList.vue';
import PlayView from './PlayView.vue';

const ROCK = 4;

const graphics = useGpuStore();
const play = usePlayStore();
const material = ref(ROCK);
const site = computed(() => (play.preparation ?? play.session)?.target);

let previousFocus: Element | null = null;
watch(
  () => play.isOpen,
  async (open) => {
    if (open) return void (previousFocus = document.activeElement);
    await nextTick();
    if (previousFocus instanceof HTMLElement) previousFocus.focus();
  },
);
</script>

<template>
  <PaneFrame v-if="play.isOpen && site" title="Play" class="play">
    <template #beside-title>
      <span class="muted">{{ formatGrid(toGrid({ shape: 'solid', size: site.size })) }}</span>
    </template>
    <template #tools>
      <button class="button leave" @click="play.exitPlay()"><LogOut :size="14" />Leave play</button>
    </template>
    <div class="body">
      <div class="stage">
        <p v-if="play.preparation" role="status">
          Building, {{ Math.floor(100 * play.preparation.progress) }}%
        </p>
        <PlayView
          v-else-if="graphics.context && play.session"
          v-model:material="material"
          :graphics="graphics.context"
          :session="play.session"
        />
        <p v-else-if="graphics.context === null">
          Walking needs WebGPU. A log can still be replayed, undone and exported.
        </p>
      </div>
      <div class="side">
        <template v-if="play.session">
          <EditsPanel :session="play.session" />
          <StoredLogList :site="site" />
          <ControlsTable v-if="graphics.context" v-model:material="material" :vocabulary="site.vocabulary" />
        </template>
      </div>
    </div>
  </PaneFrame>
</template>

<style scoped>
.play {
  position: absolute;
  inset: 0;
  z-index: 10;
}
.leave {
  height: 24px;
}
.body {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr) 300px;
  min-height: 0;
}
.stage {
  position: relative;
  display: grid;
  place-items: center;
  background: var(--stage);
}
.side {
  display: flex;
  flex-direction: column;
  gap: 14px;
  padding: 10px 12px;
  overflow: auto;
  border-left: 1px solid var(--line);
}
.side > :deep(section) {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
}
.side :deep(h3) {
  font-weight: 600;
}
.side :deep(.row) {
  display: flex;
  align-items: center;
  gap: 6px;
}
</style>
