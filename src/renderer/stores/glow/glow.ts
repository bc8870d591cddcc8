// The open world's glow: derived from its message until a knob is changed, and then a part of the document.
import { usePreferredReducedMotion, useWindowFocus } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { deriveGlowParameters } from '#core/glow/derive';
import { roundToFloat32, type GlowParameters, type GlowScene } from '#core/glow/glow-parameters';
import { toGlowLink } from '#core/glow/link';
import { copyText } from '../window/clipboard';
import { useDocumentStore } from '../document/document';
import { useGpuStore } from '../previews/gpu';
import { usePanesStore } from '../window/panes';

export const GLOW_SECTIONS = ['knobs', 'mutate', 'presets', 'shader', 'export'] as const;

function roundTime(seconds: number): number {
  return roundToFloat32(Math.round(100 * seconds) / 100);
}

export const useGlowStore = defineStore('glow', () => {
  const document = useDocumentStore();
  const gpu = useGpuStore();
  const panes = usePanesStore();
  const section = shallowRef<(typeof GLOW_SECTIONS)[number]>('knobs');
  const saved = computed(() => document.content.glow);
  const isCustom = computed(() => saved.value.kind === 'knobs');

  /** Keeps the last knobs while the message is invalid, and the same object if an edit does not change them. */
  const cachedKnobs = computed((previous?: { openCount: number; knobs: GlowParameters | null }) => {
    const openCount = document.openCount;
    const previousKnobs = previous?.openCount === openCount ? previous.knobs : null;
    const next =
      saved.value.kind === 'knobs'
        ? saved.value.knobs
        : document.message && deriveGlowParameters(document.message);
    return {
      openCount,
      knobs: next === null || JSON.stringify(next) === JSON.stringify(previousKnobs) ? previousKnobs : next,
    };
  });
  const knobs = computed(() => cachedKnobs.value.knobs);

  /** The playback position. A stopped glow always shows the document's time, so that a save holds what is on screen. */
  const playbackTime = shallowRef<number | null>(null);
  const savedTime = computed(() => (saved.value.kind === 'knobs' ? saved.value.time : 0));
  const time = computed(() => playbackTime.value ?? savedTime.value);
  const scene = computed((): GlowScene | null => knobs.value && { knobs: knobs.value, time: time.value });
  const isPlaying = shallowRef(false);
  const isUserPlayback = shallowRef(false);
  watch([savedTime, isPlaying, () => document.openCount], () => (playbackTime.value = null), {
    flush: 'sync',
  });

  function setScene(next: GlowScene, gesture?: string): void {
    const existingFields = isCustom.value ? saved.value : {};
    document.applyChanges(
      { glow: { ...existingFields, kind: 'knobs', knobs: next.knobs, time: roundToFloat32(next.time) } },
      gesture,
    );
  }

  function updateKnobs(updater: (knobs: GlowParameters) => GlowParameters, gesture?: string): void {
    if (!knobs.value) return;
    const next = updater(knobs.value);
    if (JSON.stringify(next) === JSON.stringify(knobs.value)) return;
    setScene({ knobs: next, time: savedTime.value }, gesture);
  }

  /** Time is stored with the knobs, so setting it turns a derived glow into a custom one. */
  function stopAt(seconds: number): void {
    const stopTime = roundTime(seconds);
    isPlaying.value = false;
    if (knobs.value && stopTime !== savedTime.value)
      setScene({ knobs: knobs.value, time: stopTime }, 'glow time');
  }

  /** Pausing playback that started automatically is no edit, so the glow returns to the document's time. */
  function togglePlayback(): void {
    if (isPlaying.value && isUserPlayback.value) return stopAt(time.value);
    isPlaying.value = !isPlaying.value;
    isUserPlayback.value = isPlaying.value;
  }

  // An idle window must not use the GPU, so the glow autoplays only while the user is viewing it.
  const motionPreference = usePreferredReducedMotion();
  const isInView = computed(
    () =>
      panes.maximized === 'Glow' ||
      (panes.maximized === null && panes.lowerTab === 'glow' && section.value === 'knobs'),
  );
  watch(
    () => isInView.value && gpu.context?.software === false && motionPreference.value !== 'reduce',
    (shouldAutoplay) => {
      isPlaying.value = shouldAutoplay;
      isUserPlayback.value = false;
    },
    { immediate: true },
  );
  const isWindowFocused = useWindowFocus();
  const isOccluded = computed(() => panes.maximized !== null && panes.maximized !== 'Glow');
  const isAnimating = computed(
    () => isPlaying.value && !isOccluded.value && (isUserPlayback.value || isWindowFocused.value),
  );

  // Without a message, the other panels have nothing to show.
  watch(
    () => document.openCount,
    () => document.content.message === null && (panes.lowerTab = 'glow'),
  );

  function copyScene(description: string, formatScene: (currentScene: GlowScene) => string): void {
    if (scene.value) copyText(formatScene(scene.value), `Copied ${description}.`);
  }

  return {
    section,
    saved,
    isCustom,
    knobs,
    playbackTime,
    time,
    scene,
    isPlaying,
    isAnimating,
    isOccluded,
    setScene,
    updateKnobs,
    stopAt,
    togglePlayback,
    copyScene,
    copyLink: (): void => copyScene('the glow’s link', toGlowLink),
    invert: (): void =>
      updateKnobs((currentKnobs) => ({ ...currentKnobs, inverted: !currentKnobs.inverted })),
    reset(): void {
      document.applyChanges({ glow: { kind: 'derived' } });
      playbackTime.value = null;
    },
  };
});
