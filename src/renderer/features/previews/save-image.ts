// Saves a preview as a PNG, rendered again at a higher resolution than its pane.
import { onScopeDispose, type Ref, shallowRef } from 'vue';
import type { CellGrid } from '#core/receiver/field';
import type { Vocabulary } from '#core/vocabulary/vocabulary';
import { slugifyName } from '#core/util/slug';
import type { GpuContext } from '#gpu/context';
import { type FieldRect, scaleFieldRect } from '#views/flat/view';
import { VIEW_FORMAT } from '#gpu/screen-pass';
import { MAX_SOLID_PIXELS, SolidView } from '#views/solid/view';
import type { PixelSize, SolidScene } from '#views/solid/scene';
import { useDocumentStore } from '../../stores/document/document';
import { useToastsStore } from '../../stores/window/toasts';
import { downloadFile } from '../../ui/files';
import { MAX_TEXTURE_SIDE } from './gpu-canvas';
import { createFieldTile, drawFieldTile } from './canvas-2d';
import { getRenderQuality } from './solid-render-loop';

/** Receives the completed fraction, and returns whether to continue. */
export type SaveProgressCallback = (fraction: number) => boolean;

/** What a viewport component exposes to its pane. */
export interface PreviewHandle {
  readonly resetView: () => void;
  readonly renderPng: (onProgress: SaveProgressCallback) => Promise<Blob | null>;
}

const MIN_SLICE_SIDE = 1024;

/** Each cell is the same whole number of pixels wide, unless a side would exceed `MAX_TEXTURE_SIDE`. */
export function renderSlicePng(
  { field, vocabulary, rect }: { field: CellGrid; vocabulary: Vocabulary; rect: FieldRect },
  { width, height }: PixelSize,
): Promise<Blob> {
  const cellSize = rect.width / field.width;
  const rectSize = [rect.width, rect.height];
  const longestSide = Math.max(
    ...[width, height].map((extent, axis) =>
      rect.repeats[axis] ? extent : Math.min(extent, rectSize[axis]),
    ),
  );
  const scale = Math.min(
    Math.ceil((cellSize * MIN_SLICE_SIDE) / Math.min(width, height)) / cellSize,
    MAX_TEXTURE_SIDE / longestSide,
  );
  const scaledRect = scaleFieldRect(rect, scale);
  const { left, top, repeats } = scaledRect;
  // Crop to the slice on each axis that is not tiled.
  const [[x, imageWidth], [y, imageHeight]] = [[left, width] as const, [top, height] as const].map(
    ([offset, extent], axis) =>
      (repeats[axis]
        ? [offset, extent * scale]
        : [
            Math.min(0, offset),
            Math.min(extent * scale, offset + rectSize[axis] * scale) - Math.max(0, offset),
          ]
      ).map(Math.round),
  );
  const canvas = new OffscreenCanvas(imageWidth, imageHeight);
  const context = canvas.getContext('2d');
  if (context) drawFieldTile(context, createFieldTile(field, vocabulary), { ...scaledRect, left: x, top: y });
  return canvas.convertToBlob();
}

/** Resolves to null if `onProgress` returns false. */
export async function renderSolidPng(
  graphics: GpuContext,
  scene: SolidScene,
  { width, height }: PixelSize,
  onProgress: SaveProgressCallback,
): Promise<Blob | null> {
  const { minSavedSide, sampleCount } = getRenderQuality(graphics);
  const scale = Math.min(
    Math.max(devicePixelRatio, minSavedSide / Math.min(width, height)),
    Math.sqrt(MAX_SOLID_PIXELS / (width * height)) * 0.99,
    MAX_TEXTURE_SIDE / Math.max(width, height),
  );
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  const context = canvas.getContext('webgpu');
  if (!context) throw new Error('OffscreenCanvas.getContext("webgpu") returned null.');
  context.configure({ device: graphics.device, format: VIEW_FORMAT, alphaMode: 'premultiplied' });
  const view = new SolidView(graphics.device);
  try {
    for await (const completedSamples of view.refine(scene, canvas, sampleCount))
      if (!onProgress(completedSamples / sampleCount)) return null;
    view.present(context.getCurrentTexture(), scene);
    return await canvas.convertToBlob();
  } finally {
    view.dispose();
  }
}

export interface ImageSaving {
  /** Null while nothing is being saved. */
  readonly percent: Ref<number | null>;
  readonly save: (viewName: string, renderPng: PreviewHandle['renderPng']) => Promise<void>;
  readonly stop: () => void;
}

export function useImageSaving(): ImageSaving {
  const percent = shallowRef<number | null>(null);
  let isStopped = false;
  const stop = (): void => void (isStopped = true);

  async function save(viewName: string, renderPng: PreviewHandle['renderPng']): Promise<void> {
    if (percent.value !== null) return;
    const name = `${slugifyName(useDocumentStore().content.name)}-${viewName.toLowerCase()}.png`;
    percent.value = 0;
    isStopped = false;
    try {
      const png = await renderPng((fraction) => {
        percent.value = Math.floor(100 * fraction);
        return !isStopped;
      });
      if (png) downloadFile(name, [png]);
    } catch (error) {
      useToastsStore().showError(`The picture was not saved. ${String(error)}`);
    }
    percent.value = null;
  }

  onScopeDispose(stop);
  return { percent, save, stop };
}
