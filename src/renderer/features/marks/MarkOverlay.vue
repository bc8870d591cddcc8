<script setup lang="ts">
import { useElementSize } from '@vueuse/core';
import { computed, useTemplateRef } from 'vue';
import { type Position, getStampedMaterial } from '#core/message/model';
import { useDocumentStore } from '../../stores/document/document';
import { useMarksStore } from '../../stores/document/marks';
import { usePanesStore } from '../../stores/window/panes';
import { useSelectionStore } from '../../stores/document/selection';
import { OVERLAY_EXTENT, useDrawing } from './use-drawing';

defineProps<{ label: string }>();
const document = useDocumentStore();
const marks = useMarksStore();
const selection = useSelectionStore();
const panes = usePanesStore();
const surface = useTemplateRef('surface');
const {
  onSurfaceDown,
  onMarkDown,
  onBendDown,
  onRadiusHandleDown,
  onPointerMove,
  onPointerUp,
  onDoubleClick,
  onKeydown,
} = useDrawing(surface);
const { width } = useElementSize(surface);
/** The size of one CSS pixel in mark coordinates. */
const pixelSize = computed(() => OVERLAY_EXTENT / Math.max(1, width.value));

/** The first point is repeated, so that a dot renders as a zero-length line with round caps. */
const formatPoints = (positions: readonly Position[]): string =>
  [...positions.slice(0, 1), ...positions].map(({ x, y }) => `${x},${y}`).join(' ');
const scaleRadius = (radius: number): number => (radius * OVERLAY_EXTENT) / 1024;
const getColour = (material: number): string => document.vocabulary[getStampedMaterial(material)].colour;

const markPoints = computed(() => marks.stageMarks.map(({ positions }) => formatPoints(positions)));

const radiusHandle = computed(() => {
  const first = marks.selected?.positions.at(0);
  if (!marks.selected || !first) return null;
  const distance = scaleRadius(marks.selected.radius) + 9 * pixelSize.value;
  const margin = 5 * pixelSize.value;
  return {
    x: Math.max(margin, Math.min(OVERLAY_EXTENT - margin, first.x)),
    y: first.y + (first.y > OVERLAY_EXTENT / 8 ? -distance : distance),
  };
});
</script>

<template>
  <svg
    ref="surface"
    :class="[marks.tool, { showing: panes.lowerTab === 'marks' }]"
    :viewBox="`0 0 ${OVERLAY_EXTENT} ${OVERLAY_EXTENT}`"
    role="application"
    tabindex="0"
    :aria-label="label"
    @pointerdown.capture="surface?.focus({ preventScroll: true })"
    @pointerdown="onSurfaceDown"
    @pointermove="onPointerMove"
    @pointerup="onPointerUp"
    @pointercancel="onPointerUp"
    @dblclick="onDoubleClick"
    @keydown="onKeydown"
  >
    <g
      v-for="(mark, index) in marks.stageMarks"
      :key="index"
      class="mark"
      :class="{ selected: index === selection.mark }"
      @pointerdown.left="onMarkDown($event, index)"
    >
      <polyline
        class="body"
        :points="markPoints[index]"
        :stroke="getColour(mark.material)"
        :stroke-width="Math.max(2 * scaleRadius(mark.radius), 7 * pixelSize)"
      />
      <polyline
        v-for="(extraWidth, layer) in { shade: 2, spine: 0 }"
        :key="layer"
        :class="layer"
        :points="markPoints[index]"
        :stroke-width="((mark.positions.length > 1 ? 1.5 : 4) + extraWidth) * pixelSize"
      />
    </g>
    <g v-if="marks.selected && marks.tool === 'select'" class="handles" :stroke-width="1.5 * pixelSize">
      <circle
        v-for="({ x, y }, bendIndex) in marks.selected.positions"
        :key="bendIndex"
        :cx="x"
        :cy="y"
        :r="4 * pixelSize"
        @pointerdown.left="onBendDown($event, bendIndex)"
      >
        <title>Drag to move. Alt-click removes a bend, and a double click on the path adds one.</title>
      </circle>
      <rect
        v-if="radiusHandle"
        :x="radiusHandle.x - 3.5 * pixelSize"
        :y="radiusHandle.y - 3.5 * pixelSize"
        :width="7 * pixelSize"
        :height="7 * pixelSize"
        data-test="rim"
        @pointerdown.left="onRadiusHandleDown"
      >
        <title>Drag to change the radius</title>
      </rect>
    </g>
    <polyline
      class="sketch"
      :points="formatPoints(marks.draftPath)"
      :stroke="getColour(marks.brush.material)"
      :stroke-width="Math.max(2 * scaleRadius(marks.brush.radius), 2 * pixelSize)"
    />
  </svg>
</template>

<style scoped>
svg {
  position: absolute;
  overflow: clip;
  overflow-clip-margin: 6px;
  outline: none;
  touch-action: none;
  user-select: none;
}
svg:not(.select) {
  cursor: crosshair;
}
svg:not(.select) * {
  pointer-events: none;
}
polyline {
  fill: none;
  stroke-linecap: round;
  stroke-linejoin: round;
}
.mark {
  opacity: 0;
  cursor: move;
}
.showing .mark {
  opacity: 0.6;
}
svg .mark:is(:hover, .selected) {
  opacity: 1;
}
.body {
  stroke-opacity: 0.55;
}
.spine {
  stroke: #fff;
}
.shade {
  stroke: #0005;
}
.handles {
  fill: #fff;
  stroke: #14161a;
  cursor: grab;
}
.sketch {
  opacity: 0.75;
}
</style>
