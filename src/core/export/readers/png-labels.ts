// Reads a PNG's labels without decoding its pixels.
import CRC32 from 'crc-32';
import { strFromU8 } from 'fflate';
import { createSuccess, type Result } from '#core/input/result';
import { decodeText } from '#core/input/text';
import { isLabelKey, type ExportLabels, MAX_LABEL_BYTES } from '../labels';
import { PNG_SIGNATURE } from '../png';
import { createCorruptFileError, createTruncatedFileError, inflatePrefix, toDataView } from './binary';

const TEXT_CHUNKS = ['tEXt', 'zTXt', 'iTXt'];
const MAX_KEY_LENGTH = 79;

export function readLabelsFromPng(file: Uint8Array): Result<ExportLabels> {
  if (PNG_SIGNATURE.some((byte, offset) => file[offset] !== byte))
    return createCorruptFileError('the PNG signature is invalid', 0);
  const view = toDataView(file);
  const labels: ExportLabels = {};
  for (let offset = PNG_SIGNATURE.length; offset + 12 <= file.length;) {
    const end = offset + 8 + view.getUint32(offset);
    if (end + 4 > file.length) break;
    if (CRC32.buf(file.subarray(offset + 4, end)) !== view.getInt32(end))
      return createCorruptFileError('a chunk fails its checksum', offset);
    const type = String.fromCharCode(file[offset + 4], file[offset + 5], file[offset + 6], file[offset + 7]);
    if (type === 'IEND') return createSuccess(labels);
    if (TEXT_CHUNKS.includes(type)) {
      const data = file.subarray(offset + 8, end);
      const [key] = strFromU8(data.subarray(0, MAX_KEY_LENGTH), true).split('\0');
      if (isLabelKey(key) && !(key in labels)) {
        const text = extractChunkText(type, data.subarray(key.length + 1));
        if (!text || text.length > MAX_LABEL_BYTES)
          return createCorruptFileError(
            `label “${key}” has invalid compression or exceeds ${MAX_LABEL_BYTES} bytes`,
            offset,
          );
        const decoded = decodeText(text);
        if (!decoded.ok) return createCorruptFileError(`label “${key}” is not valid UTF-8`, offset);
        labels[key] = decoded.value;
      }
    }
    offset = end + 4;
  }
  return createTruncatedFileError(file);
}

/** An image editor may rewrite a tEXt chunk as zTXt or iTXt. */
function extractChunkText(type: string, payload: Uint8Array): Uint8Array | null {
  if (type === 'tEXt') return payload;
  const translatedKeyOffset = payload.indexOf(0, 2) + 1;
  const text = payload.subarray(type === 'zTXt' ? 1 : payload.indexOf(0, translatedKeyOffset) + 1);
  const isCompressed = type === 'zTXt' || payload[0] === 1;
  // Skip zlib's 2-byte header and 4-byte checksum.
  return isCompressed ? inflatePrefix(text.subarray(2, -4), MAX_LABEL_BYTES) : text;
}
