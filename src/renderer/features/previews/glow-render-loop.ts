// Renders a draft of the glow after each change, and accumulates rays while nothing changes.
import { promiseTimeout, until } from '@vueuse/core';
import { onScopeDispose, type Ref, ref, watch } from 'vue';
import type { GlowImage } from '#core/glow/renderer';
import type { GpuContext } from '#gpu/context';
import type { GlowView } from '#views/glow/view';
import { useGlowStore } from '../../stores/glow/glow';
import { useGpuStore } from '../../stores/previews/gpu';
import { usePreviewsStore } from '../../stores/previews/previews';

/** A software adapter shares its cores with the preview builds, so it waits before it adds antialiasing rays. */
const REFINEMENT_DELAYS = {
  software: { frameIntervalMs: 200, antialiasingDelayMs: 1500 },
  hardware: { frameIntervalMs: 50, antialiasingDelayMs: 0 },
};
const SOFTWARE_DRAFT_MS = 50;
/** Of the display's frame interval. The remainder is for presenting the image. */
const DRAFT_FRAME_FRACTION = 0.7;

/** Returns whether the first full-size image is still pending. `getFrameIntervalMs` returns the display's interval. */
export function useGlowRenderLoop(
  view: GlowView,
  { software }: GpuContext,
  image: Readonly<Ref<GlowImage>>,
  { redraw, getFrameIntervalMs }: { redraw: () => void; getFrameIntervalMs: () => number },
): Ref<boolean> {
  const previews = usePreviewsStore();
  const glow = useGlowStore();
  const graphics = useGpuStore();
  const { frameIntervalMs, antialiasingDelayMs } = REFINEMENT_DELAYS[software ? 'software' : 'hardware'];
  const isRendering = ref(true);
  const isOutdated = ref(false);
  const isDisposed = ref(false);
  const isSuperseded = (): boolean => isOutdated.value || isDisposed.value;

  async function refineImage(requested: GlowImage): Promise<void> {
    const tiles = view.refine(requested);
    for (let lastFrameTime = performance.now(); ;) {
      await until(
        () =>
          isSuperseded() ||
          !(previews.isBusy || glow.isOccluded || glow.isAnimating || graphics.isRefinementPaused),
      ).toBe(true);
      if (isSuperseded()) return;
      const { done, value: raysPerPixel } = await tiles.next();
      if (done) return;
      if (Number.isInteger(raysPerPixel) || performance.now() - lastFrameTime > frameIntervalMs) {
        lastFrameTime = performance.now();
        redraw();
      }
      if (raysPerPixel !== 1) continue;
      isRendering.value = isSuperseded();
      await Promise.race([promiseTimeout(antialiasingDelayMs), until(isSuperseded).toBe(true)]);
    }
  }

  async function runLoop(): Promise<void> {
    for (;;) {
      await until(
        () => isDisposed.value || (isOutdated.value && !glow.isOccluded && !(software && previews.isBusy)),
      ).toBe(true);
      if (isDisposed.value) return view.dispose();
      isOutdated.value = false;
      const requested = image.value;
      if (requested.width * requested.height === 0) continue;
      await view.renderDraft(
        requested,
        software ? SOFTWARE_DRAFT_MS : DRAFT_FRAME_FRACTION * getFrameIntervalMs(),
      );
      redraw();
      await refineImage(requested);
    }
  }

  watch(image, () => (isOutdated.value = isRendering.value = true));
  onScopeDispose(() => (isDisposed.value = true));
  // The graphics store handles a lost device.
  runLoop().catch(() => undefined);
  return isRendering;
}
