// Renders a glow off screen, and reads its radiance back.
import type { RadianceBuffer } from '#core/glow/radiance';
import { type GlowRowRange, type GlowImage, type GlowRenderer, estimateGlowWork } from '#core/glow/renderer';
import { GLOW_PRESETS } from '#core/glow/presets';
import { reportProgress, type TaskOptions } from '#core/util/task';
import { createStorageBuffer, readBuffer } from '#gpu/buffers';
import type { GpuContext, GpuProvider } from '#gpu/context';
import { measureRate } from '#tasks/measure-rate';
import { GlowMarcher, RADIANCE_BYTES } from './marcher';

const PROBE_IMAGE: GlowImage = { knobs: GLOW_PRESETS.clouds, time: 0, width: 1024, height: 512, rays: 64 };
const WARM_UP_MS = 120;
const SAMPLE_MS = 180;

/** So that every renderer on a device shares its compiled pipelines and its submission size. */
const marchers = new WeakMap<GPUDevice, GlowMarcher>();

/** For one job, or null without an adapter. If the device is lost, the band in progress is rendered again on a new one. */
export async function createGlowRenderer(gpu: GpuProvider): Promise<GlowRenderer | null> {
  const initial = await gpu.acquire();
  if (!initial) return null;
  const recover = gpu.createRecovery(initial);
  let context = initial;
  const renderImage: GlowRenderer['render'] = (
    image,
    options = {},
    band = { top: 0, height: image.height },
  ) =>
    renderBand(context, image, band, options).catch(async (error: unknown) => {
      options.signal?.throwIfAborted();
      context = await recover(error);
      return renderImage(image, options, band);
    });
  return {
    adapterName: initial.adapterName,
    render: renderImage,
    measureWorkPerSecond: async () =>
      estimateGlowWork(PROBE_IMAGE) *
      (await measureRate((options) => renderImage(PROBE_IMAGE, options), WARM_UP_MS, SAMPLE_MS)),
  };
}

async function renderBand(
  { device }: GpuContext,
  image: GlowImage,
  { top, height }: GlowRowRange,
  options: TaskOptions,
): Promise<RadianceBuffer> {
  const { width, rays } = image;
  const count = width * height;
  const marcher = marchers.getOrInsertComputed(device, () => new GlowMarcher(device));
  const radiance = createStorageBuffer(device, 'glow', RADIANCE_BYTES * count);
  try {
    for await (const rayCount of marcher.marchTiles(image, {
      first: width * top,
      count,
      radiance,
      bufferOffset: 0,
    }))
      await reportProgress(options, rayCount / (count * rays));
    const values = new Float32Array(radiance.size / Float32Array.BYTES_PER_ELEMENT);
    await readBuffer(device, radiance, values);
    return { width, height, values };
  } finally {
    radiance.destroy();
  }
}
