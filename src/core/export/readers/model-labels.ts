// Reads the labels of JSON files, GLB, MagicaVoxel and schematics, without decoding their cells.
import CRC32 from 'crc-32';
import { strFromU8 } from 'fflate';
import { createSuccess, type Result } from '#core/input/result';
import { decodeText } from '#core/input/text';
import { encodeByteArrayHeader, encodeStringTag } from '../bytes/nbt';
import { isLabelKey, LabelKey, type ExportLabels, MAX_LABEL_BYTES, VOX_LABELS_CHUNK } from '../labels';
import { MAX_ENLARGED_SIZE } from '../options';
import { createCorruptFileError, createTruncatedFileError, inflatePrefix, toDataView } from './binary';

/** Matches a JSON key and value, or a Tiled property's name and value. Quotes in strings are escaped, so they cannot match. */
const LABEL_PATTERN =
  /"(Ninety [a-z]+)"\s*(?::|,\s*"type"\s*:\s*"string"\s*,\s*"value"\s*:)\s*("[^"\\]*(?:\\.[^"\\]*){0,20000}")/g;

/** Scans the text instead of parsing it, because a map may hold 67 million numbers. */
export function readLabelsFromJson(text: string): Result<ExportLabels> {
  const labels: ExportLabels = {};
  for (const [, key, value] of text.matchAll(LABEL_PATTERN)) {
    if (!isLabelKey(key) || key in labels) continue;
    try {
      labels[key] = JSON.parse(value) as string;
    } catch {
      return createCorruptFileError(`label “${key}” is not a valid JSON string`, null);
    }
  }
  return createSuccess(labels);
}

/** GLB and MagicaVoxel files both begin with 20 bytes of headers. */
const FIRST_CHUNK_OFFSET = 20;

function readChunkLabels(file: Uint8Array, start: number, end: number): Result<ExportLabels> {
  const text = decodeText(file.subarray(start, end));
  return text.ok
    ? readLabelsFromJson(text.value)
    : createCorruptFileError('the labels are not valid UTF-8', start);
}

export function readLabelsFromGlb(file: Uint8Array): Result<ExportLabels> {
  const view = toDataView(file);
  if (file.length < FIRST_CHUNK_OFFSET || view.getUint32(8, true) > file.length)
    return createTruncatedFileError(file);
  let length = Math.min(view.getUint32(12, true), MAX_LABEL_BYTES);
  // The limit may fall inside a UTF-8 sequence, whose continuation bytes are 10xxxxxx.
  if (length === MAX_LABEL_BYTES) while (file[FIRST_CHUNK_OFFSET + length] >> 6 === 2) length--;
  return readChunkLabels(file, FIRST_CHUNK_OFFSET, FIRST_CHUNK_OFFSET + length);
}

export function readLabelsFromVox(file: Uint8Array): Result<ExportLabels> {
  const view = toDataView(file);
  if (file.length < FIRST_CHUNK_OFFSET || FIRST_CHUNK_OFFSET + view.getUint32(16, true) > file.length)
    return createTruncatedFileError(file);
  for (let offset = FIRST_CHUNK_OFFSET; offset + 12 <= file.length;) {
    const end = offset + 12 + view.getUint32(offset + 4, true);
    if (
      String.fromCharCode(file[offset], file[offset + 1], file[offset + 2], file[offset + 3]) ===
      VOX_LABELS_CHUNK
    )
      return readChunkLabels(file, offset + 12, end);
    offset = end;
  }
  return createSuccess({});
}

const MAX_SCHEMATIC_BYTES = MAX_ENLARGED_SIZE.solid ** 3 + MAX_LABEL_BYTES;

/** The length of a header without flags, which is what the writer emits. */
const GZIP_HEADER_BYTES = 10;
/** The CRC-32 and the uncompressed length. */
const GZIP_TRAILER_BYTES = 8;

export function readLabelsFromSchem(file: Uint8Array): Result<ExportLabels> {
  if (file.length <= GZIP_HEADER_BYTES + GZIP_TRAILER_BYTES) return createTruncatedFileError(file);
  if (file[3] !== 0) return createSuccess({});
  let checksum = 0;
  const updateChecksum = (part: Uint8Array): void => void (checksum = CRC32.buf(part, checksum));
  const prefix = inflatePrefix(
    file.subarray(GZIP_HEADER_BYTES, -GZIP_TRAILER_BYTES),
    MAX_LABEL_BYTES,
    MAX_SCHEMATIC_BYTES,
    updateChecksum,
  );
  if (!prefix || checksum !== toDataView(file).getInt32(file.length - GZIP_TRAILER_BYTES, true))
    return createCorruptFileError('the gzip stream is invalid, too large or fails its checksum', null);

  const text = strFromU8(prefix, true);
  const view = toDataView(prefix);
  const labels: ExportLabels = {};
  for (const key of Object.values(LabelKey)) {
    for (const [emptyTag, lengthBytes] of [
      [encodeStringTag(key, ''), 2],
      [encodeByteArrayHeader(key, 0), 4],
    ] as const) {
      const tagOffset = text.indexOf(strFromU8(emptyTag.subarray(0, -lengthBytes), true));
      const start = tagOffset + emptyTag.length;
      if (tagOffset < 0 || start > text.length) continue;
      const length = lengthBytes === 2 ? view.getUint16(start - 2) : view.getUint32(start - 4);
      labels[key] = text.slice(start, start + length);
    }
  }
  return createSuccess(labels);
}
