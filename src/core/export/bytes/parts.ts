// Streaming primitives. Writers yield a file as parts of any size, which are chunked and optionally compressed.
import { concatBytes } from '@noble/hashes/utils.js';
import { Gzip, strToU8, Zlib } from 'fflate';

/** Strings are encoded as UTF-8. */
export type BytePart = Uint8Array | string;

const CHUNK_BYTES = 1 << 20;
const DEFLATE_OPTIONS = { level: 4, mem: 4, mtime: 0 } as const;

function toBytes(part: BytePart): Uint8Array {
  return typeof part === 'string' ? strToU8(part) : part;
}

/** Yields 1 MiB chunks with separate buffers. Each part is copied before the next is read, so a writer may reuse it. */
export function* toChunks(parts: Iterable<BytePart>): Generator<Uint8Array> {
  let chunk = new Uint8Array(CHUNK_BYTES);
  let offset = 0;
  for (const part of parts) {
    let remaining = toBytes(part);
    while (offset + remaining.length > CHUNK_BYTES) {
      chunk.set(remaining.subarray(0, CHUNK_BYTES - offset), offset);
      remaining = remaining.subarray(CHUNK_BYTES - offset);
      yield chunk;
      chunk = new Uint8Array(CHUNK_BYTES);
      offset = 0;
    }
    chunk.set(remaining, offset);
    offset += remaining.length;
  }
  if (offset > 0) yield chunk.slice(0, offset);
}

/** Compresses in JavaScript, because the output of a native zlib depends on its build. */
export function* deflateParts(container: 'zlib' | 'gzip', parts: Iterable<BytePart>): Generator<Uint8Array> {
  const output: Uint8Array[] = [];
  const onData = (data: Uint8Array): void => {
    if (data.length > 0) output.push(data);
  };
  const stream = container === 'zlib' ? new Zlib(DEFLATE_OPTIONS, onData) : new Gzip(DEFLATE_OPTIONS, onData);
  for (const chunk of toChunks(parts)) {
    stream.push(chunk);
    yield* output.splice(0);
  }
  stream.push(new Uint8Array(), true);
  yield* output;
}

/** Serializes a non-empty `object` plus an array under `key`, whose comma-separated `elements` are streamed. */
export function* streamJsonWithArray(
  object: object,
  key: string,
  elements: Iterable<BytePart>,
): Generator<BytePart> {
  yield `${JSON.stringify(object).slice(0, -1)},${JSON.stringify(key)}:[`;
  yield* elements;
  yield ']}';
}

export function* streamJsonElements(values: Iterable<object>): Generator<BytePart> {
  let separator = '';
  for (const value of values) {
    yield separator + JSON.stringify(value);
    separator = ',';
  }
}

export function concatParts(...parts: BytePart[]): Uint8Array {
  return concatBytes(...parts.map(toBytes));
}

export function sumLengths(parts: readonly Uint8Array[]): number {
  return parts.reduce((sum, part) => sum + part.length, 0);
}

export function encodeLittleEndian(bytesPerValue: number, ...values: number[]): Uint8Array {
  return new Uint8Array(bytesPerValue * values.length).map(
    (_, offset) => values[Math.floor(offset / bytesPerValue)] >> (8 * (offset % bytesPerValue)),
  );
}

export function encodeBigEndian(bytesPerValue: number, ...values: number[]): Uint8Array {
  return encodeLittleEndian(bytesPerValue, ...values.reverse()).reverse();
}

/** A view in native byte order, which is little-endian on every supported platform. */
export function toByteView({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}
