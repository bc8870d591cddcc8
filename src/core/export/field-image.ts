// Renders a field on the CPU, identically on every machine: one pixel per cell if flat, isometric if solid.
import type { CellGrid } from '#core/receiver/field';
import { countLayerCells, type Grid } from '#core/receiver/grid';
import { getMaterialRgb, type Vocabulary } from '#core/vocabulary/vocabulary';

export interface IndexedImage {
  readonly width: number;
  readonly height: number;
  readonly indices: Uint8Array | Uint16Array;
  /** RGBA, from 0 to 255. */
  readonly palette: number[][];
}

/** The brightness of a cube's top, left and right faces. */
const FACE_BRIGHTNESS = [1, 0.76, 0.58];
/** Higher cells are brighter, which shows relief. 6 materials × 14 bands × 3 faces fit in a byte. */
const HEIGHT_BAND_COUNT = 14;
const Coverage = { invisible: 0, translucent: 1, opaque: 2 } as const;

export function renderFieldImage(field: CellGrid, vocabulary: Vocabulary): IndexedImage {
  if (field.shape === 'solid') return renderIsometricImage(field, vocabulary);
  const palette = vocabulary.map((material) => [...getMaterialRgb(material), 255]);
  return { width: field.width, height: field.height, indices: field.cells, palette };
}

export function toRgbaPixels({ indices, palette }: IndexedImage): Uint8ClampedArray<ArrayBuffer> {
  const colours = new Uint32Array(Uint8Array.from(palette.flat()).buffer);
  const pixels = new Uint32Array(indices.length);
  for (let i = 0; i < indices.length; i++) pixels[i] = colours[indices[i]];
  return new Uint8ClampedArray(pixels.buffer);
}

/** Half the width of a cell's sprite, in pixels. It is even. */
function getSpriteRadius({ width, depth, height }: Grid, enlarge: number): number {
  return 2 * Math.max(enlarge, Math.round(128 / Math.max(width, depth, height)));
}

export function getIsometricSize(grid: Grid, enlarge: number): { width: number; height: number } {
  const radius = getSpriteRadius(grid, enlarge);
  const width = (grid.width + grid.depth) * radius;
  return { width, height: width / 2 + grid.height * radius };
}

/** The camera is above the corner with the maximum x and y. */
export function renderIsometricImage(field: CellGrid, vocabulary: Vocabulary, enlarge = 1): IndexedImage {
  const pixels = drawCells(field, vocabulary, enlarge);
  const shades = [
    [0, 0, 0, 0],
    ...vocabulary.flatMap((material) => createShades(getMaterialRgb(material), material.opacity)),
  ];
  const palette = [shades[0]];
  const paletteIndexByPair = new Uint16Array(1 << 16);
  for (let i = 0; i < pixels.length; i++) {
    const pair = pixels[i];
    if (pair !== 0)
      pixels[i] = paletteIndexByPair[pair] ||=
        palette.push(blendOver(shades[pair >> 8], shades[pair & 255])) - 1;
  }
  return { ...getIsometricSize(field, enlarge), indices: pixels, palette };
}

/** Draws back to front. A pixel's low byte is the nearest opaque shade, and its high byte the nearest translucent shade in front of that. */
function drawCells(field: CellGrid, vocabulary: Vocabulary, enlarge: number): Uint16Array {
  const { cells, width, depth, height } = field;
  const radius = getSpriteRadius(field, enlarge);
  const { width: imageWidth, height: imageHeight } = getIsometricSize(field, enlarge);
  const sprite = createCubeSprite(radius, imageWidth);
  const coverages = Uint8Array.from(vocabulary, ({ opacity }) =>
    opacity === 0 ? Coverage.invisible : opacity < 1 ? Coverage.translucent : Coverage.opaque,
  );
  const pixels = new Uint16Array(imageWidth * imageHeight);
  const layerLength = countLayerCells(field);

  for (let z = 0, index = 0; z < height; z++) {
    const band = Math.floor((z * HEIGHT_BAND_COUNT) / height);
    for (let y = 0; y < depth; y++) {
      for (let x = 0; x < width; x++, index++) {
        const coverage = coverages[cells[index]];
        if (coverage === Coverage.invisible) continue;
        const isOccluded =
          x < width - 1 &&
          y < depth - 1 &&
          z < height - 1 &&
          coverages[cells[index + 1]] >= coverage &&
          coverages[cells[index + width]] >= coverage &&
          coverages[cells[index + layerLength]] >= coverage;
        if (isOccluded) continue;
        const left = (x - y + depth - 1) * radius;
        const top = ((x + y) * radius) / 2 + (height - 1 - z) * radius;
        const origin = left + top * imageWidth;
        const firstShade = 1 + FACE_BRIGHTNESS.length * (cells[index] * HEIGHT_BAND_COUNT + band);
        const keepMask = coverage === Coverage.opaque ? 0 : 255;
        const shift = coverage === Coverage.opaque ? 0 : 8;
        for (let i = 0; i < sprite.length; i += 2) {
          const offset = origin + sprite[i];
          pixels[offset] = (pixels[offset] & keepMask) | ((firstShade + sprite[i + 1]) << shift);
        }
      }
    }
  }
  return pixels;
}

/** Returns interleaved pairs of a pixel offset and a face index. */
function createCubeSprite(radius: number, imageWidth: number): Int32Array {
  const sprite: number[] = [];
  for (let row = 0; row < 2 * radius; row++) {
    for (let column = 0; column < 2 * radius; column++) {
      const inset = Math.abs(column + 0.5 - radius) / 2;
      const y = row + 0.5;
      if (y < inset || y > 2 * radius - inset) continue;
      sprite.push(row * imageWidth + column, y < radius - inset ? 0 : column < radius ? 1 : 2);
    }
  }
  return Int32Array.from(sprite);
}

/** One colour per height band and face. `alpha` is from 0 to 1. */
function createShades(rgb: number[], alpha: number): number[][] {
  return Array.from(
    { length: HEIGHT_BAND_COUNT },
    (_, band) => 0.78 + (0.4 * band) / HEIGHT_BAND_COUNT,
  ).flatMap((bandBrightness) =>
    FACE_BRIGHTNESS.map((brightness) => [
      ...rgb.map((value) => Math.min(255, value * brightness * bandBrightness)),
      alpha,
    ]),
  );
}

/** Porter-Duff "over". The inputs' alpha is from 0 to 1, and the result's from 0 to 255. */
function blendOver(front: number[], back: number[]): number[] {
  const backWeight = back[3] * (1 - front[3]);
  const alpha = front[3] + backWeight;
  const rgb = [0, 1, 2].map((channel) => (front[channel] * front[3] + back[channel] * backWeight) / alpha);
  return [...rgb, 255 * alpha].map(Math.round);
}
