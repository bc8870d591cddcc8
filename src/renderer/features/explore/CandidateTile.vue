<script setup lang="ts">
import { computed } from 'vue';
import { computeComposition } from '#core/measure/drift';
import { formatChangeSubject } from '#core/search/changes';
import { getLandscapeFailure } from '#core/search/score';
import type { WorldCandidate } from '#core/search/candidate';
import { useDocumentStore } from '../../stores/document/document';
import { getGroupColourClass } from './group-colour';
import WorldImage from './WorldImage.vue';

const { candidate, original, rank } = defineProps<{
  candidate: WorldCandidate;
  original: WorldCandidate;
  rank: number;
}>();
const document = useDocumentStore();
const failure = computed(() => getLandscapeFailure(candidate.score));
const groups = computed(() => new Set(candidate.changes.map(({ group }) => group)));
const largestGain = computed(() => {
  const originalShares = computeComposition(original.counts);
  const gains = computeComposition(candidate.counts).map(
    (share, material) => share - originalShares[material],
  );
  const maxGain = Math.max(...gains);
  return maxGain < 0.05 ? 'same shares' : `+${maxGain.toFixed(1)} ${document.names[gains.indexOf(maxGain)]}`;
});
const description = computed(() => {
  const changes = candidate.changes.map(
    (change) => `${formatChangeSubject(change, document.names)} ${change.description}`,
  );
  return `Number ${rank}, score ${candidate.score.total}: ${changes.join(', ')}`;
});
</script>

<template>
  <button type="button" :aria-description="description">
    <WorldImage class="thumbnail" :field="candidate.displayField" />
    <span class="score">
      <b>{{ candidate.score.total }}</b>
      <span v-if="failure" class="clipped warning">{{ failure }}</span>
      <span v-else class="meter"><i :style="{ width: `${candidate.score.total}%` }" /></span>
    </span>
    <span class="gist"
      ><span class="clipped muted">{{ largestGain }}</span
      ><i v-for="group in groups" :key="group" :class="getGroupColourClass(group)" :title="group"
    /></span>
  </button>
</template>

<style scoped>
button {
  display: flex;
  flex-direction: column;
  padding: 3px;
  border-radius: 6px;
  font-size: 11px;
  line-height: 15px;
  text-align: left;
}
button > * {
  width: 100%;
}
button:hover {
  background: var(--hover);
}
button[aria-pressed='true'] {
  background: var(--selected);
  box-shadow: inset 0 0 0 1px var(--accent);
}
.thumbnail {
  min-height: 0;
  margin-bottom: 2px;
  object-fit: contain;
}
button > span {
  flex: none;
}
.score {
  display: flex;
  align-items: center;
  gap: 5px;
}
.gist {
  display: flex;
  align-items: center;
  gap: 1px;
}
.gist span {
  flex: 1;
}
.gist i {
  flex: none;
  width: 4px;
  height: 8px;
  border-radius: 1px;
  background: currentColor;
}
.meter {
  display: flex;
  flex: 1;
  height: 3px;
  background: var(--line);
}
.meter i {
  background: var(--accent);
}
</style>
