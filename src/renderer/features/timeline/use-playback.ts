import { useDocumentVisibility, useIntervalFn } from '@vueuse/core';
import { type Ref, watch } from 'vue';
import { useTimelineStore } from '../../stores/explore/timeline';

const MS_PER_FRAME = 60;

export interface Playback {
  readonly playing: Readonly<Ref<boolean>>;
  readonly toggle: () => void;
  readonly seek: (position: number) => void;
}

/** Plays once to the end. Stops when its component unmounts or the window is hidden. */
export function usePlayback(): Playback {
  const timeline = useTimelineStore();
  const {
    isActive: playing,
    pause,
    resume,
  } = useIntervalFn(advanceFrame, MS_PER_FRAME, { immediate: false });
  watch(useDocumentVisibility(), pause);

  function advanceFrame(): void {
    if (timeline.frameIndex < timeline.lastFrameIndex) timeline.frameIndex++;
    if (timeline.frameIndex === timeline.lastFrameIndex) pause();
  }

  function toggle(): void {
    if (playing.value) return pause();
    if (timeline.frameIndex === timeline.lastFrameIndex) timeline.frameIndex = 0;
    resume();
  }

  function seek(position: number): void {
    pause();
    timeline.frameIndex = position;
  }

  return { playing, toggle, seek };
}
