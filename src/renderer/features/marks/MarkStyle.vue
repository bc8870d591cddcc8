<script setup lang="ts">
import { computed } from 'vue';
import { ANCHOR_NAMES, NO_DEPTH, getStampedMaterial } from '#core/message/model';
import { SOURCE_KEY_HELP } from '#core/sender/source/schema';
import { UNITS } from '#core/message/units';
import { useDocumentStore } from '../../stores/document/document';
import { useMarksStore } from '../../stores/document/marks';
import { useSelectionStore } from '../../stores/document/selection';
import KnobRow from '../../ui/KnobRow.vue';
import DepthSection from './DepthSection.vue';

const document = useDocumentStore();
const marks = useMarksStore();
const selection = useSelectionStore();
const markStyle = computed(() => ({
  ...(marks.selected ?? marks.brush),
  ...(marks.hasDepth ? {} : NO_DEPTH),
}));
const material = computed({
  get: () => getStampedMaterial(markStyle.value.material),
  set: (newValue) => marks.setAppearance({ material: newValue }),
});
const anchor = computed({
  get: () => markStyle.value.anchor,
  set: (newValue) => marks.setAppearance(newValue === NO_DEPTH.anchor ? NO_DEPTH : { anchor: newValue }),
});
</script>

<template>
  <div class="style">
    <div>
      <h3>{{ selection.mark === null ? 'The next mark' : `Mark ${selection.mark + 1}` }}</h3>
      <label>
        <span>material</span>
        <select v-model="material" class="quiet-input" aria-label="material">
          <option v-for="(name, index) in document.names" :key="index" :value="index">{{ name }}</option>
        </select>
      </label>
      <KnobRow
        label="radius"
        :unit="UNITS.radius"
        :raw="markStyle.radius"
        @set="marks.setAppearance({ radius: $event }, 'radius')"
        >radius</KnobRow
      >
      <h3>
        Depth <span class="muted">{{ marks.hasDepth ? 'in the solid only' : '0xC5 has none' }}</span>
      </h3>
      <label :title="SOURCE_KEY_HELP.anchor">
        <span>anchor</span>
        <select v-model="anchor" class="quiet-input" aria-label="anchor" :disabled="!marks.hasDepth">
          <option v-for="(name, index) in ANCHOR_NAMES" :key="index" :value="index">{{ name }}</option>
        </select>
      </label>
      <KnobRow
        v-for="key in ['start', 'thickness'] as const"
        :key="key"
        :label="key"
        :title="SOURCE_KEY_HELP[key]"
        :unit="UNITS.height"
        :raw="markStyle[key]"
        :disabled="markStyle.anchor === NO_DEPTH.anchor"
        @set="marks.setAppearance({ [key]: $event }, key)"
      >
        {{ key }}
      </KnobRow>
    </div>
    <DepthSection :mark-style="markStyle" :colour="document.vocabulary[material].colour" />
    <p class="muted">
      A mark’s x and y are a place in the flat <b>side view</b>, but on the solid’s <b>ground plan</b>. The
      flat world is not a slice of the solid.
    </p>
  </div>
</template>

<style scoped>
.style {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-content: start;
  gap: 8px 14px;
}
h3 {
  margin: 3px 0 3px 4px;
  font-weight: 600;
}
h3 span {
  margin-left: 4px;
  font-size: 11px;
  font-weight: 400;
}
label {
  display: flex;
  align-items: center;
}
label span {
  flex: none;
  width: 68px;
  padding-left: 4px;
}
select {
  min-width: 0;
}
p {
  grid-column: span 2;
  padding-left: 4px;
}
</style>
