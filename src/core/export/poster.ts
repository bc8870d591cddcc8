// Exports a glow as a PNG of any size. It is rendered and compressed in bands, so only one band is in memory.
import { Zlib } from 'fflate';
import { type Exposure, applyExposure, type RadianceBuffer } from '#core/glow/radiance';
import { toGlowLink } from '#core/glow/link';
import { type GlowImage, type GlowRenderer, type GlowImageSize, estimateGlowWork } from '#core/glow/renderer';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { scaleProgress, type TaskOptions } from '#core/util/task';
import { encodeBigEndian, concatParts } from './bytes/parts';
import { LabelKey } from './labels';
import { encodePngChunk, encodePngEnd, encodePngHeader } from './png';

export interface Poster extends GlowImage {
  /** Bits per channel. 8-bit output is dithered. */
  readonly bits: 8 | 16;
  readonly dpi: number;
}

export const POSTER_DEFAULTS = { rays: 4, bits: 8, dpi: 300 } as const;
const MAX_EXTENT = 16384;
const POSTER_LIMITS = { rays: 64, dpi: 10_000 };

const BAND_PIXELS = 2 ** 19;
const METRES_PER_INCH = 0.0254;
/** Of PNG's five filters, Average compresses glows best. */
const FILTER_AVERAGE = 3;
/** Measured on the presets. */
const BYTES_PER_PIXEL = { 8: 1.1, 16: 4.4 };
const SECONDS_PER_PIXEL = { 8: 1e-7, 16: 1.9e-7 };

/** Parses `1920x1080`, or one number for a square. */
export function parseImageSize(text: string): Result<GlowImageSize> {
  const [, width, height = width] = /^\s*(\d+)(?:\s*[x×*]\s*(\d+))?\s*$/i.exec(text) ?? ['', ''];
  if (width === '')
    return createFailure('bad-size', `Image size must be WIDTHxHEIGHT, such as 1920x1080; got “${text}”.`);
  return validateImageSize({ width: Number(width), height: Number(height) });
}

function isPositiveIntegerUpTo(max: number, value: number): boolean {
  return Number.isInteger(value) && value >= 1 && value <= max;
}

function validateImageSize(size: GlowImageSize): Result<GlowImageSize> {
  return isPositiveIntegerUpTo(MAX_EXTENT, size.width) && isPositiveIntegerUpTo(MAX_EXTENT, size.height)
    ? createSuccess(size)
    : createFailure(
        'bad-size',
        `Image width and height must be integers from 1 to ${MAX_EXTENT}; got ${size.width} × ${size.height}.`,
      );
}

export function validatePoster(poster: Poster): Result<Poster> {
  const size = validateImageSize(poster);
  if (!size.ok) return size;
  const invalidKey = (['rays', 'dpi'] as const).find(
    (key) => !isPositiveIntegerUpTo(POSTER_LIMITS[key], poster[key]),
  );
  return invalidKey
    ? createFailure(
        `bad-${invalidKey}`,
        `The value of ${invalidKey} must be an integer from 1 to ${POSTER_LIMITS[invalidKey]}; got ${poster[invalidKey]}.`,
      )
    : createSuccess(poster);
}

export function estimatePoster(poster: Poster, workPerSecond: number): { seconds: number; bytes: number } {
  const pixelCount = poster.width * poster.height;
  return {
    seconds: estimateGlowWork(poster) / workPerSecond + pixelCount * SECONDS_PER_PIXEL[poster.bits],
    bytes: Math.round(300 + pixelCount * BYTES_PER_PIXEL[poster.bits]),
  };
}

/** From 0 to 1. The R2 low-discrepancy sequence prevents both banding and clumping in gradients. */
function getDitherOffset(x: number, y: number): number {
  const phase = 0.7548776662 * x + 0.569840291 * y + 0.5;
  return phase - Math.floor(phase);
}

function quantizeRadiance(
  radiance: RadianceBuffer,
  top: number,
  exposure: Exposure,
  bits: 8 | 16,
): Uint8Array {
  const { width, height, values } = radiance;
  const bytes = new Uint8Array((3 * width * height * bits) / 8);
  for (let y = 0, source = 0, target = 0; y < height; y++) {
    for (let x = 0; x < width; x++, source++) {
      const dither = getDitherOffset(x, top + y);
      for (let channel = 0; channel < 3; channel++) {
        const value = applyExposure(values[source++], exposure);
        const level = bits === 8 ? 255 * value + dither : 65535 * value + 0.5;
        if (bits === 16) bytes[target++] = level >> 8;
        bytes[target++] = level;
      }
    }
  }
  return bytes;
}

/** `previousRow` holds the row before `rows` on entry, and the last of `rows` on return. */
function filterRows(rows: Uint8Array, previousRow: Uint8Array, bytesPerPixel: number): Uint8Array {
  const bytes = new Uint8Array(rows.length + rows.length / previousRow.length);
  for (let start = 0, target = 0; start < rows.length; start += previousRow.length) {
    const row = rows.subarray(start, start + previousRow.length);
    bytes[target++] = FILTER_AVERAGE;
    for (let offset = 0; offset < row.length; offset++)
      bytes[target++] =
        row[offset] -
        (((offset < bytesPerPixel ? 0 : row[offset - bytesPerPixel]) + previousRow[offset]) >> 1);
    previousRow.set(row);
  }
  return bytes;
}

export async function* streamPosterPng(
  poster: Poster,
  renderer: GlowRenderer,
  options: TaskOptions = {},
  bandPixels = BAND_PIXELS,
): AsyncGenerator<Uint8Array> {
  const { width, height, bits, knobs } = poster;
  const pixelsPerMetre = Math.round(poster.dpi / METRES_PER_INCH);
  yield concatParts(
    encodePngHeader({ width, height, pixelFormat: `rgb${bits}` }, { [LabelKey.glow]: toGlowLink(poster) }),
    encodePngChunk('pHYs', concatParts(encodeBigEndian(4, pixelsPerMetre, pixelsPerMetre), Uint8Array.of(1))),
    encodePngChunk('sRGB', Uint8Array.of(0)),
  );
  const output: Uint8Array[] = [];
  const stream = new Zlib(
    { level: 1 },
    (part) => part.length > 0 && output.push(encodePngChunk('IDAT', part)),
  );
  const bytesPerPixel = (3 * bits) / 8;
  const previousRow = new Uint8Array(bytesPerPixel * width);
  const rowsPerBand = Math.ceil(bandPixels / width);
  for (let top = 0; top < height; top += rowsPerBand) {
    const band = { top, height: Math.min(rowsPerBand, height - top) };
    const radiance = await renderer.render(
      poster,
      scaleProgress(options, top / height, (top + band.height) / height),
      band,
    );
    stream.push(
      filterRows(quantizeRadiance(radiance, top, knobs, bits), previousRow, bytesPerPixel),
      top + rowsPerBand >= height,
    );
    yield* output.splice(0);
  }
  yield encodePngEnd();
}
