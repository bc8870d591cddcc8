<script setup lang="ts">
import { clamp, useElementSize } from '@vueuse/core';
import { computed, useTemplateRef } from 'vue';
import type { Field } from '#core/receiver/field';
import type { GpuContext } from '#gpu/context';
import {
  createProjection,
  getMaxExtent,
  panOrbit,
  projectCellFaces,
  type ScreenPoint,
} from '#views/solid/camera';
import { pickCell } from '#views/solid/pick';
import { usePanesStore } from '../../stores/window/panes';
import { usePreviewsStore } from '../../stores/previews/previews';
import { useSelectionStore } from '../../stores/document/selection';
import { useViewportStore } from '../../stores/previews/viewport';
import CellReadout from './CellReadout.vue';
import { useSolidRenderLoop } from './solid-render-loop';
import { renderSolidPng, type PreviewHandle } from './save-image';
import { DEFAULT_SENSITIVITY, type PixelPoint, useViewportControls } from './viewport-controls';
import { findOwningMark, useSolidScene } from './solid-scene';

const RADIANS_PER_PIXEL = 0.008;
const ZOOM = { min: 0.5, max: 32 };

const props = defineProps<{ graphics: GpuContext; field: Field; saving: boolean }>();
const viewing = useViewportStore();
const previews = usePreviewsStore();
const selection = useSelectionStore();
const panes = usePanesStore();
const canvas = useTemplateRef('canvas');
const { width, height } = useElementSize(canvas);
/** The distance from the image's centre to its nearer edges, which is the unit of a `ScreenPoint`. */
const pixelsPerUnit = computed(() => Math.max(1, Math.min(width.value, height.value) / 2));
const toScreenPoint = ([x, y]: PixelPoint): ScreenPoint => [
  (x - width.value / 2) / pixelsPerUnit.value,
  (y - height.value / 2) / pixelsPerUnit.value,
];
const scene = useSolidScene(() => props.field);
const busy = useSolidRenderLoop(
  canvas,
  props.graphics,
  () => scene.value,
  () => props.saving || (panes.maximized ?? 'Solid') !== 'Solid',
);

function handleDrag([dx, dy]: PixelPoint, isPan: boolean): void {
  const { orbit } = viewing;
  const pitch = clamp(orbit.pitch + dy * RADIANS_PER_PIXEL, -Math.PI / 2, Math.PI / 2);
  viewing.orbit = isPan
    ? panOrbit(orbit, props.field, [dx / pixelsPerUnit.value, dy / pixelsPerUnit.value])
    : { ...orbit, azimuth: orbit.azimuth + dx * RADIANS_PER_PIXEL, pitch };
}

/** Keeps the point under `anchor` fixed. */
function zoomAt(factor: number, anchor: PixelPoint): void {
  const { orbit } = viewing;
  const zoom = clamp(orbit.zoom * factor, ZOOM.min, ZOOM.max);
  const [dx, dy] = toScreenPoint(anchor).map((coordinate) => coordinate * (1 - zoom / orbit.zoom));
  viewing.orbit = panOrbit({ ...orbit, zoom }, props.field, [dx, dy]);
}

function selectMark(): void {
  const report = previews.getState('solid').preview?.report;
  const owner = hit.value && report && findOwningMark(props.field, report, hit.value.index);
  if (owner) selection.selectTarget(`stages[${owner.stage}].marks[${owner.mark}]`);
  else if (selection.mark !== null) selection.selectMark(null);
}

const pointer = useViewportControls(canvas, {
  drag: handleDrag,
  zoom: zoomAt,
  reset: viewing.resetCamera,
  getCellSize: () => (pixelsPerUnit.value * viewing.orbit.zoom) / getMaxExtent(props.field),
  // The arrow keys rotate the block, and not the camera.
  getSensitivity: () => ({ ...DEFAULT_SENSITIVITY, arrowStep: -DEFAULT_SENSITIVITY.arrowStep }),
  select: selectMark,
});
const hit = computed(() => pointer.value && pickCell(scene.value, toScreenPoint(pointer.value)));
/** An SVG overlay, so that hovering does not restart the refinement. */
const outline = computed(() => {
  const faces = hit.value
    ? projectCellFaces(createProjection(viewing.orbit, props.field), hit.value.cell)
    : [];
  return faces
    .map(
      (corners) =>
        `M${corners.map((point) => point.map((coordinate) => coordinate * pixelsPerUnit.value)).join('L')}Z`,
    )
    .join('');
});

defineExpose<PreviewHandle>({
  resetView: viewing.resetCamera,
  renderPng: (onProgress) =>
    renderSolidPng(props.graphics, scene.value, { width: width.value, height: height.value }, onProgress),
});
</script>

<template>
  <div class="solid">
    <canvas
      ref="canvas"
      role="application"
      tabindex="0"
      aria-label="The solid world. Arrow keys turn it, and pan with Shift. Plus and minus zoom. W, A, S and D point."
      :aria-busy="busy"
      @dblclick="viewing.resetCamera"
    />
    <svg :viewBox="`${-width / 2} ${-height / 2} ${width} ${height}`" aria-hidden="true">
      <path :d="outline" stroke="#14161a" stroke-width="3" />
      <path :d="outline" stroke="#fff" />
    </svg>
    <CellReadout :world="field" :index="hit?.index ?? null" />
  </div>
</template>

<style scoped>
.solid,
svg {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
}
canvas {
  cursor: crosshair;
  touch-action: none;
}
canvas:active {
  cursor: grabbing;
}
svg {
  fill: none;
  stroke-linejoin: round;
  pointer-events: none;
}
</style>
