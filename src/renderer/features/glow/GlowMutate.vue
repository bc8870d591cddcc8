<script setup lang="ts">
import { MUTATION_RANGES } from '#core/glow/mutate';
import { type GlowScore, GLOW_THUMBNAIL_SIZE } from '#core/glow/score';
import { useGlowMutationStore } from '../../stores/glow/mutation';
import ChoiceStrip from '../explore/ChoiceStrip.vue';
import JobButton from '../explore/JobButton.vue';
import GlowPixels from './GlowPixels.vue';
import './tiles.css';

const SCORE_COMPONENTS = ['brightness', 'structure', 'grain', 'colour'] as const;

const mutation = useGlowMutationStore();
const toPercent = (fraction: number): number => Math.round(100 * fraction);

function describeScore(score: GlowScore): string {
  const components = SCORE_COMPONENTS.map((component) => `${component} ${toPercent(score[component])}`);
  return `Score ${toPercent(score.total)}: ${components.join(', ')}`;
}
</script>

<template>
  <div class="bar">
    <ChoiceStrip v-model="mutation.mutationRange" label="Where to look" :choices="MUTATION_RANGES" />
    <button
      class="button"
      title="To the glow before the last press"
      :disabled="mutation.candidates.length === 0"
      data-repeatable
      @click="mutation.revertRound()"
    >
      Back
    </button>
    <span v-if="mutation.candidates.length > 0" class="muted clipped"
      >Best first. The bars are {{ SCORE_COMPONENTS.join(', ') }}.</span
    >
    <JobButton
      label="Mutate"
      :progress="mutation.progress"
      @start="mutation.runRound()"
      @stop="mutation.stop()"
    />
  </div>
  <p v-if="mutation.candidates.length === 0" class="muted">
    Mutate draws a dozen glows, near this one or anywhere, and takes the one that scores best. You see all
    twelve, and can take another.
  </p>
  <div v-else class="glow-sheet">
    <div class="glow-tiles" data-undoes-document data-test="dozen">
      <button
        v-for="(candidate, rank) in mutation.candidates"
        :key="rank"
        :title="describeScore(candidate.score)"
        :aria-label="describeScore(candidate.score)"
        :aria-pressed="mutation.isCandidateApplied(candidate)"
        @click="mutation.applyCandidate(candidate)"
      >
        <GlowPixels :pixels="candidate.pixels" :side="GLOW_THUMBNAIL_SIZE" />
        <span class="score">
          <b>{{ toPercent(candidate.score.total) }}</b>
          <span v-for="component in SCORE_COMPONENTS" :key="component"
            ><i :style="{ width: `${toPercent(candidate.score[component])}%` }"
          /></span>
        </span>
      </button>
    </div>
  </div>
</template>

<style scoped>
.glow-tiles {
  --columns: 6;
  --label-height: 18px;
  justify-content: center;
}
.score {
  display: grid;
  grid-template-columns: 24px repeat(4, 1fr);
  align-items: center;
  gap: 3px;
}
.score > span {
  display: flex;
  height: 3px;
  background: var(--line);
}
.score i {
  background: var(--accent);
}
</style>
