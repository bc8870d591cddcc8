<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue';
import { summarizeMark } from '#core/message/summaries';
import { type Message, getStampedMaterial } from '#core/message/model';
import { SHAPES } from '#core/receiver/grid';
import { describeSurvivalStatus } from '#core/receiver/report';
import { useDocumentStore } from '../../stores/document/document';
import { useMarksStore } from '../../stores/document/marks';
import { usePreviewsStore } from '../../stores/previews/previews';
import { useSelectionStore } from '../../stores/document/selection';
import OrderButtons from '../../ui/OrderButtons.vue';
import StageStrip from '../knobs/StageStrip.vue';
import MarkStyle from './MarkStyle.vue';

const CENTRE = 2048;

defineProps<{ message: Message }>();
const document = useDocumentStore();
const marks = useMarksStore();
const selection = useSelectionStore();
const previews = usePreviewsStore();
const list = useTemplateRef('list');

/** For each mark, a warning from each up-to-date preview in which it did not survive whole. */
const survivalWarnings = computed(() => {
  const reports = SHAPES.filter((shape) => !previews.isOutdated(shape)).map((shape) => ({
    shape,
    survivals:
      previews.getState(shape).preview?.report.marks.filter(({ stage }) => stage === selection.stage) ?? [],
  }));
  return marks.stageMarks.map((_, index) =>
    reports.flatMap(({ shape, survivals }) => {
      const status = index < survivals.length ? describeSurvivalStatus(survivals[index]) : 'whole';
      return status === 'whole' ? [] : `${shape}: ${status}`;
    }),
  );
});

watch(
  () => selection.mark,
  () => list.value?.querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
);
</script>

<template>
  <div class="panel">
    <StageStrip class="strip" :message="message" />
    <div class="marks">
      <div class="actions">
        <button class="button" @click="marks.addMark('dot', [{ x: CENTRE, y: CENTRE }])">Add a dot</button>
        <button
          class="button"
          @click="
            marks.addMark(
              'path',
              [0, CENTRE, 4095].map((x) => ({ x, y: CENTRE })),
            )
          "
        >
          Add a path
        </button>
        <OrderButtons
          noun="mark"
          :index="selection.mark"
          :count="marks.stageMarks.length"
          :min-count="0"
          @move="marks.moveMark"
          @duplicate="(index) => marks.insertMark(marks.stageMarks[index], index + 1)"
          @remove="marks.removeMark"
        />
      </div>
      <div
        ref="list"
        class="list"
        role="group"
        aria-label="Marks of the stage"
        @keydown.delete="selection.mark !== null && marks.removeMark(selection.mark)"
      >
        <button
          v-for="(mark, index) in marks.stageMarks"
          :key="index"
          :aria-pressed="index === selection.mark"
          @click="selection.selectMark(index === selection.mark ? null : index)"
        >
          <span class="muted number">{{ index + 1 }}</span>
          <i
            class="swatch"
            :style="{ background: document.vocabulary[getStampedMaterial(mark.material)].colour }"
          />
          <span class="clipped summary">{{ summarizeMark(mark, document.names) }}</span>
          <span class="clipped warning" :title="survivalWarnings[index].join('\n')">{{
            survivalWarnings[index].join('; ')
          }}</span>
        </button>
        <p v-if="marks.stageMarks.length === 0" class="muted">
          This stage has no marks. Draw them on the flat preview, or on the plan of the solid.
        </p>
      </div>
    </div>
    <MarkStyle />
  </div>
</template>

<style scoped>
.panel {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) minmax(0, 1fr);
  gap: 2px 22px;
  height: 100%;
}
.strip {
  grid-column: span 2;
}
.marks {
  display: flex;
  flex-direction: column;
  gap: 6px;
}
.actions {
  display: flex;
  align-items: center;
}
.button {
  margin-right: 6px;
}
.list {
  overflow: auto;
}
.list button {
  display: flex;
  align-items: center;
  width: 100%;
  height: 23px;
  padding: 0 6px;
  border-radius: 4px;
}
.list button:hover {
  background: var(--hover);
}
.list button[aria-pressed='true'] {
  background: var(--selected);
}
.number {
  min-width: 22px;
  text-align: left;
}
.swatch,
.summary {
  flex: none;
}
.warning {
  margin-left: auto;
  padding-left: 8px;
  font-size: 11px;
}
</style>
