// Computes each version's bit positions from the field tables.
import {
  type FieldDefinition,
  HEADER_FIELDS,
  isFieldInMarkKind,
  isFieldInVersion,
  MARK_FIELDS,
  POSITION_FIELDS,
  STAGE_FIELDS,
  type ValueField,
} from './field-table';
import { MARK_KINDS, type MarkKind, type Version, VERSIONS } from './model';

/** `bit` counts from the most significant bit of the section's first byte. A range spans at most four bytes. */
export interface BitRange {
  readonly bit: number;
  readonly width: number;
  readonly isSigned: boolean;
}

export interface LocatedField<Definition extends FieldDefinition = FieldDefinition> {
  readonly definition: Definition;
  /** One for each element of an array, or one for a scalar. */
  readonly ranges: readonly BitRange[];
}

/** The fixed-length bytes of a header, stage, mark or position, without the list that follows them. */
export interface SectionLayout {
  /** In bit order. */
  readonly fields: readonly LocatedField[];
  readonly valueFields: readonly LocatedField<ValueField>[];
  /** Value fields that only other versions or mark kinds have. */
  readonly absentFields: readonly ValueField[];
  /** The first range of each field, by key. */
  readonly ranges: Readonly<Partial<Record<string, BitRange>>>;
  /** The number of stages, marks or bends that follow. Null in a dot and in a position. */
  readonly count: BitRange | null;
  readonly byteLength: number;
}

export interface MessageLayout {
  readonly header: SectionLayout;
  readonly stage: SectionLayout;
  readonly marks: Readonly<Record<MarkKind, SectionLayout>>;
  /** Without a budget, a stage runs a fixed number of sweeps. */
  readonly hasBudget: boolean;
  /** Without depth, every mark fills its whole column. */
  readonly hasDepth: boolean;
}

function layoutSection(
  table: readonly FieldDefinition[],
  isPresent: (definition: FieldDefinition) => boolean,
): SectionLayout {
  let bitCount = 0;
  const fields = table.filter(isPresent).map((definition): LocatedField => {
    const width = definition.unit.bitCount;
    const length = definition.role ? 1 : (definition.elements?.length ?? 1);
    const ranges = Array.from({ length }, (_, index) => ({
      bit: bitCount + index * width,
      width,
      isSigned: definition.unit.min < 0,
    }));
    bitCount += length * width;
    return { definition, ranges };
  });
  return {
    fields,
    valueFields: fields.filter((field): field is LocatedField<ValueField> => !field.definition.role),
    absentFields: table.filter((field): field is ValueField => !field.role && !isPresent(field)),
    ranges: Object.fromEntries(fields.map(({ definition, ranges }) => [definition.key, ranges[0]])),
    count: fields.find(({ definition }) => definition.role === 'count')?.ranges[0] ?? null,
    byteLength: Math.ceil(bitCount / 8),
  };
}

function layoutMessage(version: Version): MessageLayout {
  const isInVersion = (field: FieldDefinition): boolean => isFieldInVersion(field, version);
  const stage = layoutSection(STAGE_FIELDS, isInVersion);
  const marks = Object.fromEntries(
    MARK_KINDS.map((kind) => [
      kind,
      layoutSection(MARK_FIELDS, (field) => isInVersion(field) && isFieldInMarkKind(field, kind)),
    ]),
  ) as Record<MarkKind, SectionLayout>;
  return {
    header: layoutSection(HEADER_FIELDS, isInVersion),
    stage,
    marks,
    hasBudget: 'budget' in stage.ranges,
    hasDepth: 'anchor' in marks.dot.ranges,
  };
}

const MESSAGE_LAYOUTS = Object.fromEntries(
  VERSIONS.map((version) => [version, layoutMessage(version)]),
) as Record<Version, MessageLayout>;

export function getMessageLayout(version: Version): MessageLayout {
  return MESSAGE_LAYOUTS[version];
}

export const POSITION_LAYOUT = layoutSection(POSITION_FIELDS, () => true);
export const POSITION_BYTES = POSITION_LAYOUT.byteLength;
export const [X_RANGE, Y_RANGE] = POSITION_LAYOUT.fields.map(({ ranges }) => ranges[0]);

/** A selector is the first field of its section, so it can be read before the layout is known. */
export const VERSION_FIELD = getMessageLayout(VERSIONS[0]).header.fields[0];
export const MARK_KIND_FIELD = getMessageLayout(VERSIONS[0]).marks.dot.fields[0];

export const MIN_HEADER_BYTES = Math.min(
  ...VERSIONS.map((version) => getMessageLayout(version).header.byteLength),
);

/** The offset after the last byte that `range` touches, relative to its section. */
export function getRangeEnd(range: BitRange): number {
  return (range.bit + range.width + 7) >> 3;
}

export function readBitRange(bytes: Uint8Array, sectionOffset: number, range: BitRange): number {
  const end = getRangeEnd(range);
  let word = 0;
  for (let byte = range.bit >> 3; byte < end; byte++) word = (word << 8) | bytes[sectionOffset + byte];
  const leftAligned = word << (32 - 8 * end + range.bit);
  return range.isSigned ? leftAligned >> (32 - range.width) : leftAligned >>> (32 - range.width);
}

/** The number of stages, marks or positions in a section. A dot has one position. */
export function readItemCount(bytes: Uint8Array, sectionOffset: number, { count }: SectionLayout): number {
  return count ? readBitRange(bytes, sectionOffset, count) : 1;
}
