<script setup lang="ts">
import { Plus } from '@lucide/vue';
import { type Message, MAX_SECTION_COUNT, type Stage } from '#core/message/model';
import { moveListItem } from '#core/sender/edits';
import { useDocumentStore } from '../../stores/document/document';
import { useSelectionStore } from '../../stores/document/selection';
import IconButton from '../../ui/IconButton.vue';
import OrderButtons from '../../ui/OrderButtons.vue';

const { message } = defineProps<{ message: Message }>();
const document = useDocumentStore();
const selection = useSelectionStore();

function setStages(stages: Stage[], selectedIndex: number): void {
  document.setMessage({ ...message, stages });
  selection.selectTarget(`stages[${selectedIndex}]`);
}

/** Copies the last stage's fields, which determine the terrain, so that the world stays similar. */
function addStage(): void {
  const stage = { ...message.stages[message.stages.length - 1], marks: [] };
  setStages([...message.stages, stage], message.stages.length);
}
</script>

<template>
  <div class="strip">
    <div class="stages" role="group" aria-label="Stages">
      <button
        v-for="(_, index) in message.stages"
        :key="index"
        :aria-pressed="index === selection.stage"
        @click="selection.selectTarget(`stages[${index}]`)"
      >
        Stage {{ index + 1 }}
      </button>
    </div>
    <IconButton
      label="Add a stage"
      :icon="Plus"
      :disabled="message.stages.length === MAX_SECTION_COUNT"
      @click="addStage"
    />
    <OrderButtons
      noun="stage"
      horizontal
      :index="selection.stage"
      :count="message.stages.length"
      :min-count="1"
      @move="(from, to) => setStages(moveListItem(message.stages, from, to), to)"
      @duplicate="(index) => setStages(message.stages.toSpliced(index, 0, message.stages[index]), index + 1)"
      @remove="(index) => setStages(message.stages.toSpliced(index, 1), Math.max(0, index - 1))"
    />
    <span v-if="selection.stage < message.stages.length - 1" class="clipped warning" data-test="melts">
      The next stage melts this one: it leaves its marks and little else.
    </span>
  </div>
</template>

<style scoped>
.strip {
  display: flex;
  align-items: center;
  margin: -4px 0 3px;
}
.stages {
  display: flex;
  max-width: 45%;
  margin-right: 4px;
  overflow: auto hidden;
}
.stages button {
  flex: none;
  height: 22px;
  padding: 0 9px;
  border-radius: 11px;
  color: var(--muted);
}
.stages button[aria-pressed='true'] {
  background: var(--selected);
  color: var(--text);
  font-weight: 600;
}
.warning {
  margin-left: 10px;
}
</style>
