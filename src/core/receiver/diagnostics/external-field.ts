// Parses an external receiver's field. The format is one byte per cell; common wrong encodings are decoded and
// reported.
import { truncateText } from '#core/input/text';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { pluralize } from '#core/util/strings';
import { MATERIAL_COUNT } from '#core/message/model';
import type { CellGrid } from '../field';
import {
  countGridCells,
  type Grid,
  formatGrid,
  validateGrid,
  type Resolution,
  SHAPES,
  toGrid,
} from '../grid';

export interface ExternalField {
  readonly field: CellGrid;
  /** One description for each wrong encoding that was decoded. */
  readonly faults: string[];
}

interface WrongEncoding {
  readonly description: string;
  /** Returns null if `bytes` is not in this encoding. */
  decode(bytes: Uint8Array): Uint8Array | null;
}

const NUMPY_MAGIC = '\x93NUMPY';
const DIGIT_ZERO = 48;
/** With fewer non-zero cells, a nearly empty field could be mistaken for multi-byte integers. */
const MIN_MULTIBYTE_CELLS = 8;

const readPrefix = (bytes: Uint8Array, length: number): string =>
  String.fromCharCode(...bytes.subarray(0, length));
/** Bytes 6 and 7 are invalid materials, but they indicate a receiver bug and not text. */
const isCell = (byte: number): boolean => byte < 8;
const isDigit = (byte: number): boolean => byte >= DIGIT_ZERO && byte < DIGIT_ZERO + 8;
const SEPARATORS = new Set(Array.from(' \t\r\n,;[]\xef\xbb\xbf', (character) => character.charCodeAt(0)));

function takeEveryNthByte(bytes: Uint8Array, byteWidth: number, offset: number): Uint8Array {
  return new Uint8Array(Math.floor(bytes.length / byteWidth)).map((_, i) => bytes[i * byteWidth + offset]);
}

function narrowIntegers(bytes: Uint8Array, byteWidth: number): Uint8Array | null {
  const firstNonZero = bytes.findIndex((byte) => byte !== 0);
  const offset = firstNonZero % byteWidth;
  if (firstNonZero < 0 || bytes.length % byteWidth !== 0 || (offset !== 0 && offset !== byteWidth - 1))
    return null;
  let nonZeroCount = 0;
  const isZeroPadded = bytes.every(
    (byte, index) => byte === 0 || (index % byteWidth === offset && ++nonZeroCount),
  );
  return isZeroPadded && nonZeroCount >= MIN_MULTIBYTE_CELLS
    ? takeEveryNthByte(bytes, byteWidth, offset)
    : null;
}

/** Outermost first. */
const WRONG_ENCODINGS: WrongEncoding[] = [
  {
    description: 'It is UTF-16, as Windows PowerShell’s > writes.',
    decode: (bytes) =>
      readPrefix(bytes, 2) === '\xff\xfe' ? takeEveryNthByte(bytes.subarray(2), 2, 0) : null,
  },
  {
    description: 'It has a NumPy header. Write the array with tofile.',
    decode: (bytes) =>
      readPrefix(bytes, 6) === NUMPY_MAGIC ? bytes.subarray(10 + bytes[8] + 256 * bytes[9]) : null,
  },
  {
    description: 'It is text. Write the bytes 0 to 5, not the digits.',
    decode(bytes) {
      if (!bytes.some(isDigit) || !bytes.every((byte) => isDigit(byte) || SEPARATORS.has(byte))) return null;
      const digits = bytes.filter(isDigit).map((digit) => digit - DIGIT_ZERO);
      // Hex has two digits per cell.
      return narrowIntegers(digits, 2) ?? digits;
    },
  },
  {
    description: 'It has text, such as a line break, before or after the cells. Log to standard error.',
    decode(bytes) {
      const cells = bytes.subarray(bytes.findIndex(isCell), bytes.findLastIndex(isCell) + 1);
      return cells.length > 0 && cells.length < bytes.length && cells.every(isCell) ? cells : null;
    },
  },
  ...[8, 4, 2].map((byteWidth) => ({
    description: `It has ${byteWidth} bytes for each cell, not one.`,
    decode: (bytes: Uint8Array) => narrowIntegers(bytes, byteWidth),
  })),
];

function listGridsByCellCount(length: number): Grid[] {
  return SHAPES.flatMap((shape) => {
    const grid = validateGrid(shape, Math.round(length ** (shape === 'flat' ? 1 / 2 : 1 / 3)));
    return grid.ok && countGridCells(grid.value) === length ? [grid.value] : [];
  });
}

/** An omitted `shape` or `size` is inferred from the cell count. */
export function parseExternalField(
  bytes: Uint8Array,
  { shape, size }: Partial<Resolution>,
): Result<ExternalField> {
  const expectedGrid = shape && size !== undefined ? toGrid({ shape, size }) : null;
  const faults: string[] = [];
  let cells = bytes;
  for (const encoding of WRONG_ENCODINGS) {
    if (expectedGrid && cells.length === countGridCells(expectedGrid) && cells.every(isCell)) break;
    const decoded = encoding.decode(cells);
    if (decoded) faults.push(encoding.description);
    cells = decoded ?? cells;
  }

  if (cells.length === 0) return createFailure('bad-field', 'The field is empty.');
  if (!cells.some((byte) => byte < MATERIAL_COUNT)) {
    const prefix = truncateText(
      readPrefix(cells, 41)
        .trim()
        .replace(/[^ -~]+/g, ' '),
      40,
    );
    return createFailure('bad-field', `Expected cells, which are the bytes 0 to 5; got “${prefix}”.`);
  }
  const grids = listGridsByCellCount(cells.length);
  const matchingGrids = grids.filter(
    (grid) => (shape ?? grid.shape) === grid.shape && (size ?? grid.width) === grid.width,
  );
  if (matchingGrids.length === 1)
    return createSuccess({ field: { ...matchingGrids[0], cells: new Uint8Array(cells) }, faults });

  const summary = [...faults, `The field has ${pluralize(cells.length, 'cell')}`].join(' ');
  const gridNames = grids.map((grid) => `${grid.shape} ${formatGrid(grid)}`).join(' or ');
  if (matchingGrids.length > 1)
    return createFailure('ambiguous-size', `${summary}, which is ${gridNames}. Specify the shape.`);
  const expectation = expectedGrid
    ? `, but ${formatGrid(expectedGrid)} has ${countGridCells(expectedGrid).toLocaleString('en')}`
    : '';
  return createFailure(
    'bad-field',
    `${summary}${expectation}. That is ${gridNames || 'no even size of either shape'}.`,
  );
}
