<script setup lang="ts">
import { computed } from 'vue';
import { formatDuration } from '#core/util/duration';
import { computeDrift, computeComposition } from '#core/measure/drift';
import { pluralize } from '#core/util/strings';
import { formatGrid, isSameGrid, toGrid } from '#core/receiver/grid';
import { MAX_CLOSE_FIT_DISTANCE } from '#core/search/fit';
import { applyResult, isOpenWorld, isResultApplied } from '../../stores/explore/explore';
import { useDocumentStore } from '../../stores/document/document';
import { type FinishedFit, useFitStore } from '../../stores/explore/fit';
import CompositionBar from '../../ui/CompositionBar.vue';
import ChangeList from './ChangeList.vue';
import WorldImage from './WorldImage.vue';

const { fit } = defineProps<{ fit: FinishedFit }>();
const document = useDocumentStore();
const fitStore = useFitStore();
const rebase = computed(() => ({ base: fit.original, result: fit.candidate.bytes, superseded: [] }));
const isApplied = computed(() => isResultApplied(rebase.value));
const isClose = computed(() => fit.distance <= MAX_CLOSE_FIT_DISTANCE);
const markExcessText = computed(() =>
  fit.materialsOverTarget
    .map(({ material, share }) => `${share.toFixed(1)}% ${document.names[material]}`)
    .join(', '),
);
const staleNotice = computed(() => {
  if (computeDrift(fitStore.amounts, fit.target) > 1e-6)
    return 'Found for the shares that you asked for before.';
  if (!isOpenWorld(fit.candidate.bytes) && !isOpenWorld(fit.original))
    return 'Measured before your edits. Applying keeps them.';
  const { shape } = fit.candidate.displayField;
  const previewGrid = toGrid({ shape, size: document.content.previewSizes[shape] });
  return isSameGrid(previewGrid, fit.candidate.displayField)
    ? ''
    : `The preview is ${formatGrid(previewGrid)}, where shares may differ.`;
});
</script>

<template>
  <p role="status">
    <b :class="isClose ? 'close' : 'warning'">
      {{ isClose ? 'Within' : 'Missed by' }} {{ fit.distance.toFixed(2) }} points at
      {{ formatGrid(fit.candidate.displayField) }}.
    </b>
    <span class="muted">
      {{ fit.cancelled ? ' Stopped after' : '' }} {{ pluralize(fit.buildCount, 'build') }} in
      {{ formatDuration(fit.seconds) }}.
    </span>
    <span v-if="markExcessText" :class="isClose ? 'muted' : 'warning'">
      Marks alone hold {{ markExcessText }}.</span
    >
  </p>
  <div class="found">
    <figure>
      <WorldImage
        class="portrait"
        :field="fit.candidate.displayField"
        role="img"
        aria-label="The fitted world"
      />
      <CompositionBar
        class="composition"
        :shares="computeComposition(fit.candidate.counts)"
        :materials="document.vocabulary"
      />
    </figure>
    <ChangeList v-if="fit.candidate.changes.length > 0" :changes="fit.candidate.changes" />
    <p v-else class="muted">No change was made.</p>
  </div>
  <footer>
    <span class="clipped muted" :title="staleNotice">{{ staleNotice }}</span>
    <button
      type="button"
      class="button"
      :disabled="isApplied || !document.message"
      @click="applyResult(rebase)"
    >
      {{ isApplied ? 'Applied' : 'Apply' }}
    </button>
  </footer>
</template>

<style scoped>
.close {
  color: var(--good);
}
.found {
  display: flex;
  flex: 1;
  gap: 12px;
  min-height: 0;
}
figure {
  display: flex;
  flex: 0 0 46%;
  flex-direction: column;
  gap: 6px;
  min-width: 0;
  margin: 0;
}
.portrait {
  width: 100%;
  min-height: 0;
  object-fit: contain;
}
.composition {
  flex: none;
}
footer {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 8px;
}
</style>
