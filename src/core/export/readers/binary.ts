// Errors and decompression shared by the readers of binary exports.
import { Inflate } from 'fflate';
import { createFailure, type Failure } from '#core/input/result';
import { concatParts } from '../bytes/parts';

/** Deflate expands by at most about 1000 times, so this bounds the output of one step. */
const INFLATE_STEP_BYTES = 4096;
/** In a valid stream, the input consumed exceeds the output by at most one stored block. */
const MAX_INPUT_SURPLUS = 1 << 17;

export function createCorruptFileError(cause: string, offset: number | null): Failure {
  return createFailure(
    'damaged-file',
    `The file is corrupt${offset === null ? '' : ` at byte ${offset}`}: ${cause}.`,
    offset,
  );
}

export function createTruncatedFileError(file: Uint8Array): Failure {
  return createCorruptFileError('the data is truncated', file.length);
}

export function toDataView({ buffer, byteOffset, byteLength }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

/**
 * Inflates a raw deflate stream and returns at least its first `prefixLength` bytes. `onData` receives all the
 * output. Returns null if the stream is corrupt or its output exceeds `maxLength`.
 */
export function inflatePrefix(
  compressed: Uint8Array,
  prefixLength: number,
  maxLength = prefixLength,
  onData?: (data: Uint8Array) => void,
): Uint8Array | null {
  const parts: Uint8Array[] = [];
  let length = 0;
  const stream = new Inflate((data) => {
    if (length < prefixLength && data.length > 0) parts.push(data);
    length += data.length;
    onData?.(data);
  });
  try {
    for (let offset = 0; offset < compressed.length; offset += INFLATE_STEP_BYTES) {
      const end = offset + INFLATE_STEP_BYTES;
      stream.push(compressed.subarray(offset, end), end >= compressed.length);
      if (length > maxLength || offset > length + MAX_INPUT_SURPLUS) return null;
    }
  } catch {
    return null;
  }
  return concatParts(...parts);
}
