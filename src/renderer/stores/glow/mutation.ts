// Rounds of glow mutation. Each applies its best candidate and keeps the rest, so that the user can pick another.
import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import type { Glow, GlowParameters } from '#core/glow/glow-parameters';
import type { GlowCandidate, MutationRange } from '#core/glow/mutate';
import { GLOW_PRESETS } from '#core/glow/presets';
import { rebaseValue } from '#core/search/rebase';
import { useDocumentStore } from '../document/document';
import { useGlowStore } from './glow';
import { useGlowTask } from './task';
import { useGpuStore } from '../previews/gpu';

interface MutationRound {
  readonly previousGlow: Glow;
  readonly baseKnobs: GlowParameters;
  readonly time: number;
  readonly candidates: readonly GlowCandidate[];
  /** The knobs of each candidate that has been applied. */
  readonly appliedKnobs: Set<GlowParameters>;
}

/** 22 MB of thumbnails. The document's undo history is longer. */
const MAX_ROUND_COUNT = 50;

export const useGlowMutationStore = defineStore('glow-mutate', () => {
  const document = useDocumentStore();
  const glow = useGlowStore();
  const { progress, run, stop } = useGlowTask();
  const mutationRange = shallowRef<MutationRange>('anywhere');
  const rounds = shallowRef<MutationRound[]>([]);
  const lastRound = computed(() => rounds.value.at(-1));

  /** The glow's knobs with the candidate's changes, in place of those of any applied earlier. */
  function getRebasedKnobs({ knobs }: GlowCandidate): GlowParameters {
    if (!lastRound.value || !glow.knobs) return knobs;
    const { baseKnobs, appliedKnobs } = lastRound.value;
    return rebaseValue(glow.knobs, {
      base: baseKnobs,
      result: knobs,
      superseded: [...appliedKnobs],
    });
  }

  function chooseKnobs(knobs: GlowParameters): void {
    glow.setScene({ knobs, time: glow.isPlaying ? (lastRound.value?.time ?? 0) : glow.time });
  }

  function applyCandidate(candidate: GlowCandidate): void {
    chooseKnobs(getRebasedKnobs(candidate));
    lastRound.value?.appliedKnobs.add(candidate.knobs);
  }

  async function runRound(): Promise<void> {
    const scene = glow.scene ?? { knobs: GLOW_PRESETS.clouds, time: 0 };
    const candidates = await useGpuStore().withRefinementPaused(
      run<GlowCandidate[]>((api, options) => api.mutateGlow(scene, mutationRange.value, options)),
    );
    if (!candidates) return;
    rounds.value = [
      ...rounds.value.slice(1 - MAX_ROUND_COUNT),
      {
        previousGlow: glow.saved,
        baseKnobs: scene.knobs,
        time: scene.time,
        candidates,
        appliedKnobs: new Set([candidates[0].knobs]),
      },
    ];
    // This candidate is applied automatically, so knobs that the user changed during the search take precedence.
    const userKnobs = (glow.isCustom && glow.knobs) || scene.knobs;
    chooseKnobs(rebaseValue(candidates[0].knobs, { base: scene.knobs, result: userKnobs, superseded: [] }));
  }

  function revertRound(): void {
    if (!lastRound.value) return;
    document.applyChanges({ glow: lastRound.value.previousGlow });
    rounds.value = rounds.value.slice(0, -1);
  }

  watch(
    () => document.openCount,
    () => {
      stop();
      rounds.value = [];
    },
  );

  return {
    mutationRange,
    progress,
    candidates: computed(() => lastRound.value?.candidates ?? []),
    runRound,
    stop,
    revertRound,
    applyCandidate,
    isCandidateApplied: (candidate: GlowCandidate): boolean =>
      JSON.stringify(getRebasedKnobs(candidate)) === JSON.stringify(glow.knobs),
  };
});
