<script setup lang="ts">
import { SHAPES } from '#core/receiver/grid';
import { EXPLORE_MODES, useExploreStore } from '../../stores/explore/explore';
import ChoiceStrip from './ChoiceStrip.vue';
import FitView from './FitView.vue';
import VariantsView from './VariantsView.vue';

const explore = useExploreStore();
</script>

<template>
  <div class="explore">
    <div class="choices">
      <ChoiceStrip v-model="explore.mode" label="Way to explore" :choices="EXPLORE_MODES" />
      <ChoiceStrip v-model="explore.shape" label="Shape" :choices="SHAPES" />
    </div>
    <FitView v-if="explore.mode === 'fit'" />
    <VariantsView v-else :key="explore.mode" :kind="explore.mode" />
  </div>
</template>

<style scoped>
/* Each view fills the other two areas. */
.explore {
  display: grid;
  grid-template:
    'choices tools' auto
    'body body' minmax(0, 1fr) / auto minmax(0, 1fr);
  gap: 8px 10px;
  min-width: 640px;
  height: 100%;
  min-height: 270px;
}
.choices,
.explore > :deep(.tools) {
  display: flex;
  align-items: center;
  gap: 10px;
}
.explore > :deep(.body) {
  grid-area: body;
}
</style>
