<script setup lang="ts">
import { Dices } from '@lucide/vue';
import { computed } from 'vue';
import { formatDuration } from '#core/util/duration';
import { isFrozen, type Message } from '#core/message/model';
import { countGridCells, formatGrid, SHAPES, toGrid } from '#core/receiver/grid';
import { REGIME_DESCRIPTIONS } from '#core/receiver/report';
import { getSweepCount } from '#core/receiver/schedule';
import { withStage } from '#core/sender/edits';
import { toNearestRaw, UNITS } from '#core/message/units';
import { useDocumentStore } from '../../stores/document/document';
import { usePreviewsStore } from '../../stores/previews/previews';
import { useSelectionStore } from '../../stores/document/selection';
import DraftInput from '../../ui/DraftInput.vue';
import IconButton from '../../ui/IconButton.vue';
import KnobRow from '../../ui/KnobRow.vue';
import VersionConverter from './VersionConverter.vue';

const { message } = defineProps<{ message: Message }>();
const document = useDocumentStore();
const selection = useSelectionStore();
const previews = usePreviewsStore();
const stage = computed(() => message.stages[selection.stage]);
const settling = computed(() => (isFrozen(stage.value.grain) ? 'frozen' : 'sampled'));
const getFieldPath = (key: string): string => `stages[${selection.stage}].${key}`;

const sweepSummaries = computed(() =>
  SHAPES.map((shape) => {
    const grid = toGrid({ shape, size: document.previewSizes[shape] });
    const sweepCount = getSweepCount(stage.value, grid.width);
    return `${sweepCount} sweeps at ${formatGrid(grid)}, ${formatDuration((sweepCount * countGridCells(grid)) / previews.updatesPerSecond)}`;
  }),
);

function setField(key: 'grain' | 'budget', raw: number): void {
  document.setMessage(withStage(message, selection.stage, { [key]: raw }), getFieldPath(key));
  selection.selectTarget(getFieldPath(key));
}

function setSeed(seed: number): void {
  if (!Number.isNaN(seed)) document.setMessage({ ...message, seed: toNearestRaw(UNITS.seed, seed) });
  selection.selectTarget('seed');
}

function randomizeSeed(): void {
  setSeed(crypto.getRandomValues(new Uint32Array(1))[0]);
}
</script>

<template>
  <KnobRow
    class="grain"
    label="grain"
    :unit="UNITS.grain"
    :raw="stage.grain"
    :selected="selection.isPathSelected(getFieldPath('grain'))"
    @set="setField('grain', $event)"
    >grain</KnobRow
  >
  <p class="muted" :title="REGIME_DESCRIPTIONS[settling]">
    {{ settling }}; the green part is the mixing window
  </p>
  <template v-if="stage.budget !== null">
    <KnobRow
      label="budget"
      :unit="UNITS.budget"
      :raw="stage.budget"
      :selected="selection.isPathSelected(getFieldPath('budget'))"
      @set="setField('budget', $event)"
      >budget</KnobRow
    >
    <p v-for="line in sweepSummaries" :key="line" class="muted">{{ line }}</p>
  </template>
  <VersionConverter v-else :message="message" />
  <div class="seed" data-undoes-document>
    <label>
      <span>seed</span>
      <DraftInput
        class="quiet-input"
        type="number"
        min="0"
        :model-value="message.seed"
        @commit="setSeed(Number.parseFloat($event))"
      />
    </label>
    <IconButton label="Another seed" :icon="Dices" data-repeatable @click="randomizeSeed" />
  </div>
</template>

<style scoped>
.grain {
  /* Byte 108 of 255 is the first that freezes. */
  --track: linear-gradient(to right, var(--good) 42%, var(--line) 42%);
}
p {
  padding-left: 4px;
  font-size: 11px;
}
.seed,
label {
  display: flex;
  align-items: center;
}
label span {
  width: 66px;
  padding-left: 4px;
}
input {
  width: 110px;
}
</style>
