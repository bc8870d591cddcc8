// Decodes text files, and reports errors at a line and column of a text.
import { createSuccess, createFailure, type Failure, type Result } from './result';

/**
 * The only conversion of a text file's bytes to a string. It is strict, because a lenient decoder would store U+FFFD
 * instead of the user's characters. Drops a byte order mark.
 */
export function decodeText(bytes: Uint8Array): Result<string> {
  try {
    return createSuccess(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    // Decoded again only to locate the first invalid sequence.
    const text = new TextDecoder('utf-8').decode(bytes);
    const message = 'the text is not valid UTF-8. Save the file with the encoding UTF-8';
    return createFailureAt('bad-encoding', text, text.indexOf('\ufffd'), message);
  }
}

/** Prefixes `message` with the line and column of `offset`, and appends a full stop. */
export function createFailureAt(code: string, text: string, offset: number, message: string): Failure {
  let line = 1;
  let lineStart = 0;
  for (let index = text.indexOf('\n'); index >= 0 && index < offset; index = text.indexOf('\n', index + 1)) {
    line++;
    lineStart = index + 1;
  }
  return createFailure(code, `Line ${line}, column ${offset - lineStart + 1}: ${message}.`, offset);
}

/** The character at `offset` in quotes, or its code point if it is not printable. */
export function formatCharacterAt(text: string, offset: number): string {
  const codePoint = text.codePointAt(offset) ?? 0;
  const character = String.fromCodePoint(codePoint);
  if (/[\p{L}\p{N}\p{P}\p{S}]/u.test(character)) return `“${character}”`;
  return `U+${codePoint.toString(16).toUpperCase().padStart(4, '0')}`;
}

/** For an error message that quotes its input, which may be of any length. */
export function truncateText(text: string, maxLength: number): string {
  return text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;
}
