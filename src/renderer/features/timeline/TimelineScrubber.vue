<script setup lang="ts">
import type { Timeline } from '#core/search/timeline';
import { describeFrame, findNearestFrameIndex } from './plot-data';

/** With more stages, the labels do not fit. */
const MAX_LABELLED_STAGES = 12;

/** Overlays the plots. Frames are unevenly spaced in time, so the range input handles only the keyboard. */
const { timeline } = defineProps<{ timeline: Timeline; position: number }>();
const emit = defineEmits<{ seek: [position: number] }>();
const toCssPercent = (sweeps: number): string => `${(100 * sweeps) / timeline.sweeps}%`;

function handlePointer({ currentTarget, clientX, pointerId, type, button }: PointerEvent): void {
  const track = currentTarget as HTMLElement;
  if (type === 'pointerdown' && button === 0) {
    track.setPointerCapture(pointerId);
    track.querySelector('input')?.focus();
  }
  if (!track.hasPointerCapture(pointerId)) return;
  const { left, width } = track.getBoundingClientRect();
  emit('seek', findNearestFrameIndex(timeline.frames, (timeline.sweeps * (clientX - left)) / width));
}
</script>

<template>
  <div class="track" @pointerdown.prevent="handlePointer" @pointermove="handlePointer">
    <span
      v-for="({ sweeps }, stage) in timeline.stages"
      :key="stage"
      class="clipped muted stage"
      :style="{ width: toCssPercent(sweeps) }"
    >
      <small v-if="timeline.stages.length <= MAX_LABELLED_STAGES">{{
        stage === 0 ? 'Stage 1' : stage + 1
      }}</small>
    </span>
    <i class="playhead" :style="{ left: toCssPercent(timeline.frames[position].epoch) }" />
    <input
      type="range"
      aria-label="Moment"
      :max="timeline.frames.length - 1"
      :value="position"
      :aria-valuetext="describeFrame(timeline, timeline.frames[position])"
      @input="emit('seek', ($event.target as HTMLInputElement).valueAsNumber)"
    />
  </div>
</template>

<style scoped>
.track {
  position: relative;
  display: flex;
  cursor: ew-resize;
  touch-action: none;
}
.track:has(:focus-visible) {
  outline: 2px solid var(--accent);
  outline-offset: 2px;
}
.stage:has(small) {
  box-shadow: inset 1px 0 var(--line);
}
small {
  padding-left: 6px;
  font-size: 11px;
}
.playhead {
  position: absolute;
  inset-block: 0;
  width: 2px;
  margin-left: -1px;
  background: var(--text);
}
input {
  position: absolute;
  inset: 0;
  width: 100%;
  margin: 0;
  opacity: 0;
  pointer-events: none;
}
</style>
