<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import { VARIANT_COUNT } from '#core/search/variants';
import type { WorldCandidate } from '#core/search/candidate';
import CandidateTile from './CandidateTile.vue';

const COLUMN_COUNT = 6;
const INDEX_STEP_BY_KEY: Record<string, number | undefined> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -COLUMN_COUNT,
  ArrowDown: COLUMN_COUNT,
};

const {
  candidates,
  original = undefined,
  applied,
} = defineProps<{
  candidates: readonly WorldCandidate[];
  original?: WorldCandidate;
  applied: WorldCandidate | null;
}>();
defineEmits<{ choose: [candidate: WorldCandidate] }>();
const hovered = defineModel<WorldCandidate | null>('hovered', { required: true });
const grid = useTemplateRef('grid');
const tabStop = computed(() => candidates.find((candidate) => candidate === applied) ?? candidates[0]);

function moveFocus(event: KeyboardEvent, index: number): void {
  const step = INDEX_STEP_BY_KEY[event.key];
  if (step === undefined) return;
  event.preventDefault();
  grid.value?.querySelectorAll('button')[index + step]?.focus();
}
</script>

<template>
  <div ref="grid" class="grid" role="group" aria-label="Sheet, best first">
    <CandidateTile
      v-for="(candidate, index) in candidates"
      :key="index"
      :candidate="candidate"
      :original="original ?? candidate"
      :rank="index + 1"
      :aria-pressed="candidate === applied"
      :tabindex="candidate === tabStop ? 0 : -1"
      @click="$emit('choose', candidate)"
      @keydown="moveFocus($event, index)"
      @pointerenter="hovered = candidate"
      @focus="hovered = candidate"
    />
    <span v-for="slot in VARIANT_COUNT - candidates.length" :key="`empty-${slot}`" class="empty" />
  </div>
</template>

<style scoped>
.grid {
  display: grid;
  grid-template: repeat(2, minmax(0, 1fr)) / repeat(v-bind(COLUMN_COUNT), minmax(0, 1fr));
  gap: 2px;
  margin: 0 -3px -3px;
}
.empty {
  margin: 3px;
  border-radius: 4px;
  background: var(--hover);
}
</style>
