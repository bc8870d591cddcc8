// Renders the glows that are not the preview, in the export worker: thumbnails, Mutate's candidates, posters and loops.
import { type Poster, streamPosterPng } from '#core/export/poster';
import type { GlowScene } from '#core/glow/glow-parameters';
import { toExposedPixels } from '#core/glow/radiance';
import type { GlowLoop } from '#core/glow/loop';
import { type GlowCandidate, mutateGlow, type MutationRange } from '#core/glow/mutate';
import type { GlowRenderer } from '#core/glow/renderer';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import type { TaskOptions } from '#core/util/task';
import { GpuProvider, requestGpuContext } from '#gpu/context';
import { createGlowRenderer } from '#views/glow/renderer';
import type { ExportedFile } from './glow-video';

const gpu = new GpuProvider(() => requestGpuContext(navigator.gpu));

export async function withGlowRenderer<T>(
  task: (renderer: GlowRenderer) => Promise<Result<T>>,
): Promise<Result<T>> {
  const renderer = await createGlowRenderer(gpu);
  return renderer
    ? task(renderer)
    : createFailure('no-adapter', 'The glow needs WebGPU, which this machine does not offer.');
}

export const glowTasks = {
  measureGlowRate: (): Promise<Result<number>> =>
    withGlowRenderer(async (renderer) => createSuccess(await renderer.measureWorkPerSecond())),

  /** Returns RGBA pixels. */
  renderGlowThumbnail: (scene: GlowScene, size: number): Promise<Result<Uint8ClampedArray<ArrayBuffer>>> =>
    withGlowRenderer(async (renderer) =>
      createSuccess(
        toExposedPixels(await renderer.render({ ...scene, width: size, height: size, rays: 1 }), scene.knobs),
      ),
    ),

  mutateGlow: (
    scene: GlowScene,
    range: MutationRange,
    options: TaskOptions,
  ): Promise<Result<GlowCandidate[]>> =>
    withGlowRenderer(async (renderer) =>
      createSuccess(await mutateGlow(scene, range, { ...options, renderer, random: Math.random })),
    ),

  renderPoster: (poster: Poster, options: TaskOptions): Promise<Result<ExportedFile>> =>
    withGlowRenderer(async (renderer) => {
      // The browser keeps blobs outside the page's memory, and on disk if they are large.
      const parts = await Array.fromAsync(
        streamPosterPng(poster, renderer, options),
        (chunk) => new Blob([chunk as BlobPart]),
      );
      return createSuccess({ extension: 'png', file: new Blob(parts) });
    }),

  renderLoop: (loop: GlowLoop, options: TaskOptions): Promise<Result<ExportedFile>> =>
    withGlowRenderer(async (renderer) =>
      (await import('./glow-video')).encodeLoopVideo(loop, renderer, options),
    ),
};
