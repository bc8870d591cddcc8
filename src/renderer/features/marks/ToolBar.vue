<script setup lang="ts">
import { CircleDot, MousePointer2, Pencil, Waypoints } from '@lucide/vue';
import type { Component } from 'vue';
import { useDocumentStore } from '../../stores/document/document';
import { type DrawingTool, useMarksStore } from '../../stores/document/marks';
import { usePanesStore } from '../../stores/window/panes';
import { useSelectionStore } from '../../stores/document/selection';
import IconButton from '../../ui/IconButton.vue';

const TOOLS: [DrawingTool, string, Component][] = [
  ['select', 'Select and move marks', MousePointer2],
  ['dot', 'Place a dot', CircleDot],
  ['path', 'Draw a path, bend by bend', Waypoints],
  ['freehand', 'Draw a path freehand', Pencil],
];

const document = useDocumentStore();
const marks = useMarksStore();
const selection = useSelectionStore();
const panes = usePanesStore();

/** A drawing tool clears the selection, so that the Marks panel edits the next mark's style. */
function selectTool(tool: DrawingTool): void {
  marks.tool = tool;
  panes.lowerTab = 'marks';
  if (tool !== 'select') selection.selectMark(null);
}
</script>

<template>
  <span class="tools" role="toolbar" aria-label="Drawing tools">
    <IconButton
      v-for="[tool, label, icon] in TOOLS"
      :key="tool"
      :label="label"
      :icon="icon"
      :aria-pressed="marks.tool === tool"
      :disabled="!document.message"
      @click="selectTool(tool)"
    />
  </span>
</template>

<style scoped>
.tools {
  display: flex;
  margin-left: -6px;
}
.tools [aria-pressed='true'] {
  background: var(--selected);
  color: var(--accent);
}
</style>
