// Parses hex, and records each byte's offset in the text so that an editor can colour it.
import { createFailureAt, formatCharacterAt } from '#core/input/text';
import { createSuccess, type Result } from '#core/input/result';

export interface ParsedHex {
  readonly bytes: Uint8Array;
  /** For each byte, the index of its first digit in the text. */
  readonly textOffsets: Uint32Array;
}

/** A character's class is its digit value, 0–15, or one of these. */
const SEPARATOR = 16;
const INVALID = 17;
const ASCII_CLASSES = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[0-9a-f]/i.test(character)) return parseInt(character, 16);
  return /[\s,:;[\]{}()"'`-]/.test(character) ? SEPARATOR : INVALID;
});

function classifyCharacter(text: string, index: number): number {
  const code = text.charCodeAt(index);
  if (code < 128) return ASCII_CLASSES[code];
  return index >= text.length || /\s/.test(text[index]) ? SEPARATOR : INVALID;
}

function hasPrefixAt(text: string, index: number): boolean {
  return (
    (text[index] === '0' || text[index] === '\\') && (text[index + 1] === 'x' || text[index + 1] === 'X')
  );
}

/** Pairs of digits in either case, with any of the usual separators, `0x` or `\x`. */
export function parseHex(text: string, start = 0): Result<ParsedHex> {
  const bytes = new Uint8Array(text.length >> 1);
  const textOffsets = new Uint32Array(bytes.length);
  let byteCount = 0;
  let prefixEnd = -1;
  for (let index = start; index < text.length;) {
    const high = classifyCharacter(text, index);
    if (high === SEPARATOR) {
      index++;
      continue;
    }
    if (hasPrefixAt(text, index) && classifyCharacter(text, index + 2) < SEPARATOR) {
      index += 2;
      prefixEnd = index;
      continue;
    }
    const low = classifyCharacter(text, index + 1);
    if (high === INVALID || low === INVALID) {
      const invalidIndex = high === INVALID ? index : index + 1;
      return createFailureAt(
        'bad-hex',
        text,
        invalidIndex,
        `${formatCharacterAt(text, invalidIndex)} is not a hex digit`,
      );
    }
    // A single digit is a byte only after a prefix, as in 0x7.
    if (low === SEPARATOR && index !== prefixEnd) {
      return createFailureAt(
        'bad-hex',
        text,
        index,
        `a byte needs two hex digits, but got only “${text[index]}”`,
      );
    }
    bytes[byteCount] = low === SEPARATOR ? high : 16 * high + low;
    textOffsets[byteCount++] = index;
    index += 2;
  }
  return createSuccess({ bytes: bytes.slice(0, byteCount), textOffsets: textOffsets.slice(0, byteCount) });
}
