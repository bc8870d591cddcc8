// Sizes a WebGPU canvas, and draws on it on demand with at most one frame in flight.
import { useDevicePixelRatio, useElementSize } from '@vueuse/core';
import { computed, type ComputedRef, onScopeDispose, type Ref } from 'vue';
import { VIEW_FORMAT } from '#gpu/screen-pass';
import type { PixelSize } from '#views/solid/scene';

export const MAX_TEXTURE_SIDE = 8192;

/** The canvas's size in device pixels, scaled down to at most `getMaxPixelCount` pixels. */
export function usePixelSize(
  canvas: Readonly<Ref<HTMLCanvasElement | null>>,
  getMaxPixelCount: (width: number, height: number) => number,
): ComputedRef<PixelSize> {
  const { width, height } = useElementSize(canvas);
  const { pixelRatio } = useDevicePixelRatio();
  return computed((previous) => {
    const maxScales = [
      Math.sqrt(getMaxPixelCount(width.value, height.value) / (width.value * height.value)),
      MAX_TEXTURE_SIDE / Math.max(width.value, height.value),
    ];
    const scale = Math.min(pixelRatio.value, ...maxScales) || 0;
    const size = { width: Math.floor(width.value * scale), height: Math.floor(height.value * scale) };
    return previous?.width === size.width && previous.height === size.height ? previous : size;
  });
}

/** Returns a function that requests a frame. Requests made while one is in flight are coalesced. */
export function useFrameScheduler(
  canvas: Readonly<Ref<HTMLCanvasElement | null>>,
  device: GPUDevice,
  size: Readonly<Ref<PixelSize>>,
  draw: (target: GPUTexture) => void,
): () => void {
  let context: GPUCanvasContext | null = null;
  let isRequested = false;
  let isDrawing = false;
  let isDisposed = false;

  function drawFrame(): void {
    const { width, height } = size.value;
    if (isDisposed || !canvas.value || width * height === 0) return;
    if (canvas.value.width !== width || canvas.value.height !== height)
      Object.assign(canvas.value, { width, height });
    if (!context) {
      context = canvas.value.getContext('webgpu');
      context?.configure({ device, format: VIEW_FORMAT, alphaMode: 'premultiplied' });
    }
    if (context) draw(context.getCurrentTexture());
  }

  async function drawRequestedFrames(): Promise<void> {
    isDrawing = true;
    while (isRequested) {
      await new Promise(requestAnimationFrame);
      isRequested = false;
      drawFrame();
      // The graphics store handles a lost device.
      await device.queue.onSubmittedWorkDone().catch(() => undefined);
    }
    isDrawing = false;
  }

  onScopeDispose(() => (isDisposed = true));
  return () => {
    isRequested = true;
    if (!isDrawing) void drawRequestedFrames();
  };
}
