<script setup lang="ts">
import { computed, onUnmounted, shallowRef, watch } from 'vue';
import { computeDrift } from '#core/measure/drift';
import { formatGrid, isSameGrid, toGrid } from '#core/receiver/grid';
import { MUTATION_STRENGTHS } from '#core/search/mutate';
import { type VariantStrategy, VARIANT_COUNT } from '#core/search/variants';
import type { WorldCandidate } from '#core/search/candidate';
import { useDocumentStore } from '../../stores/document/document';
import { useExploreStore } from '../../stores/explore/explore';
import { VARIANT_STORES } from '../../stores/explore/variants';
import ChoiceStrip from './ChoiceStrip.vue';
import GroupLocks from './GroupLocks.vue';
import JobButton from './JobButton.vue';
import CandidateDetail from './CandidateDetail.vue';
import CandidateGrid from './CandidateGrid.vue';

const { kind } = defineProps<{ kind: VariantStrategy['kind'] }>();
const document = useDocumentStore();
const explore = useExploreStore();
const sheet = VARIANT_STORES[kind]();
const hoveredCandidate = shallowRef<WorldCandidate | null>(null);
const original = computed(() => sheet.variants.at(0));
/** Sorted only once the search ends, so that tiles do not move while results arrive. */
const variants = computed(() =>
  sheet.variants.slice(1).sort((a, b) => (sheet.progress === null ? b.score.total - a.score.total : 0)),
);
const detailCandidate = computed(
  () =>
    sheet.variants.find((candidate) => candidate === hoveredCandidate.value) ??
    sheet.appliedVariant ??
    original.value,
);

const errorMessage = computed(() => {
  if (!document.message) return 'This needs a message that is accepted.';
  return sheet.allLocked ? 'Unlock a group to vary.' : sheet.errorMessage;
});
const statusText = computed(() => {
  if (!original.value) return '';
  if (sheet.isStale) return 'Drawn before your edits. Choosing keeps them.';
  if (sheet.progress === null && variants.value.length < VARIANT_COUNT)
    return `Stopped after ${variants.value.length} of ${VARIANT_COUNT}.`;
  const { displayField: picture } = original.value;
  const previewGrid = toGrid({ shape: picture.shape, size: document.content.previewSizes[picture.shape] });
  return `Built at ${formatGrid(picture)}${isSameGrid(picture, previewGrid) ? '' : ', not the preview’s size'}.`;
});
const maxDrift = computed(() =>
  Math.max(...variants.value.map(({ counts }) => computeDrift(counts, sheet.variants[0].counts))),
);

watch(
  [() => explore.shape, () => document.openCount],
  () => original.value?.displayField.shape === explore.shape || sheet.generateVariants(),
  { immediate: true },
);
watch(() => explore.strength, sheet.generateVariants);
onUnmounted(sheet.cancel);
</script>

<template>
  <div class="tools">
    <ChoiceStrip
      v-if="kind === 'mutate'"
      v-model="explore.strength"
      label="Strength"
      :choices="MUTATION_STRENGTHS"
    />
    <JobButton
      :label="kind === 'mutate' ? 'Vary this world' : 'Draw new seeds'"
      :progress="sheet.progress"
      :disabled="!document.message || sheet.allLocked"
      @start="sheet.generateVariants()"
      @stop="sheet.cancel()"
    />
  </div>
  <div class="body">
    <div class="options">
      <GroupLocks v-if="kind === 'mutate'" v-model="explore.lockedGroups" />
      <p v-else-if="variants.length > 0" class="clipped muted">
        These seeds move the composition by up to {{ maxDrift.toFixed(1) }} points.
      </p>
    </div>
    <p
      class="clipped remark"
      :class="errorMessage ? 'danger' : 'muted'"
      :title="errorMessage ?? statusText"
      role="status"
    >
      {{ errorMessage ?? statusText }}
    </p>
    <CandidateGrid
      v-model:hovered="hoveredCandidate"
      :candidates="variants"
      :original="original"
      :applied="sheet.appliedVariant"
      :aria-busy="sheet.progress !== null"
      @choose="sheet.applyVariant"
    />
    <CandidateDetail
      v-if="original && detailCandidate"
      :candidate="detailCandidate"
      :original="original"
      :rank="variants.indexOf(detailCandidate) + 1"
      :noun="kind === 'mutate' ? 'Variation' : 'Seed'"
      :can-revert="!!document.message && sheet.appliedVariant !== original"
      @revert="sheet.applyVariant(original)"
    />
  </div>
</template>

<style scoped>
.body {
  display: grid;
  grid-template: 22px minmax(0, 1fr) / minmax(0, 1fr) 226px;
  gap: 5px 12px;
}
.options,
.remark {
  align-self: center;
}
.remark {
  text-align: right;
}
</style>
