// Draws a draft of the solid after each change, refines it while nothing changes, and then stops.
import { until } from '@vueuse/core';
import { computed, onScopeDispose, type Ref, ref, watch } from 'vue';
import type { GpuContext } from '#gpu/context';
import { MAX_SOLID_PIXELS, SolidView } from '#views/solid/view';
import type { SolidScene } from '#views/solid/scene';
import { useGpuStore } from '../../stores/previews/gpu';
import { usePreviewsStore } from '../../stores/previews/previews';
import { useFrameScheduler, usePixelSize } from './gpu-canvas';

/** `sampleCount` is per pixel, and `minSavedSide` applies to a saved image's shorter side. */
const QUALITY_LEVELS = {
  software: {
    maxDraftPixels: 1e5,
    maxRefinedPixels: 1.1e6,
    sampleCount: 12,
    minPresentedSamples: 2,
    frameIntervalMs: 500,
    minSavedSide: 720,
  },
  hardware: {
    maxDraftPixels: 2.5e6,
    maxRefinedPixels: MAX_SOLID_PIXELS,
    sampleCount: 96,
    minPresentedSamples: 6,
    frameIntervalMs: 100,
    minSavedSide: 1600,
  },
};
/** Of the pane's pixels. The draft is most of the latency after an edit. */
const SOFTWARE_DRAFT_FRACTION = 0.6;
const REFINE_DELAY_MS = 200;

export function getRenderQuality({ software }: GpuContext): (typeof QUALITY_LEVELS)['software'] {
  return QUALITY_LEVELS[software ? 'software' : 'hardware'];
}

/** Returns whether the image is still incomplete. Refinement waits while `isPaused` returns true. */
export function useSolidRenderLoop(
  canvas: Readonly<Ref<HTMLCanvasElement | null>>,
  graphics: GpuContext,
  getScene: () => SolidScene,
  isPaused: () => boolean,
): Ref<boolean> {
  const quality = getRenderQuality(graphics);
  const previews = usePreviewsStore();
  const graphicsStore = useGpuStore();
  const view = new SolidView(graphics.device);
  const draftFraction = graphics.software ? SOFTWARE_DRAFT_FRACTION : Infinity;
  const draftSize = usePixelSize(canvas, (width, height) =>
    Math.min(quality.maxDraftPixels, draftFraction * width * height),
  );
  const refinedSize = usePixelSize(canvas, () => quality.maxRefinedPixels);
  const isRefined = ref(false);
  const isRendering = ref(true);
  const size = computed(() => (isRefined.value ? refinedSize : draftSize).value);
  // A software adapter shares its cores with the preview builds.
  const isWaiting = computed(
    () => isPaused() || graphicsStore.isRefinementPaused || (graphics.software && previews.isBusy),
  );
  let revision = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const redraw = useFrameScheduler(canvas, graphics.device, size, (target) => {
    if (isRefined.value) return view.present(target, getScene());
    view.draw(target, getScene());
    // The graphics store handles a lost device.
    timer = setTimeout(() => void refineImage(revision).catch(() => undefined), REFINE_DELAY_MS);
  });

  async function refineImage(startRevision: number): Promise<void> {
    const bands = view.refine(getScene(), refinedSize.value, quality.sampleCount);
    let presentTime = -Infinity;
    for (let completedSamples = 0; completedSamples < quality.sampleCount;) {
      if (isWaiting.value) await until(isWaiting).toBe(false);
      if (startRevision !== revision) return;
      completedSamples = (await bands.next()).value ?? quality.sampleCount;
      if (startRevision !== revision) return;
      const isDue =
        completedSamples >= quality.minPresentedSamples &&
        performance.now() - presentTime > quality.frameIntervalMs;
      if (!Number.isInteger(completedSamples) || !(isDue || completedSamples === quality.sampleCount))
        continue;
      isRefined.value = true;
      presentTime = performance.now();
      redraw();
    }
    isRendering.value = false;
  }

  function cancelRefinement(): void {
    revision++;
    clearTimeout(timer);
  }

  watch([getScene, draftSize, refinedSize], () => {
    cancelRefinement();
    isRefined.value = false;
    isRendering.value = true;
    redraw();
  });
  onScopeDispose(() => {
    cancelRefinement();
    view.dispose();
  });
  return isRendering;
}
