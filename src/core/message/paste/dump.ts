// Reads a dump: rows of an offset, cells that hold the bytes, and optionally the same bytes as characters.
// The radix of the offsets and the format of the cells are inferred, so no tool is named here.
import { MAX_MESSAGE_BYTES } from '#core/input/limits';
import { createFailureAt } from '#core/input/text';
import { createSuccess } from '#core/input/result';
import { type PasteCandidate, isValidMessage, selectCandidate } from './candidate';
import { CONTROL_ESCAPES } from './literals';
import { isVersion } from '../model';

/** Returns the bytes of a cell, or null if the token does not match this format. */
type CellFormat = (token: string) => number[] | null;

function parseHexCell(token: string): number[] | null {
  const digits = /^(?:0x)?((?:[0-9a-f]{2}){1,32})$/i.exec(token)?.[1];
  return digits ? [...Uint8Array.fromHex(digits)] : null;
}

/** Words are little-endian. */
function createCellFormat(pattern: RegExp, radix: number, byteCount: 1 | 2): CellFormat {
  return (token) => {
    const value = pattern.test(token) ? parseInt(token, radix) : NaN;
    return value >= -128 && value < 256 ** byteCount ? [value & 255, value >> 8].slice(0, byteCount) : null;
  };
}

const parseOctalCell = createCellFormat(/^[0-7]{3}$/, 8, 1);

/** A character, its escape, or its octal code. */
function parseCharacterCell(token: string): number[] | null {
  if (/^[!-~]$/.test(token)) return [token.charCodeAt(0)];
  const control = /^\\.$/.test(token) ? CONTROL_ESCAPES[token[1]] : undefined;
  return control === undefined ? parseOctalCell(token) : [control];
}

const CELL_FORMATS: CellFormat[] = [
  parseHexCell,
  (token) => parseHexCell(token)?.reverse() ?? null,
  createCellFormat(/^[01]{8}$/, 2, 1),
  parseCharacterCell,
  createCellFormat(/^[0-7]{6}$/, 8, 2),
  createCellFormat(/^-?\d{1,3}$/, 10, 1),
  createCellFormat(/^\d{1,5}$/, 10, 2),
];
const OFFSET_RADIXES = [16, 8, 10];
const MAX_ROW_LENGTH = 2000;
const SAMPLE_LENGTH = 4000;
/** An optional mail quote, the offset, an optional symbol and colon, and the rest. */
const ROW_PATTERN = /^[>\s]*(?:0x)?([0-9a-f]{3,16})h?(?: <[^>]*>)?(?:(:)\s*|\s+|$)(.*)/is;

interface DumpRow {
  readonly offset: string;
  readonly hasColon: boolean;
  readonly tokens: string[];
}

function parseRow(line: string): DumpRow | null {
  const match = line.length <= MAX_ROW_LENGTH ? ROW_PATTERN.exec(line) : null;
  if (!match) return null;
  // Some dumps put a dash in the middle of a row.
  const rest = match[3].replace(/^((?:[0-9a-f]{2} ){7}[0-9a-f]{2}) ?- ?/i, '$1 ');
  return { offset: match[1], hasColon: match[2] !== undefined, tokens: rest.match(/[^ \t\u00a0]+/g) ?? [] };
}

/** The low digits suffice, and a 64-bit address would lose precision. */
function parseOffset({ offset }: DumpRow, radix: number): number {
  return parseInt(offset.slice(-12), radix);
}

function isCharacterColumn(characters: string, bytes: number[]): boolean {
  const visible = bytes.filter((byte) => byte !== 32);
  return (
    visible.length === characters.length &&
    visible.every((byte, index) =>
      byte > 32 && byte < 127 ? characters.charCodeAt(index) === byte : !/\w/.test(characters[index]),
    )
  );
}

function readCells(tokens: string[], format: CellFormat): number[][] {
  const cells = tokens.map(format);
  const count = cells.indexOf(null);
  return cells.slice(0, count < 0 ? undefined : count) as number[][];
}

/** The character column may itself begin like a cell, as “ab” for the bytes 61 62 does. */
function dropCharacterColumn(tokens: string[], cells: number[][]): number[][] {
  for (let count = cells.length - 1; count > 0; count--) {
    const characters = tokens.slice(count).join('');
    const bytes = cells.slice(0, count).flat();
    if (characters.length > bytes.length) break;
    if (isCharacterColumn(characters, bytes)) return cells.slice(0, count);
  }
  return cells;
}

