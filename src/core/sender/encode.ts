// The only encoder. A lint rule keeps receivers from importing it, so that an encoder bug cannot mask a decoder bug.
import { getFieldValue } from '#core/message/field-table';
import {
  type BitRange,
  getMessageLayout,
  getRangeEnd,
  MARK_KIND_FIELD,
  POSITION_BYTES,
  type SectionLayout,
  VERSION_FIELD,
  X_RANGE,
  Y_RANGE,
} from '#core/message/layout';
import {
  createBlankMark,
  createBlankStage,
  isVersion,
  type Mark,
  MARK_KINDS,
  type Message,
  type Version,
  VERSIONS,
} from '#core/message/model';
import { formatVersionByte, formatVersionList } from '#core/message/value-format';
import { joinAlternatives } from '#core/util/strings';

const BLANK_STAGE = createBlankStage([]);
const BLANK_MARK = createBlankMark('dot', []);

/** Throws a RangeError for a value that its field cannot hold. Code that creates a Message validates it first. */
export function encodeMessage(message: Message): Uint8Array {
  const { version, stages } = message;
  if (!isVersion(version))
    throw new RangeError(
      `version must be ${formatVersionList(VERSIONS)}; got ${formatInvalidValue(version)}`,
    );
  if (stages.length === 0) throw new RangeError('stages.length must be at least 1; got 0');
  const layout = getMessageLayout(version);
  const bytes = new Uint8Array(measureMessage(message));

  writeBitRange(bytes, 0, VERSION_FIELD.ranges[0], version, 'version');
  encodeFields({ bytes, offset: 0, layout: layout.header, pathPrefix: '' }, version, message, {}, 'stages');
  let offset = layout.header.byteLength;
  for (const [stageIndex, stage] of stages.entries()) {
    const pathPrefix = `stages[${stageIndex}].`;
    encodeFields({ bytes, offset, layout: layout.stage, pathPrefix }, version, stage, BLANK_STAGE, 'marks');
    offset += layout.stage.byteLength;
    for (const [markIndex, mark] of stage.marks.entries()) {
      const markPrefix = `${pathPrefix}marks[${markIndex}].`;
      encodeMark({ bytes, offset, layout: layout.marks[mark.kind], pathPrefix: markPrefix }, version, mark);
      offset += measureMark(version, mark);
    }
  }
  return bytes;
}

function measureMessage({ version, stages }: Message): number {
  const layout = getMessageLayout(version);
  let byteLength = layout.header.byteLength + stages.length * layout.stage.byteLength;
  for (const { marks } of stages) for (const mark of marks) byteLength += measureMark(version, mark);
  return byteLength;
}

function measureMark(version: Version, { kind, positions }: Mark): number {
  if (!MARK_KINDS.includes(kind))
    throw new RangeError(
      `A mark's kind must be ${joinAlternatives(MARK_KINDS)}; got ${formatInvalidValue(kind)}`,
    );
  return getMessageLayout(version).marks[kind].byteLength + POSITION_BYTES * positions.length;
}

interface SectionTarget {
  readonly bytes: Uint8Array;
  readonly offset: number;
  readonly layout: SectionLayout;
  /** For error messages, such as `stages[0].`. */
  readonly pathPrefix: string;
}

/** Writes a section's values and the length of `model[listKey]`. A field that the layout lacks must equal `blank`'s. */
function encodeFields<ListKey extends string>(
  { bytes, offset, layout, pathPrefix }: SectionTarget,
  version: Version,
  model: Record<ListKey, readonly unknown[]>,
  blank: object,
  listKey: ListKey,
): void {
  for (const { definition, ranges } of layout.valueFields) {
    const value = getFieldValue(model, definition);
    const path = pathPrefix + definition.key;
    if (!definition.elements) writeBitRange(bytes, offset, ranges[0], value, path);
    else {
      const values = value as readonly number[];
      ranges.forEach((range, index) =>
        writeBitRange(bytes, offset, range, values[index], `${path}[${index}]`),
      );
    }
  }
  for (const field of layout.absentFields) {
    const value = getFieldValue(model, field);
    const expected = getFieldValue(blank, field);
    if (value === expected) continue;
    const scope = field.kinds ? 'this kind of mark' : `version ${formatVersionByte(version)}`;
    throw new RangeError(
      `${pathPrefix}${field.key} must be ${formatInvalidValue(expected)} in ${scope}; got ${formatInvalidValue(value)}`,
    );
  }
  const { length } = model[listKey];
  const lengthPath = `${pathPrefix}${listKey}.length`;
  if (layout.count) writeBitRange(bytes, offset, layout.count, length, lengthPath);
  else if (length !== 1) throw new RangeError(`${lengthPath} must be 1; got ${length}`);
}

function encodeMark(target: SectionTarget, version: Version, mark: Mark): void {
  const { bytes, offset, layout, pathPrefix } = target;
  writeBitRange(bytes, offset, MARK_KIND_FIELD.ranges[0], MARK_KINDS.indexOf(mark.kind), 'kind');
  encodeFields(target, version, mark, BLANK_MARK, 'positions');
  mark.positions.forEach(({ x, y }, index) => {
    const positionOffset = offset + layout.byteLength + POSITION_BYTES * index;
    // The path is built only on failure, because the largest message has four million coordinates.
    if (!isInRange(X_RANGE, x)) throw createRangeError(X_RANGE, x, `${pathPrefix}positions[${index}].x`);
    if (!isInRange(Y_RANGE, y)) throw createRangeError(Y_RANGE, y, `${pathPrefix}positions[${index}].y`);
    storeBits(bytes, positionOffset, X_RANGE, x);
    storeBits(bytes, positionOffset, Y_RANGE, y);
  });
}

/** `path` names the value in the RangeError. */
export function writeBitRange(
  bytes: Uint8Array,
  sectionOffset: number,
  range: BitRange,
  value: unknown,
  path: string,
): void {
  if (!isInRange(range, value)) throw createRangeError(range, value, path);
  storeBits(bytes, sectionOffset, range, value);
}

function getMinValue({ width, isSigned }: BitRange): number {
  return isSigned ? -(2 ** (width - 1)) : 0;
}

function isInRange(range: BitRange, value: unknown): value is number {
  if (typeof value !== 'number' || !Number.isInteger(value)) return false;
  const min = getMinValue(range);
  return value >= min && value < min + 2 ** range.width;
}

function formatInvalidValue(value: unknown): string {
  return typeof value === 'number' || value === undefined ? String(value) : JSON.stringify(value);
}

function createRangeError(range: BitRange, value: unknown, path: string): RangeError {
  const min = getMinValue(range);
  const max = min + 2 ** range.width - 1;
  return new RangeError(`${path} must be an integer from ${min} to ${max}; got ${formatInvalidValue(value)}`);
}

function storeBits(bytes: Uint8Array, sectionOffset: number, range: BitRange, value: number): void {
  const end = getRangeEnd(range);
  const rightShift = 32 - 8 * end + range.bit;
  let word = (value << (32 - range.width)) >>> rightShift;
  let mask = (-1 << (32 - range.width)) >>> rightShift;
  for (let index = sectionOffset + end - 1; mask !== 0; index--, word >>>= 8, mask >>>= 8)
    bytes[index] = (bytes[index] & ~mask) | word;
}
