// Finds bytes as programs print them: a list of numbers, or a string with backslash escapes.
import { MAX_MESSAGE_BYTES } from '#core/input/limits';
import { createFailureAt, truncateText } from '#core/input/text';
import { createSuccess } from '#core/input/result';
import { type PasteCandidate, isTruncated, isValidMessage, MAX_CANDIDATES } from './candidate';
import { MIN_HEADER_BYTES } from '../layout';

/** A version byte in hex, decimal, signed or octal notation, unless a number comes just before it. */
const LIST_START =
  /(?<![\w.\\%#+-])(?:(?:0x|&h|\$)c[5-7]|-0x3[9ab]|0b11000(?:101|11[01])|(?:0o?)?30[5-7]|19[7-9]|-5[7-9]|(c[5-7]))(?:(?![0-9a-f])|(?<=(?<![xh$])c.))(?<!(?:\d|\b[0-9a-f]{2})[ \t,]{1,8}[^\s,]{2,4})/gi;
/** An optional cast, sign and radix prefix, the digits, and an optional type suffix. */
const NUMBER = /(?:\(\w{1,12}\) ?)?(-?)(0x|&h|\$|0b|0o)?([0-9a-f]{1,8})(?:_?[ui]8|uy?|n)?(?![\w]|\.\d)/iy;
const HEX_PAIRS = /[0-9a-f]+(?!\w)/iy;
const SEPARATOR = /[\s,;"'\\]+|\/\/.*|\/\*[^*]{0,200}\*\/|(?<=\s)#.*|(?<=\n)>/y;
const HEX_SEPARATOR = /[\s,:-]+|(?<=\n)>/y;
const RADIXES: Record<string, number> = { '0x': 16, '&h': 16, $: 16, '0b': 2, '0o': 8 };

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** NaN unless the token is a signed or unsigned byte. */
function parseByte([, sign, prefix, digits]: RegExpExecArray, defaultRadix: number): number {
  const radix = prefix ? RADIXES[prefix.toLowerCase()] : defaultRadix;
  if ([...digits].some((digit) => parseInt(digit, 16) >= radix)) return NaN;
  const value = parseInt(digits, radix);
  return value <= (sign ? 128 : 255) ? (sign ? -value : value) & 255 : NaN;
}

function readNumberList(
  text: string,
  start: number,
  isBareHex: boolean,
): [PasteCandidate | null, end: number] {
  const defaultRadix = /^0?30/.test(text.slice(start, start + 3)) ? 8 : 10;
  const values: number[] = [];
  let index = start;
  let end = start;
  let lastToken = '';
  while (values.length <= MAX_MESSAGE_BYTES) {
    const token = matchAt(isBareHex ? HEX_PAIRS : NUMBER, text, index);
    if (!token) break;
    if (isBareHex) {
      if (token[0].length % 2 === 1) break;
      for (const byte of Uint8Array.fromHex(token[0])) values.push(byte);
    } else {
      const value = parseByte(token, defaultRadix);
      if (Number.isNaN(value)) break;
      values.push(value);
    }
    lastToken = token[0];
    end = index + lastToken.length;
    index = end;
    for (let separator; (separator = matchAt(isBareHex ? HEX_SEPARATOR : SEPARATOR, text, index));)
      index += separator[0].length;
    if (index === end) break;
  }
  if (values.length < MIN_HEADER_BYTES) return [null, end];

  // A bracketed list that stops at a short number may have lost that number's last digits.
  const isUnclosed =
    /[[{(]\s*(?:\(\w+\) ?)?$/.test(text.slice(Math.max(0, start - 40), start)) && !text.slice(end).trim();
  if (isUnclosed && !isBareHex && /(?:^|[) ])-?(?:0x.|\d\d?)$/i.test(lastToken)) values.pop();
  const bytes = Uint8Array.from(values);
  const rest = text.slice(index, index + 200);
  const stopsAtBadValue = /^[^\])}>.…`\n][^\n\])}]*\d/.test(rest) || /^-?\d+[\s,\])}]/.test(rest);
  if (!stopsAtBadValue || !isTruncated(bytes)) return [createSuccess(bytes), end];
  const message = `expected a byte value; got “${truncateText(rest.split(/[,\n\])}]/, 1)[0], 24)}”`;
  return [createFailureAt('bad-text', text, index, message), end];
}

const STRING_START = /(?<!\\x[0-9a-f]{2}|\\\d{1,3})\\(?:xc[5-7]|30[5-7])/gi;
const ESCAPE = /\\(?:x([0-9a-fA-F]{2})|([0-3][0-7]{2}|[0-7]{1,2})|(\r?\n|[^xu]))/y;
export const CONTROL_ESCAPES: Partial<Record<string, number>> = {
  0: 0,
  a: 7,
  b: 8,
  t: 9,
  n: 10,
  v: 11,
  f: 12,
  r: 13,
  e: 27,
};
/** From a string's closing quote to the opening quote of the next, with which it is concatenated. */
const CONCATENATION = /(["'])[\s+\\]*b?["']/y;

function readEscapedString(text: string, start: number): [PasteCandidate, end: number] {
  let quote = /["'`]/.exec(text[start - 1] ?? '')?.[0];
  const values: number[] = [];
  let index = start;
  while (index < text.length && values.length <= MAX_MESSAGE_BYTES) {
    const character = text[index];
    if (character === quote) {
      const separator = matchAt(CONCATENATION, text, index)?.[0];
      if (!separator) break;
      quote = separator.at(-1);
      index += separator.length;
    } else if (character === '\\') {
      const escape = matchAt(ESCAPE, text, index);
      if (!escape) break;
      const [sequence, hex, octal, letter] = escape;
      if (hex || octal) values.push(hex ? parseInt(hex, 16) : parseInt(octal, 8));
      else if (!letter.endsWith('\n')) values.push(CONTROL_ESCAPES[letter] ?? letter.charCodeAt(0));
      index += sequence.length;
    } else if (/[\r\n]/.test(character)) {
      if (!quote && text[index + 1] !== '\\' && text[index + 1] !== '\n') break;
      index++;
    } else if (character === '…' || (!quote && /\s/.test(character))) break;
    else if (character > '~') {
      const message = `the byte value of “${character}” depends on an encoding; expected ASCII or an escape`;
      return [createFailureAt('bad-text', text, index, message), text.length];
    } else values.push(text.charCodeAt(index++));
  }
  return [createSuccess(Uint8Array.from(values)), index];
}

function collectCandidates(
  text: string,
  pattern: RegExp,
  readCandidate: (match: RegExpExecArray) => [PasteCandidate | null, end: number],
): PasteCandidate[] {
  const candidates: PasteCandidate[] = [];
  for (
    let match, index = 0;
    candidates.length <= MAX_CANDIDATES && (match = matchAt(pattern, text, index));
  ) {
    const [candidate, end] = readCandidate(match);
    if (candidate && (!candidate.ok || candidate.value.length >= MIN_HEADER_BYTES))
      candidates.push(candidate);
    index = Math.max(end, match.index + match[0].length);
  }
  return candidates;
}

export function findLiteralMessages(text: string): PasteCandidate[] {
  const strings = collectCandidates(text, STRING_START, ({ index }) => readEscapedString(text, index));
  if (strings.some(isValidMessage)) return strings;
  const lists = collectCandidates(text, LIST_START, (match) =>
    readNumberList(text, match.index, match[1] !== undefined),
  );
  return [...strings, ...lists];
}
