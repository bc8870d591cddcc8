// A streaming PNG encoder: neither the pixels nor the file are held in memory.
import CRC32 from 'crc-32';
import { strToU8 } from 'fflate';
import { deflateParts, encodeBigEndian, concatParts, toByteView } from './bytes/parts';
import { enlargeRows } from './enlarge';
import { type IndexedImage, toRgbaPixels } from './field-image';

export const PNG_SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);

/** Bit depth and colour type. */
const PIXEL_FORMATS = { indexed: [8, 3], rgba: [8, 6], grey16: [16, 0], rgb8: [8, 2], rgb16: [16, 2] };
const MAX_PALETTE_LENGTH = 256;
const FILTER_NONE = Uint8Array.of(0);
const FILTER_UP = Uint8Array.of(2);

export interface PngImage {
  readonly width: number;
  readonly height: number;
  readonly pixelFormat: keyof typeof PIXEL_FORMATS;
  /** RGBA, from 0 to 255. */
  readonly palette?: number[][];
  /** Top to bottom. A row that is the same array as the previous one compresses better. */
  readonly rows: Iterable<Uint8Array>;
}

/** The signature and the chunks that precede the pixel data. `text` must be Latin-1. */
export function encodePngHeader(image: Omit<PngImage, 'rows'>, text: Record<string, string>): Uint8Array {
  const { width, height, pixelFormat, palette } = image;
  return concatParts(
    PNG_SIGNATURE,
    encodePngChunk(
      'IHDR',
      concatParts(encodeBigEndian(4, width, height), Uint8Array.of(...PIXEL_FORMATS[pixelFormat], 0, 0, 0)),
    ),
    ...(palette ? encodePaletteChunks(palette) : []),
    ...Object.entries(text).map(([key, value]) => encodePngChunk('tEXt', strToU8(`${key}\0${value}`, true))),
  );
}

export function encodePngEnd(): Uint8Array {
  return encodePngChunk('IEND', new Uint8Array());
}

export function* streamPng(image: PngImage, text: Record<string, string>): Generator<Uint8Array> {
  yield encodePngHeader(image, text);
  for (const part of deflateParts('zlib', filterRows(image.rows))) yield encodePngChunk('IDAT', part);
  yield encodePngEnd();
}

export function toPngImage(image: IndexedImage, enlarge = 1): PngImage {
  const { width, height, indices, palette } = image;
  const size = { width: width * enlarge, height: height * enlarge };
  if (palette.length <= MAX_PALETTE_LENGTH) {
    const bytes = indices instanceof Uint8Array ? indices : new Uint8Array(indices);
    return { ...size, pixelFormat: 'indexed', palette, rows: enlargeRows(bytes, width, enlarge) };
  }
  if (enlarge > 1)
    throw new Error(`enlarge must be 1 for a palette of ${palette.length} colours; got ${enlarge}.`);
  return { ...size, pixelFormat: 'rgba', rows: enlargeRows(toByteView(toRgbaPixels(image)), 4 * width, 1) };
}

/** Writes indexed colour if the palette fits, and RGBA otherwise. `text` must be Latin-1. */
export function encodeIndexedImagePng(image: IndexedImage, text: Record<string, string>): Uint8Array {
  return concatParts(...streamPng(toPngImage(image), text));
}

function* filterRows(rows: Iterable<Uint8Array>): Generator<Uint8Array> {
  let previousRow: Uint8Array | undefined;
  let zeroRow: Uint8Array | undefined;
  for (const row of rows) {
    yield row === previousRow ? FILTER_UP : FILTER_NONE;
    yield row === previousRow ? (zeroRow ??= new Uint8Array(row.length)) : row;
    previousRow = row;
  }
}

function encodePaletteChunks(palette: number[][]): Uint8Array[] {
  const colours = encodePngChunk('PLTE', Uint8Array.from(palette.flatMap((colour) => colour.slice(0, 3))));
  const alphas = Uint8Array.from(palette, (colour) => colour[3]);
  const transparency = alphas.subarray(0, alphas.findLastIndex((alpha) => alpha < 255) + 1);
  return transparency.length === 0 ? [colours] : [colours, encodePngChunk('tRNS', transparency)];
}

export function encodePngChunk(type: string, data: Uint8Array): Uint8Array {
  return concatParts(
    encodeBigEndian(4, data.length),
    type,
    data,
    encodeBigEndian(4, CRC32.buf(data, CRC32.bstr(type))),
  );
}
