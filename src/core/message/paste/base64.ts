// Parses base64 from chat and mail: in either alphabet, wrapped, padded or truncated.
import { createFailureAt, formatCharacterAt } from '#core/input/text';
import { createSuccess, type Result } from '#core/input/result';
import { isTruncated } from './candidate';

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';
const DIGIT_VALUES = Int8Array.from({ length: 128 }, (_, code) =>
  Math.max(...[`${DIGITS}-_`, `${DIGITS}+/`].map((digits) => digits.indexOf(String.fromCharCode(code)))),
);
/** Long words are also wrapped with soft hyphens and zero-width spaces. */
const WRAP_CHARACTER = /[\s\u00ad\u200b]/;

/** Drops the leftover bits of truncated text, so that the decoder can report where the message ends. */
export function parseBase64(text: string, start: number): Result<Uint8Array> {
  let end = text.length;
  while (end > start && /[\s=]/.test(text[end - 1])) end--;
  const bytes = new Uint8Array(((end - start) * 3) >> 2);
  let byteCount = 0;
  let bitBuffer = 0;
  let bitCount = 0;
  for (let index = start; index < end; index++) {
    const code = text.charCodeAt(index);
    const value = code < 128 ? DIGIT_VALUES[code] : -1;
    if (value >= 0) {
      bitBuffer = (bitBuffer << 6) | value;
      bitCount += 6;
      if (bitCount >= 8) {
        bitCount -= 8;
        bytes[byteCount++] = bitBuffer >> bitCount;
      }
    } else if (!WRAP_CHARACTER.test(text[index])) {
      return createFailureAt(
        'bad-text',
        text,
        index,
        `${formatCharacterAt(text, index)} is not base64url or hex`,
      );
    }
  }
  const decoded = bytes.slice(0, byteCount);
  // No encoding has 4k + 1 digits. Unless the message is truncated, the odd digit may have shifted all after it.
  return bitCount === 6 && !isTruncated(decoded)
    ? createFailureAt(
        'bad-text',
        text,
        end - 1,
        'the base64 ends inside a byte, so a character is missing or extra',
      )
    : createSuccess(decoded);
}
