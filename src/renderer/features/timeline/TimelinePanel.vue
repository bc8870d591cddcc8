<script setup lang="ts">
import { ChevronFirst, ChevronLast, Pause, Play } from '@lucide/vue';
import { watchDebounced } from '@vueuse/core';
import { computed, onUnmounted } from 'vue';
import { formatGrid, isSameGrid, SHAPES } from '#core/receiver/grid';
import { useDocumentStore } from '../../stores/document/document';
import { useTimelineStore } from '../../stores/explore/timeline';
import IconButton from '../../ui/IconButton.vue';
import ChoiceStrip from '../explore/ChoiceStrip.vue';
import JobButton from '../explore/JobButton.vue';
import WorldImage from '../explore/WorldImage.vue';
import { describeFrame, findStageEndIndices } from './plot-data';
import TimelinePlots from './TimelinePlots.vue';
import { usePlayback } from './use-playback';

/** Gives the previews priority while the user types. */
const RECORD_DEBOUNCE_MS = 250;

const document = useDocumentStore();
const timeline = useTimelineStore();
const { playing, toggle, seek } = usePlayback();
const frame = computed(() => timeline.recording?.frames[timeline.frameIndex]);
const stageEnds = computed(() => findStageEndIndices(timeline.recording?.frames ?? []));
const previousStageEnd = computed(() => stageEnds.value.findLast((index) => index < timeline.frameIndex));
const nextStageEnd = computed(() => stageEnds.value.find((index) => index > timeline.frameIndex));
const errorMessage = computed(() =>
  document.message ? timeline.errorMessage : 'This needs a message that is accepted.',
);

let isMounted = true;
void timeline.recordTimeline();
watchDebounced(
  [() => document.message, () => timeline.previewGrid, () => document.openCount],
  () => isMounted && timeline.recordTimeline(),
  { debounce: RECORD_DEBOUNCE_MS },
);
onUnmounted(() => {
  isMounted = false;
  timeline.cancel();
});
</script>

<template>
  <div class="timeline">
    <div class="tools">
      <ChoiceStrip v-model="timeline.shape" label="Shape" :choices="SHAPES" />
      <span class="transport">
        <IconButton
          label="Back a stage"
          :icon="ChevronFirst"
          :disabled="!frame"
          data-repeatable
          @click="seek(previousStageEnd ?? 0)"
        />
        <IconButton
          :label="playing ? 'Pause' : 'Play'"
          :icon="playing ? Pause : Play"
          :disabled="!frame"
          data-repeatable
          @click="toggle"
        />
        <IconButton
          label="Forward a stage"
          :icon="ChevronLast"
          :disabled="!frame"
          data-repeatable
          @click="seek(nextStageEnd ?? timeline.lastFrameIndex)"
        />
      </span>
      <p v-if="errorMessage && !timeline.isUpToDate" class="clipped danger" role="alert">
        {{ errorMessage }}
      </p>
      <p v-else-if="timeline.recording && frame" class="clipped">
        {{ describeFrame(timeline.recording, frame) }}
      </p>
      <JobButton
        v-if="!timeline.isUpToDate"
        label="Record"
        :progress="timeline.progress"
        :disabled="!document.message"
        @start="timeline.recordTimeline()"
        @stop="timeline.cancel()"
      />
      <span
        v-else-if="frame"
        class="muted size"
        :title="`Fingerprint of the last frame: ${timeline.recording?.fingerprint}`"
      >
        Built at {{ formatGrid(frame.field)
        }}{{ isSameGrid(frame.field, timeline.previewGrid) ? '' : ', not the preview’s size' }}
      </span>
    </div>
    <div v-if="timeline.recording && frame" class="body" :class="{ stale: !timeline.isUpToDate }">
      <WorldImage class="screen" :field="frame.field" role="img" aria-label="The field at this moment" />
      <TimelinePlots
        :timeline="timeline.recording"
        :position="timeline.frameIndex"
        @seek="seek"
        @toggle="toggle"
      />
    </div>
  </div>
</template>

<style scoped>
.timeline {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  gap: 8px;
  min-width: 560px;
  height: 100%;
  min-height: 220px;
}
.tools {
  display: flex;
  align-items: center;
  gap: 10px;
}
.transport {
  display: flex;
}
.size {
  margin-left: auto;
  white-space: nowrap;
}
.body {
  display: flex;
  gap: 14px;
}
.stale {
  opacity: 0.55;
}
.screen {
  flex: none;
  max-width: 40%;
  height: 100%;
  object-fit: contain;
}
</style>
