<script setup lang="ts">
import { useElementSize, useRafFn } from '@vueuse/core';
import { computed, useTemplateRef, watch } from 'vue';
import { getSwingPeriod, panAndZoomGlow, type GlowImagePoint } from '#core/glow/camera';
import type { GlowScene } from '#core/glow/glow-parameters';
import type { GlowImage, GlowImageSize } from '#core/glow/renderer';
import type { GpuContext } from '#gpu/context';
import { GlowView, MAX_GLOW_PIXELS } from '#views/glow/view';
import { useGlowStore } from '../../stores/glow/glow';
import { useGlowRenderLoop } from './glow-render-loop';
import { useFrameScheduler, usePixelSize } from './gpu-canvas';
import { type InputSensitivity, type PixelPoint, useViewportControls } from './viewport-controls';

/** A software adapter takes seconds even at this quality. */
const SOFTWARE_QUALITY = { maxPixelCount: 5e5, rays: 3 };
const HARDWARE_QUALITY = { maxPixelCount: MAX_GLOW_PIXELS, rays: 16 };
/** A longer interval means that the window was hidden. */
const MAX_FRAME_MS = 250;
const FRAME_MS = { initial: 1000 / 60, min: 1000 / 144 };

/** If `frame` is set, the canvas takes its aspect ratio. */
const props = defineProps<{ graphics: GpuContext; scene: GlowScene; frame: GlowImageSize | null }>();
const { device, software } = props.graphics;
const { maxPixelCount, rays } = software ? SOFTWARE_QUALITY : HARDWARE_QUALITY;
const glow = useGlowStore();
const canvas = useTemplateRef('canvas');
const view = new GlowView(device);
const size = usePixelSize(canvas, () => maxPixelCount);

/** The same object when only `exposure` or `inverted` changes, since they need no new march. */
const image = computed((previous?: GlowImage): GlowImage => {
  const knobs = { ...props.scene.knobs, exposure: 1, inverted: false };
  const next = { knobs, time: props.scene.time, ...size.value, rays };
  return previous && JSON.stringify(previous) === JSON.stringify(next) ? previous : next;
});
const redraw = useFrameScheduler(canvas, device, size, (target) => view.draw(target, props.scene.knobs));
watch([() => props.scene.knobs.exposure, () => props.scene.knobs.inverted], redraw);

let frameIntervalMs = FRAME_MS.initial;
const clock = useRafFn(
  ({ delta }) => {
    if (delta >= FRAME_MS.min) frameIntervalMs = Math.min(frameIntervalMs, (3 * frameIntervalMs + delta) / 4);
    const period = getSwingPeriod(props.scene.knobs);
    if (period === null) glow.isPlaying = false;
    else glow.playbackTime = (glow.time + Math.min(delta, MAX_FRAME_MS) / 1000) % period;
  },
  { immediate: false },
);
watch(
  () => glow.isAnimating,
  (moving) => (moving ? clock.resume() : clock.pause()),
  { immediate: true },
);

const isRendering = useGlowRenderLoop(view, props.graphics, image, {
  redraw,
  getFrameIntervalMs: () => frameIntervalMs,
});

const { width, height } = useElementSize(canvas);

function getSensitivity(canvasHeight: number): InputSensitivity {
  return {
    // A click must not pan, since any change replaces a derived glow with a stored one.
    dragThreshold: 0.012 * canvasHeight,
    arrowStep: -0.05 * canvasHeight,
    keyZoomFactor: 1.2,
    getWheelZoomFactor: ({ deltaY }) => 2 ** (-deltaY / 500),
  };
}

function toGlowPoint([x, y]: PixelPoint): GlowImagePoint {
  return [(x - width.value / 2) / height.value, (height.value / 2 - y) / height.value];
}

function moveCamera(from: GlowImagePoint, to: GlowImagePoint, zoomFactor: number): void {
  glow.updateKnobs((knobs) => panAndZoomGlow(knobs, from, to, zoomFactor), 'glow frame');
}

useViewportControls(canvas, {
  drag: ([dx, dy]) => moveCamera([0, 0], [dx / height.value, -dy / height.value], 1),
  zoom: (factor, anchor) => moveCamera(toGlowPoint(anchor), toGlowPoint(anchor), factor),
  getSensitivity,
});

const canvasStyle = computed(() => {
  const aspect = props.frame && props.frame.width / props.frame.height;
  return aspect
    ? { width: `min(100cqw, ${100 * aspect}cqh)`, height: `min(100cqh, ${100 / aspect}cqw)` }
    : {};
});
</script>

<template>
  <canvas
    ref="canvas"
    role="application"
    tabindex="0"
    aria-label="The fractal glow. Arrow keys pan, plus and minus zoom, and Space plays."
    data-undoes-document
    :aria-busy="isRendering"
    :style="canvasStyle"
    @keydown.space.exact.prevent="glow.togglePlayback()"
  />
</template>

<style scoped>
canvas {
  /* A frame that is thinner than a pixel would never be painted. */
  min-width: 2px;
  min-height: 2px;
  cursor: grab;
  touch-action: none;
}
canvas:active {
  cursor: grabbing;
}
</style>
