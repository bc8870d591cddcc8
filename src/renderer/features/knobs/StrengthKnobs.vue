<script setup lang="ts">
import { AFFINITY_PAIRS, type Message, type StageArrayKey } from '#core/message/model';
import { withStage } from '#core/sender/edits';
import { UNITS } from '#core/message/units';
import { useDocumentStore } from '../../stores/document/document';
import { useSelectionStore } from '../../stores/document/selection';
import KnobRow from '../../ui/KnobRow.vue';

const { message, group } = defineProps<{ message: Message; group: StageArrayKey }>();
const document = useDocumentStore();
const selection = useSelectionStore();
const getFieldPath = (index: number): string => `stages[${selection.stage}].${group}[${index}]`;
const getElementLabel = (index: number): string =>
  (group === 'affinity' ? AFFINITY_PAIRS[index] : [index])
    .map((material) => document.names[material])
    .join('–');

function setElement(index: number, raw: number): void {
  const values = message.stages[selection.stage][group].with(index, raw);
  document.setMessage(withStage(message, selection.stage, { [group]: values }), getFieldPath(index));
  selection.selectTarget(getFieldPath(index));
}
</script>

<template>
  <KnobRow
    v-for="(raw, index) in message.stages[selection.stage][group]"
    :key="index"
    v-memo="[raw, selection.stage, selection.isPathSelected(getFieldPath(index)), document.vocabulary]"
    :label="`${group} ${getElementLabel(index)}`"
    :unit="UNITS.strength"
    :raw="raw"
    :soft-limit="64"
    :selected="selection.isPathSelected(getFieldPath(index))"
    @set="setElement(index, $event)"
  >
    <i
      v-if="group !== 'affinity'"
      class="swatch"
      :style="{ background: document.vocabulary[index].colour }"
    />{{ getElementLabel(index) }}
  </KnobRow>
</template>
