<script setup lang="ts">
import { ChevronLeft, ChevronRight, X } from '@lucide/vue';
import { useFileDialog } from '@vueuse/core';
import { SHAPES, MIN_GRID_SIZE } from '#core/receiver/grid';
import { describeCheckpoint } from '#core/receiver/diagnostics/checkpoints';
import { useReceiverStore, RECEIVER_VIEWS } from '../../stores/receiver';
import DraftInput from '../../ui/DraftInput.vue';
import IconButton from '../../ui/IconButton.vue';
import ChoiceStrip from '../explore/ChoiceStrip.vue';

const receiver = useReceiverStore();
const fileDialog = useFileDialog({ multiple: false, reset: true });
fileDialog.onChange((files) => void (files?.[0] && receiver.openExternalFile(files[0])));
</script>

<template>
  <div class="bar">
    <fieldset :disabled="receiver.externalField !== null" title="Their field, while one is open, sets these">
      <ChoiceStrip v-model="receiver.shape" label="Shape" :choices="SHAPES" />
      <DraftInput
        :model-value="receiver.grid.width"
        class="input size"
        type="number"
        aria-label="Size"
        title="Size"
        step="2"
        :min="MIN_GRID_SIZE"
        @commit="receiver.setSize(Number($event))"
      />
    </fieldset>
    <label
      ><span class="muted">Point</span>
      <DraftInput
        :model-value="receiver.checkpoint.name"
        class="input point"
        spellcheck="false"
        :title="`After ${describeCheckpoint(receiver.checkpoint)}`"
        @commit="receiver.selectCheckpointByName($event)"
      />
    </label>
    <span class="scrubber">
      <IconButton
        label="Previous point"
        :icon="ChevronLeft"
        data-repeatable
        @click="receiver.selectCheckpoint(receiver.checkpoint.index - 1)"
      />
      <input
        type="range"
        aria-label="Point of the build"
        :max="receiver.lastCheckpointIndex"
        :value="receiver.checkpoint.index"
        :aria-valuetext="`After ${describeCheckpoint(receiver.checkpoint)}`"
        @input="receiver.selectCheckpoint(($event.target as HTMLInputElement).valueAsNumber)"
      />
      <IconButton
        label="Next point"
        :icon="ChevronRight"
        data-repeatable
        @click="receiver.selectCheckpoint(receiver.checkpoint.index + 1)"
      />
    </span>
    <ChoiceStrip
      v-if="receiver.externalField"
      v-model="receiver.view"
      label="Picture"
      :choices="RECEIVER_VIEWS"
    />
    <button
      type="button"
      class="button"
      title="Another receiver’s raw field or trace"
      @click="fileDialog.open()"
    >
      <span class="clipped">{{ receiver.externalFile?.name ?? 'Open their field or trace' }}</span>
    </button>
    <IconButton
      v-if="receiver.externalFile"
      label="Close their file"
      :icon="X"
      @click="receiver.externalFile = null"
    />
  </div>
</template>

<style scoped>
.bar,
fieldset,
label,
.scrubber {
  display: flex;
  align-items: center;
  gap: 6px;
}
.bar {
  flex-wrap: wrap;
}
fieldset {
  margin: 0;
  padding: 0;
  border: 0;
}
fieldset:disabled {
  opacity: 0.6;
}
.size {
  width: 64px;
}
.point {
  width: 92px;
}
.scrubber {
  flex: 1;
  gap: 0;
}
.scrubber input {
  flex: 1;
  width: 60px;
}
.button {
  max-width: 170px;
}
</style>