function readRows(
  text: string,
  start: number,
  firstRow: DumpRow,
  format: CellFormat,
  radix: number,
): PasteCandidate {
  const firstCells = readCells(firstRow.tokens, format);
  const hasCharacters = firstCells.length < firstRow.tokens.length;
  const bytes: number[] = [];
  let previousRowBytes: number[] = [];
  let isRepeating = false;
  let unparsedLineIndex: number | null = null;
  for (const { 0: line, index: relativeIndex } of text.slice(start).matchAll(/\S[^\r\n]*/g)) {
    const index = start + relativeIndex;
    // A star stands for rows that repeat the previous one.
    if (/^[>\s]*\*\s*$/.test(line)) {
      isRepeating = true;
      continue;
    }
    const row = parseRow(line);
    if (!row || row.offset.length < firstRow.offset.length || !/\d/.test(row.offset)) {
      unparsedLineIndex ??= index;
      continue;
    }
    const offset = parseOffset(row, radix) - parseOffset(firstRow, radix);
    if (offset > MAX_MESSAGE_BYTES) {
      const message = `offset ${offset} exceeds the maximum message length of ${MAX_MESSAGE_BYTES} bytes`;
      return createFailureAt('too-large', text, index, message);
    }
    while (isRepeating && previousRowBytes.length > 0 && bytes.length + previousRowBytes.length <= offset)
      bytes.push(...previousRowBytes);
    // A final offset without cells is the length, which excludes the padding of the last word.
    const padding = bytes.length - offset;
    if (row.tokens.length === 0 && padding > 0 && padding < firstCells[0].length) bytes.length = offset;
    if (offset !== bytes.length) {
      return unparsedLineIndex !== null && offset > bytes.length
        ? createFailureAt('bad-dump', text, unparsedLineIndex, 'this line of the dump has no offset')
        : createFailureAt(
            'bad-dump',
            text,
            index,
            `this line begins at byte ${offset}; expected byte ${bytes.length}`,
          );
    }
    const cells = readCells(row.tokens, format);
    if (!hasCharacters && cells.length < row.tokens.length && !/…|\.\.\./.test(row.tokens[cells.length]))
      return createFailureAt(
        'bad-dump',
        text,
        index,
        `expected a cell like “${firstRow.tokens[0]}”; got “${row.tokens[cells.length]}”`,
      );
    previousRowBytes = (hasCharacters ? dropCharacterColumn(row.tokens, cells) : cells).flat();
    bytes.push(...previousRowBytes);
    isRepeating = false;
    unparsedLineIndex = null;
  }
  return createSuccess(Uint8Array.from(bytes));
}

/** Tries the offset radixes for which the largest number of sampled rows start where the previous row ends. */
function readWithFormat(text: string, start: number, firstRow: DumpRow, format: CellFormat): PasteCandidate {
  const lines = text.slice(start, start + SAMPLE_LENGTH).split('\n');
  const rows = lines.flatMap((line) => parseRow(line.trim()) ?? []);
  const rowLengths = rows.map(({ tokens }) => readCells(tokens, format).flat().length);
  const scores = OFFSET_RADIXES.map((radix) => {
    const offsets = rows.map((row) => parseOffset(row, radix));
    return rowLengths.filter((length, index) => offsets[index] + length === offsets[index + 1]).length;
  });
  const candidates = OFFSET_RADIXES.filter((_, index) => scores[index] === Math.max(...scores)).map((radix) =>
    readRows(text, start, firstRow, format, radix),
  );
  return candidates.find(isValidMessage) ?? candidates[0];
}

/** Null if the text holds no dump. Lines around it, such as a prompt or a column header, are skipped. */
export function findDumpMessage(text: string): PasteCandidate | null {
  for (const { 0: line, index } of text.matchAll(/\S[^\r\n]*/g)) {
    const row = parseRow(line);
    if (!row || row.tokens.length === 0) continue;
    const isAtZero = /^0{4,}$/.test(row.offset);
    const isAddress = row.hasColon || (row.offset.length >= 8 && row.tokens[0].length < row.offset.length);
    if (!isAtZero && !isAddress) continue;
    const formats = CELL_FORMATS.filter((format) => isVersion(format(row.tokens[0])?.[0] ?? 0));
    if (formats.length === 0) {
      if (isAtZero && /^[0-9a-f]{2}$/i.test(row.tokens[0]))
        return readWithFormat(text, index, row, parseHexCell);
      continue;
    }
    // Both byte orders read single bytes alike.
    if (formats[0] === parseHexCell && formats[0](row.tokens[0])?.length === 1) formats.length = 1;
    const candidates = formats.map((format) => readWithFormat(text, index, row, format));
    return selectCandidate(candidates.filter(isValidMessage)) ?? candidates[0];
  }
  return null;
}
