// The radiance that the ray march accumulates, and its conversion to pixels.
import type { GlowParameters } from './glow-parameters';

/** Row-major from the top, four values per pixel: red, green, blue, and 1 once a ray has been traced. */
export interface RadianceBuffer {
  readonly width: number;
  readonly height: number;
  readonly values: Float32Array;
}

export type Exposure = Pick<GlowParameters, 'exposure' | 'inverted'>;

const PAPER_WHITE = 0.99;

/** Returns 0 to 1. glow-expose.wgsl does the same for the screen. */
export function applyExposure(radiance: number, { exposure, inverted }: Exposure): number {
  const value = inverted ? PAPER_WHITE - exposure * radiance : exposure * radiance;
  return value > 0 ? (value < 1 ? value : 1) : 0;
}

/** Opaque RGBA. */
export function toExposedPixels(
  { values }: RadianceBuffer,
  exposure: Exposure,
): Uint8ClampedArray<ArrayBuffer> {
  const pixels = new Uint8ClampedArray(values.length).fill(255);
  for (let index = 0; index < values.length; index++)
    if (index % 4 < 3) pixels[index] = 255 * applyExposure(values[index], exposure);
  return pixels;
}

export function computeLuma(red: number, green: number, blue: number): number {
  return 0.299 * red + 0.587 * green + 0.114 * blue;
}

/** Target luma of the mean and of the highlights. Inverted images look best with a higher exposure. */
const EXPOSURE_TARGETS = {
  normal: { mean: 0.36, highlight: 0.9 },
  inverted: { mean: 0.46, highlight: 0.95 },
};
const HIGHLIGHT_QUANTILE = 0.92;
const MIN_EXPOSURE = 0.0005;
const MAX_EXPOSURE = 0.1;

/** The highest exposure that keeps both the mean and the highlights within their targets. */
export function computeAutoExposure({ values }: RadianceBuffer, inverted: boolean): number {
  const lumas = new Float32Array(values.length / 4)
    .map((_, index) =>
      Math.max(0, computeLuma(values[4 * index], values[4 * index + 1], values[4 * index + 2])),
    )
    .sort();
  const highlight = lumas[Math.floor(HIGHLIGHT_QUANTILE * lumas.length)];
  const mean = lumas.reduce((sum, luma) => sum + Math.min(luma, highlight), 0) / lumas.length;
  const target = inverted ? EXPOSURE_TARGETS.inverted : EXPOSURE_TARGETS.normal;
  const exposure = Math.min(target.mean / mean, target.highlight / highlight, MAX_EXPOSURE);
  return Number(Math.max(exposure, MIN_EXPOSURE).toPrecision(3));
}
