// Scores a glow's thumbnail. Contrast and colour alone would favour smooth hue gradients, so the score also requires
// mid-frequency detail over much of the image, and penalizes saturated colours and a wide spread of hues.
import { roundAndClamp } from '#core/util/round-and-clamp';
import { computeMean } from '#core/util/statistics';
import { computeLuma } from './radiance';

/** The width and height of the scored thumbnail, in pixels. */
export const GLOW_THUMBNAIL_SIZE = 96;

/** Each from 0 to 1. The total is their product, so one low component makes it low. */
export interface GlowScore {
  /** Neither dim, washed out nor clipped. */
  readonly brightness: number;
  /** Coarse contrast combined with mid-frequency detail. */
  readonly structure: number;
  /** 1 for an image that is not mostly noise. */
  readonly grain: number;
  /** Some chroma, without oversaturation or a wide spread of hues. */
  readonly colour: number;
  readonly total: number;
}

/** 0 at `from` and 1 at `to`. Either may be the greater. */
function applySmoothstep(value: number, from: number, to: number): number {
  const t = Math.min(1, Math.max(0, (value - from) / (to - from)));
  return t * t * (3 - 2 * t);
}

function computeStandardDeviation(values: Float32Array): number {
  const mean = computeMean(values);
  return Math.sqrt(computeMean(values.map((value) => (value - mean) ** 2)));
}

/** Box filter for a square image. */
function downsampleImage(image: Float32Array, blockSize: number): Float32Array {
  const size = Math.sqrt(image.length);
  const downsampled = new Float32Array(image.length / blockSize ** 2);
  for (let y = 0; y < size; y++) {
    const row = (size / blockSize) * Math.floor(y / blockSize);
    for (let x = 0; x < size; x++)
      downsampled[row + Math.floor(x / blockSize)] += image[x + size * y] / blockSize ** 2;
  }
  return downsampled;
}

/** Each pixel's second difference along its smoothest directions. It is 0 for gradients and stripes. */
function computeRoughness(image: Float32Array): Float32Array {
  const size = Math.sqrt(image.length);
  return image.map((_, index) => {
    const centre =
      roundAndClamp(index % size, 1, size - 2) + size * roundAndClamp(Math.floor(index / size), 1, size - 2);
    const getCurvature = (step: number): number =>
      Math.abs(image[centre] - (image[centre - step] + image[centre + step]) / 2);
    return (
      (Math.min(getCurvature(1), getCurvature(size)) +
        Math.min(getCurvature(size - 1), getCurvature(size + 1))) /
      2
    );
  });
}

/** `pixels` are a thumbnail's, as RGBA. */
export function scoreGlow(pixels: ArrayLike<number>): GlowScore {
  const mapPixels = (measure: (red: number, green: number, blue: number) => number): Float32Array =>
    new Float32Array(GLOW_THUMBNAIL_SIZE ** 2).map((_, index) =>
      measure(pixels[4 * index] / 255, pixels[4 * index + 1] / 255, pixels[4 * index + 2] / 255),
    );
  const luma = mapPixels(computeLuma);
  const chroma = mapPixels((red, green, blue) => Math.max(red, green, blue) - Math.min(red, green, blue));
  const mean = computeMean(luma);
  const clipped = computeMean(luma.map((value) => Number(value < 0.02 || value > 0.98)));
  const coarseContrast = computeStandardDeviation(downsampleImage(luma, GLOW_THUMBNAIL_SIZE / 8));
  const noise = computeMean(computeRoughness(luma));
  // A block of 4 × 4 pixels keeps a quarter of their noise, which must not count as detail.
  const blockRoughness = computeRoughness(downsampleImage(luma, 4));
  const detail = computeMean(blockRoughness) - noise / 4;
  const detailCoverage = computeMean(
    downsampleImage(blockRoughness, 3).map((roughness) => applySmoothstep(roughness, 0.003, 0.012)),
  );
  const oversaturation = computeMean(chroma.map((value) => applySmoothstep(value, 0.45, 0.8)));
  // Opposite hues cancel in the mean colour, so the chroma that is lost measures their spread.
  const meanColour = [0, 1, 2].map((channel) => computeMean(mapPixels((...colour) => colour[channel])));
  const hueSpread = computeMean(chroma) - (Math.max(...meanColour) - Math.min(...meanColour));

  const brightness =
    applySmoothstep(mean, 0.06, 0.26) *
    applySmoothstep(mean, 0.92, 0.7) *
    applySmoothstep(clipped, 0.6, 0.08);
  const structure =
    applySmoothstep(coarseContrast, 0, 0.19) *
    applySmoothstep(detail, 0, 0.024) *
    applySmoothstep(detailCoverage, 0, 0.75);
  const grain = applySmoothstep(noise, 0.085, 0.015);
  const colour =
    (0.7 + 0.3 * applySmoothstep(computeMean(chroma), 0, 0.14)) *
    applySmoothstep(oversaturation, 0.45, 0.02) *
    applySmoothstep(hueSpread, 0.22, 0.06);
  return { brightness, structure, grain, colour, total: brightness * structure * grain * colour };
}
