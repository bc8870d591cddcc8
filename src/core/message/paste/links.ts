// Finds base64 messages in running text: in a link of any scheme or between words, whole or wrapped over lines.
import { unescapeLinkText } from '#core/input/link-text';
import { formatCharacterAt } from '#core/input/text';
import { createSuccess, createFailure, type Failure } from '#core/input/result';
import { parseBase64 } from './base64';
import { type PasteCandidate, isValidMessage, MAX_CANDIDATES } from './candidate';
import { scanMessage } from '../outline';

interface Base64Match {
  readonly start: number;
  readonly end: number;
  readonly candidate: PasteCandidate;
  /** It follows `ninety://world/` or begins a line, so it is meant as a message even if it is invalid. */
  readonly isExplicit: boolean;
}

/** Searched separately, because a slash is a digit of one alphabet and a delimiter around the other. */
const ALPHABETS = ['[\\w-]', '[A-Za-z0-9+/]'];
const MIN_UNLINKED_LENGTH = 12;
/** PEM and MIME. */
const STANDARD_LINE_LENGTHS = [64, 76];

export function isWord(fragment: string): boolean {
  return /^[A-Za-z][a-z]{1,23}$/.test(fragment);
}

/** A message has no checksum, so a word after a truncated one could complete it unnoticed. */
export function checkAmbiguousJoin(fragments: readonly string[]): Failure | null {
  const word = fragments.slice(1).find(isWord);
  const lengths = fragments.slice(0, -1).map(({ length }) => length);
  const isWrapped =
    lengths.length > 1 ? lengths.at(-1) === lengths.at(-2) : STANDARD_LINE_LENGTHS.includes(lengths[0]);
  return word === undefined || isWrapped
    ? null
    : createFailure(
        'bad-text',
        `“${word}” is either a word after a truncated message or a part of the message. If it is a part, remove the white space before it.`,
      );
}

/** Reads the fragment at `start`, and those after it if the message is wrapped. */
function readFragments(text: string, start: number, alphabet: string): [PasteCandidate, end: number] {
  const pattern = new RegExp(`(?:[ \\t\\u00a0]{0,80}\\r?\\n)?[ \\t\\u00a0]{0,80}(${alphabet}+)`, 'y');
  const fragments: string[] = [];
  const ends: number[] = [];
  let word: string | null = null;
  pattern.lastIndex = start;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const fragment = match[1];
    if (fragment[0] === 'x' && isValidMessage(parseBase64(fragment, 0))) {
      if (fragments.length === 0) return [parseBase64(fragment, 0), pattern.lastIndex];
      break;
    }
    if (fragments.length > 0 && isWord(fragment)) {
      word = fragment;
      break;
    }
    fragments.push(fragment);
    ends.push(pattern.lastIndex);
  }
  const joined = fragments.join('');
  const end = ends.at(-1) ?? start;
  const parsed = parseBase64(joined, 0);
  if (isValidMessage(parsed)) return [parsed, end];

  const completed = word === null ? null : parseBase64(joined + word, 0);
  if (word !== null && completed && isValidMessage(completed))
    return [checkAmbiguousJoin([...fragments, word]) ?? completed, pattern.lastIndex];

  // If the message ends where a fragment does, the later fragments are other text.
  const aligned = parseBase64(joined.length % 4 === 1 ? joined.slice(0, -1) : joined, 0);
  const error = aligned.ok ? scanMessage(aligned.value).error : null;
  if (aligned.ok && (error === null || error.code === 'trailing-bytes')) {
    const byteCount = error?.offset ?? aligned.value.length;
    let length = 0;
    const lastFragmentIndex = fragments.findIndex(
      (fragment) => (length += fragment.length) === Math.ceil((byteCount * 4) / 3),
    );
    if (lastFragmentIndex >= 0)
      return [createSuccess(aligned.value.slice(0, byteCount)), ends[lastFragmentIndex]];
  }
  // Autocorrection turns -- into a dash, for example.
  if (/^[^\s\w….,;"'`<>()[\]|&#?=+/-][\w-]{4}/u.test(text.slice(end, end + 6))) {
    const message = `The message contains ${formatCharacterAt(text, end)} after ${joined.length} characters; expected base64url.`;
    return [createFailure('bad-text', message), end];
  }
  return [parsed, end];
}

function findMatches(text: string, alphabet: string): Base64Match[] {
  const pattern = new RegExp(
    `(ninety://world/\\s?)(?=${alphabet})|(?<![A-Za-z0-9])(?=x[Q-Za-z0-9_+/-]${alphabet}{${MIN_UNLINKED_LENGTH - 2}})`,
    'gi',
  );
  const matches: Base64Match[] = [];
  for (let match; matches.length <= MAX_CANDIDATES && (match = pattern.exec(text));) {
    const start = match.index + match[0].length;
    const isLinked = match[0] !== '';
    // Markdown emphasis ends with as many underscores as it begins with, and they are also base64url digits.
    const emphasis = /(?<!\w)_{1,3}$/.exec(text.slice(Math.max(0, match.index - 4), match.index))?.[0];
    let [candidate, end] = readFragments(text, start, alphabet);
    const digits = text.slice(start, end);
    const suffix =
      emphasis ?? (text[start - 1] === '/' && digits.search(/[+/]/) === digits.length - 1 ? '/' : '');
    if (suffix && digits.endsWith(suffix)) candidate = parseBase64(digits.slice(0, -suffix.length), 0);
    end = Math.max(end, start + 1);
    pattern.lastIndex = end;
    // Hex after the scheme is handled by findLiteralMessages.
    if (isLinked ? /^c[5-7]/i.test(digits) : !/^x[Q-Za-z0-9_+/-]/.test(digits) || isWord(digits)) continue;
    matches.push({ start, end, candidate, isExplicit: isLinked || start === 0 || text[start - 1] === '\n' });
  }
  return matches;
}

export function findBase64Messages(pastedText: string): PasteCandidate[] {
  const text = unescapeLinkText(pastedText);
  const matches = ALPHABETS.flatMap((alphabet) => findMatches(text, alphabet));
  const valid = matches.filter(({ candidate }) => isValidMessage(candidate));
  const isOverlapping = (a: Base64Match, b: Base64Match): boolean =>
    a !== b && a.start < b.end && b.start < a.end;
  const isBetter = (a: Base64Match, b: Base64Match): boolean =>
    valid.includes(a) || a.end - a.start > b.end - b.start;
  const invalid = matches.filter(
    (match) =>
      !valid.includes(match) &&
      (match.isExplicit || valid.length === 0) &&
      !matches.some((other) => isOverlapping(other, match) && isBetter(other, match)),
  );
  return [...valid, ...invalid].map(({ candidate }) => candidate);
}
