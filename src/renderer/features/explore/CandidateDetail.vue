<script setup lang="ts">
import { computeDrift, computeComposition } from '#core/measure/drift';
import { QUALITIES, type Quality } from '#core/search/score';
import type { WorldCandidate } from '#core/search/candidate';
import { useDocumentStore } from '../../stores/document/document';
import CompositionBar from '../../ui/CompositionBar.vue';
import ChangeList from './ChangeList.vue';

const QUALITY_DESCRIPTIONS: Record<Quality, string> = {
  variety: 'How evenly the materials share the world. A solid block has none.',
  form: 'How far cells gather into regions. Noise has none.',
  relief: 'How much the world varies at one height. Flat layers have none.',
};

defineProps<{
  candidate: WorldCandidate;
  original: WorldCandidate;
  noun: string;
  rank: number;
  canRevert: boolean;
}>();
defineEmits<{ revert: [] }>();
const document = useDocumentStore();
</script>

<template>
  <section aria-label="Details">
    <header>
      <h3>{{ candidate === original ? 'The original' : `${noun} ${rank}` }}</h3>
      <span class="muted">
        score <b>{{ candidate.score.total }}</b>
        <template v-if="candidate !== original">, was {{ original.score.total }}</template>
      </span>
    </header>
    <CompositionBar
      class="composition"
      :shares="computeComposition(candidate.counts)"
      :materials="document.vocabulary"
    />
    <p class="qualities muted">
      <span v-for="quality in QUALITIES" :key="quality" :title="QUALITY_DESCRIPTIONS[quality]">
        {{ quality }} <b>{{ candidate.score[quality] }}</b>
      </span>
    </p>
    <p v-if="candidate === original" class="muted hint">
      Point at a world to see what changed in it. Choose it to apply those changes.
    </p>
    <ChangeList v-else :changes="candidate.changes" />
    <footer>
      <span class="muted" title="The largest change in any material’s share, in points">
        <template v-if="candidate !== original"
          >Drift {{ computeDrift(candidate.counts, original.counts).toFixed(1) }}</template
        >
      </span>
      <button type="button" class="button" :disabled="!canRevert" @click="$emit('revert')">
        Back to the original
      </button>
    </footer>
  </section>
</template>

<style scoped>
section {
  display: flex;
  flex-direction: column;
  gap: 5px;
  padding-left: 12px;
  border-left: 1px solid var(--line);
}
header,
footer,
.qualities {
  display: flex;
  align-items: center;
  justify-content: space-between;
}
h3,
b {
  color: var(--text);
  font-weight: 600;
}
.composition {
  flex: none;
}
.qualities {
  padding-bottom: 4px;
  border-bottom: 1px solid var(--line);
  font-size: 11px;
}
.hint {
  flex: 1;
}
</style>
