<script setup lang="ts">
import { Columns3, ImageDown } from '@lucide/vue';
import { computed, ref, useTemplateRef } from 'vue';
import { createFlatSlice } from '#views/flat/slices';
import { useMarksStore } from '../../stores/document/marks';
import { usePreviewsStore } from '../../stores/previews/previews';
import IconButton from '../../ui/IconButton.vue';
import ToolBar from '../marks/ToolBar.vue';
import BuildFrame from './BuildFrame.vue';
import { useImageSaving } from './save-image';
import SliceViewport from './SliceViewport.vue';

const HINTS = {
  select: 'Seen from the side',
  dot: 'Click to place it',
  path: 'Click each bend, then Enter',
  freehand: 'Drag to draw',
};

const marks = useMarksStore();
const state = usePreviewsStore().getState('flat');
const viewport = useTemplateRef('viewport');
const { save } = useImageSaving();
const tiled = ref(false);
const slice = computed(() => state.preview && createFlatSlice(state.preview.field));
</script>

<template>
  <BuildFrame title="Flat" shape="flat">
    <template #tools>
      <IconButton
        label="Tile, to show the wrap"
        :icon="Columns3"
        :aria-pressed="tiled"
        @click="tiled = !tiled"
      />
      <IconButton
        label="Save the view as PNG"
        :icon="ImageDown"
        :disabled="!viewport"
        @click="viewport && save('flat', viewport.renderPng)"
      />
    </template>
    <template #default="{ field }">
      <SliceViewport
        v-if="slice"
        ref="viewport"
        :slice="slice"
        :world="field"
        :tiled="tiled"
        label="The flat world"
        marks-label="Marks in the side view"
      />
    </template>
    <template #caption>
      <ToolBar />
      <span class="clipped">{{ HINTS[marks.tool] }}</span>
    </template>
  </BuildFrame>
</template>
