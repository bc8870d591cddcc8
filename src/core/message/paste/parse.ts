// Converts pasted text to bytes. The whole text is tried as hex or base64 first. Then it is searched for the three
// kinds of embedded message: a dump, base64 in a link or between words, and a program's literal.
import { MAX_LINK_TEXT_LENGTH } from '#core/input/limits';
import { hasLink } from '#core/input/link-text';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { parseBase64 } from './base64';
import {
  type PasteCandidate,
  isTruncated,
  isValidMessage,
  MULTIPLE_MESSAGES_FAILURE,
  selectCandidate,
} from './candidate';
import { findDumpMessage } from './dump';
import { parseHex } from './hex';
import { findBase64Messages, isWord, checkAmbiguousJoin } from './links';
import { findLiteralMessages } from './literals';
import { MIN_HEADER_BYTES } from '../layout';
import { isVersion } from '../model';

const HEX_START = /^(?:[{"']\s*)?(?:c[5-7]|0x|\\x|[0-9a-f]{1,2}[\s,:])/i;
const OPENING_DELIMITER = /[\s"'`“‘«<([]/;
const CLOSING_DELIMITER = /[\s"'`”’»>)\].,;…]/;
const URL_SCHEME = /[a-z]:\/\//i;
/** In these, an unprefixed digit is decimal or a character, so the hex parser would misread it. */
const NUMBER_LIST_OR_STRING = /0x[0-9a-f]{1,2}\W[^]*0x|\\x(?![0-9a-f]{2}[\s,]+\\x[0-9a-f]{2}[\s,])[^]*\\x/iy;

/** The end of a truncated text may fall between the two digits of a byte. */
function readTruncatedHex(text: string, start: number): PasteCandidate {
  const hex = parseHex(text, start);
  if (hex.ok) return createSuccess(hex.value.bytes);
  const withoutLastDigit =
    hex.error.offset === text.length - 1 &&
    /[0-9a-f]$/i.test(text.slice(-1)) &&
    parseHex(text.slice(0, -1), start);
  return withoutLastDigit &&
    withoutLastDigit.ok &&
    withoutLastDigit.value.bytes.length > 0 &&
    isTruncated(withoutLastDigit.value.bytes)
    ? createSuccess(withoutLastDigit.value.bytes)
    : hex;
}

/** Parses the whole text, without surrounding quotes, as hex or base64. Null if it is prose or a program's literal. */
function parseWholeText(text: string): PasteCandidate | null {
  // Python prints base64 as b'…'.
  let start = /^\s*b(?=["'])/.exec(text)?.[0].length ?? 0;
  let end = text.length;
  while (start < end && OPENING_DELIMITER.test(text[start])) start++;
  while (start < end && CLOSING_DELIMITER.test(text[end - 1])) end--;
  const unquoted = text.slice(start, end);
  // The opening delimiters stay, so that an error's offset refers to the whole text.
  const withoutClosing = text.slice(0, end);
  const hex = readTruncatedHex(withoutClosing, start);
  if (hex.ok || HEX_START.test(unquoted)) return hex;
  if (URL_SCHEME.test(unquoted)) return null;
  const base64 = parseBase64(withoutClosing, start);
  const fragments = unquoted.split(/\s+/, 1000);
  if (isValidMessage(base64)) return (fragments.length < 1000 && checkAmbiguousJoin(fragments)) || base64;
  return fragments.length > 1 && fragments.some(isWord) ? null : base64;
}

function isLiteral(text: string): boolean {
  NUMBER_LIST_OR_STRING.lastIndex = Math.max(0, text.search(/[0\\]x/i));
  return /^[\s"'`[({b]*[0\\]x/i.test(text) && NUMBER_LIST_OR_STRING.test(text);
}

/** The bytes may be an invalid message, such as a truncated one: the decoder then reports the error. */
export function parsePastedText(text: string): Result<Uint8Array> {
  const literals = isLiteral(text) ? selectCandidate(findLiteralMessages(text)) : null;
  if (literals) return literals;
  const wholeText = parseWholeText(text);
  if (wholeText && isValidMessage(wholeText)) return wholeText;
  const dump = findDumpMessage(text);
  if (dump) return dump;
  if (text.length > MAX_LINK_TEXT_LENGTH) {
    const message = `Text length ${text.length} exceeds the maximum of ${MAX_LINK_TEXT_LENGTH} characters for a link.`;
    return wholeText ?? createFailure('too-large', message);
  }

  if (hasTwoMessageLines(text)) return MULTIPLE_MESSAGES_FAILURE;
  const embedded = findEmbeddedMessage(text);
  if (embedded === MULTIPLE_MESSAGES_FAILURE)
    return /^\s*\w+:\/\/\S*\s*$/.test(text)
      ? createFailure('bad-link', 'This link holds 2 messages or more. Paste one of them.')
      : embedded;
  // Text that is hex or base64 throughout is one message with an error, even if a part of it is valid.
  if (wholeText?.ok && isVersion(wholeText.value[0])) return wholeText;
  if (embedded && (isValidMessage(embedded) || !wholeText || !/^\W*(?:x|c[5-7])/i.test(text)))
    return embedded;
  if (wholeText) return wholeText;
  if (hasLink(text, 'glow'))
    return createFailure(
      'bad-link',
      'This link holds a glow, not a world. In the studio, paste it outside the editor.',
    );
  return URL_SCHEME.test(text)
    ? createFailure('bad-link', 'No part of this link is a message.')
    : createFailure(
        'bad-text',
        'The text holds no message; expected a link, base64, hex, a dump or a list of bytes.',
      );
}

/** Hex lines would otherwise be joined into one message with trailing bytes. */
function hasTwoMessageLines(text: string): boolean {
  const lines = text.trimStart().split(/[\r\n]\s*/, 2);
  return lines.length === 2 && lines.map(parseWholeText).every((parsed) => parsed && isValidMessage(parsed));
}

function findEmbeddedMessage(text: string): PasteCandidate | null {
  const base64 = findBase64Messages(text);
  const literals = findLiteralMessages(text);
  // Numbers occur in any text, and any characters in a string literal, so a valid candidate takes precedence.
  const validGroups = [base64, literals].filter((candidates) => candidates.some(isValidMessage));
  return selectCandidate(validGroups.length > 0 ? validGroups.flat() : [...base64, ...literals]);
}

/**
 * For a paste into a hex editor that shows `current`: the bytes that replace the whole message, or null if the text
 * is hex to insert at the cursor. Hex that starts with a header is a message, unless it was copied from inside `current`.
 */
export function parseReplacementPaste(text: string, current: Uint8Array): Uint8Array | null {
  const parsed = parsePastedText(text);
  if (!parsed.ok || !isVersion(parsed.value[0])) return null;
  const bytes = parsed.value;
  if (isValidMessage(parsed) || !parseHex(text).ok) return bytes;
  const isExcerpt = current.subarray(1).toHex().includes(bytes.toHex());
  return bytes.length >= MIN_HEADER_BYTES && !isExcerpt ? bytes : null;
}
