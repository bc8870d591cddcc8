// Draws a flat field with the 2D canvas API: for saved images, and on screen when WebGPU is unavailable.
import { renderFieldImage, toRgbaPixels } from '#core/export/field-image';
import type { CellGrid } from '#core/receiver/field';
import type { Vocabulary } from '#core/vocabulary/vocabulary';
import type { FieldRect } from '#views/flat/view';

/** One pixel per cell. */
export function createFieldTile(field: CellGrid, vocabulary: Vocabulary): OffscreenCanvas {
  const tile = new OffscreenCanvas(field.width, field.height);
  const pixels = new ImageData(toRgbaPixels(renderFieldImage(field, vocabulary)), field.width);
  tile.getContext('2d')?.putImageData(pixels, 0, 0);
  return tile;
}

export function drawFieldTile(
  context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
  tile: OffscreenCanvas,
  { left, top, width, height, repeats }: FieldRect,
): void {
  const { canvas } = context;
  const pattern = context.createPattern(tile, 'repeat');
  if (!pattern) return;
  pattern.setTransform(new DOMMatrix().translate(left, top).scale(width / tile.width));
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingEnabled = width < tile.width;
  context.fillStyle = pattern;
  const [x, fillWidth] = repeats[0] ? [0, canvas.width] : [left, width];
  const [y, fillHeight] = repeats[1] ? [0, canvas.height] : [top, height];
  context.fillRect(x, y, fillWidth, fillHeight);
}
