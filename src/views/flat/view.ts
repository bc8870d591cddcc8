// Draws a flat field at any offset and scale, optionally tiled.
import { roundAndClamp } from '#core/util/round-and-clamp';
import type { CellGrid } from '#core/receiver/field';
import { getMaterialRgb, type Vocabulary } from '#core/vocabulary/vocabulary';
import { GrowableBuffer } from '#gpu/buffers';
import { ScreenPass } from '#gpu/screen-pass';
import code from '#shaders/flat.wgsl?raw';

/** The rectangle that a field occupies in an image, in pixels. It has the field's aspect ratio. */
export interface FieldRect {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  /** Whether the field is tiled horizontally, and vertically. */
  readonly repeats: readonly [boolean, boolean];
}

/** In pixels per cell. Smaller cells are supersampled. */
const MIN_SHARP_CELL_SIZE = 3;
/** In pixels per cell. Smaller cells get no grid lines. */
const MIN_GRID_LINE_CELL_SIZE = 14;

export function scaleFieldRect({ left, top, width, height, repeats }: FieldRect, scale: number): FieldRect {
  return { left: left * scale, top: top * scale, width: width * scale, height: height * scale, repeats };
}

export class FlatView {
  readonly #pass: ScreenPass;
  readonly #cells: GrowableBuffer;

  constructor(device: GPUDevice) {
    this.#pass = new ScreenPass(device, 'flat', code);
    this.#cells = new GrowableBuffer(device, 'cells');
  }

  draw(target: GPUTexture, field: CellGrid, vocabulary: Vocabulary, rect: FieldRect): void {
    const colours = vocabulary.flatMap((material) => [
      ...getMaterialRgb(material).map((value) => value / 255),
      1,
    ]);
    const pixelsPerCell = rect.width / field.width;
    const samplesPerSide =
      pixelsPerCell >= MIN_SHARP_CELL_SIZE ? 1 : roundAndClamp(Math.ceil(2 / pixelsPerCell), 2, 4);
    const gridLineOpacity = pixelsPerCell >= MIN_GRID_LINE_CELL_SIZE ? 0.08 : 0;
    const uniforms = [
      colours,
      [rect.left, rect.top],
      rect.repeats.map(Number),
      [field.width, field.height],
      [pixelsPerCell, samplesPerSide, gridLineOpacity],
    ].flat();
    this.#cells.uploadIfChanged(field.cells);
    this.#pass.draw(target, uniforms, this.#cells.buffer);
  }

  dispose(): void {
    this.#pass.dispose();
    this.#cells.dispose();
  }
}
