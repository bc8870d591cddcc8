// Compares two valid messages, field by field.
import { createSuccess, type Result } from '#core/input/result';
import { alignMarks, alignPositions, alignStages } from './align';
import { decodeMessage } from './decode';
import type { Alignment } from './edit-distance';
import { HEADER_FIELDS, MARK_FIELDS, STAGE_FIELDS } from './field-table';
import { type BitField, listBitFields, getSectionPath } from './bit-fields';
import type { Mark, Message } from './model';
import { type MessageOutline, scanMessage, type MessageSection, getSectionName } from './outline';
import { summarizeSection } from './summaries';
import { formatCoordinate } from './value-format';

/** Its keys are those of `ninety diff --json`. */
export interface Difference {
  readonly change: 'changed' | 'added' | 'removed' | 'moved';
  /** In the second message, or in the first for a removed item. */
  readonly path: string;
  /** The path in words. */
  readonly place: string;
  readonly before: string | null;
  readonly after: string | null;
}

type DifferenceLocation = Pick<Difference, 'path' | 'place'>;

interface DiffOperand {
  readonly outline: MessageOutline;
  readonly message: Message;
  /** Each stage's section, followed by those of its marks. */
  readonly stageSections: MessageSection[][];
}

const COUNT_KEYS = new Set(
  [...HEADER_FIELDS, ...STAGE_FIELDS, ...MARK_FIELDS]
    .filter(({ role }) => role === 'count')
    .map(({ key }) => key),
);

function createOperand(bytes: Uint8Array, message: Message): DiffOperand {
  const outline = scanMessage(bytes);
  const stageSections: MessageSection[][] = message.stages.map(() => []);
  for (const section of outline.sections)
    if (section.type !== 'header') stageSections[section.stage].push(section);
  return { outline, message, stageSections };
}

/** Lazy, because the largest messages can have millions of differences. */
export function iterateDifferences(
  beforeBytes: Uint8Array,
  afterBytes: Uint8Array,
  names: readonly string[],
): Result<Generator<Difference>> {
  const before = decodeMessage(beforeBytes);
  if (!before.ok) return before;
  const after = decodeMessage(afterBytes);
  if (!after.ok) return after;
  const differ = new MessageDiffer(
    createOperand(beforeBytes, before.value),
    createOperand(afterBytes, after.value),
    names,
  );
  return createSuccess(differ.diffMessage());
}

export function diffMessages(
  beforeBytes: Uint8Array,
  afterBytes: Uint8Array,
  names: readonly string[],
): Result<Difference[]> {
  const differences = iterateDifferences(beforeBytes, afterBytes, names);
  return differences.ok ? createSuccess([...differences.value]) : differences;
}

/** The original indices of the paired items that are outside the longest increasing subsequence. */
function findMovedIndices(alignment: Alignment): Set<number> {
  const paired = alignment.filter((from) => from !== null);
  if (paired.every((from, index) => index === 0 || from > paired[index - 1])) return new Set();
  const findLongest = (candidates: number[][]): number[] =>
    candidates.reduce((longest, candidate) => (candidate.length > longest.length ? candidate : longest), []);
  const subsequences: number[][] = [];
  for (const from of paired)
    subsequences.push([...findLongest(subsequences.filter((items) => items[items.length - 1] < from)), from]);
  return new Set(paired).difference(new Set(findLongest(subsequences)));
}

export interface FieldChange {
  /** `after`, or `before` if the field was removed. */
  readonly field: BitField;
  readonly before: BitField | undefined;
  readonly after: BitField | undefined;
}

/** Counts are omitted, because the counted items are compared themselves. */
function indexByRelativePath(fields: readonly BitField[]): Map<string, BitField> {
  const entries = fields.map(
    (field) => [field.path.replace(/^stages\[\d+\]\.(marks\[\d+\]\.)?/, ''), field] as const,
  );
  return new Map(entries.filter(([key]) => !COUNT_KEYS.has(key)));
}

/** Compares the fields of two sections. */
export function* diffFields(
  oldFields: readonly BitField[],
  newFields: readonly BitField[],
): Generator<FieldChange> {
  const oldByKey = indexByRelativePath(oldFields);
  const newByKey = indexByRelativePath(newFields);
  for (const [key, field] of new Map([...oldByKey, ...newByKey])) {
    const before = oldByKey.get(key);
    const after = newByKey.get(key);
    // An absent mark field equals 0. An absent stage field does not: without a budget, a stage has a fixed schedule.
    const absentValue = field.path.includes('.marks[') ? 0 : null;
    if ((before?.raw ?? absentValue) !== (after?.raw ?? absentValue)) yield { field, before, after };
  }
}

function formatFieldValue({ raw, meaning }: BitField): string {
  return meaning === String(raw) ? meaning : `${raw} (${meaning})`;
}

function locateSection(section: MessageSection): DifferenceLocation {
  return { path: getSectionPath(section), place: getSectionName(section) };
}

/** Positions are listed up to `end`, so an empty range excludes them. They are aligned separately. */
function omitPositions(section: MessageSection): MessageSection {
  return { ...section, end: section.offset };
}

class MessageDiffer {
  constructor(
    private readonly before: DiffOperand,
    private readonly after: DiffOperand,
    private readonly names: readonly string[],
  ) {}

  *diffMessage(): Generator<Difference> {
    const { before, after } = this;
    yield* this.diffSectionFields(before.outline.sections[0], after.outline.sections[0]);
    const stagePairs = yield* this.diffSectionLists(
      before.stageSections.map(([section]) => section),
      after.stageSections.map(([section]) => section),
      alignStages(before.message.stages, after.message.stages),
    );
    for (const [from, to] of stagePairs) yield* this.diffStage(from, to);
  }

  private *diffStage(oldIndex: number, newIndex: number): Generator<Difference> {
    const [oldSection, ...oldMarkSections] = this.before.stageSections[oldIndex];
    const [newSection, ...newMarkSections] = this.after.stageSections[newIndex];
    yield* this.diffSectionFields(oldSection, newSection);
    const oldMarks = this.before.message.stages[oldIndex].marks;
    const newMarks = this.after.message.stages[newIndex].marks;
    const markPairs = yield* this.diffSectionLists(
      oldMarkSections,
      newMarkSections,
      alignMarks(oldMarks, newMarks),
    );
    for (const [from, to] of markPairs) {
      yield* this.diffSectionFields(omitPositions(oldMarkSections[from]), omitPositions(newMarkSections[to]));
      yield* diffPositions(oldMarks[from], newMarks[to], newMarkSections[to]);
    }
  }

  /** Yields the removed, added and moved sections, and returns the index pairs of those in both lists. */
  private *diffSectionLists(
    oldSections: MessageSection[],
    newSections: MessageSection[],
    alignment: Alignment,
  ): Generator<Difference, [from: number, to: number][]> {
    const movedIndices = findMovedIndices(alignment);
    for (const [from, section] of oldSections.entries()) {
      if (alignment.includes(from)) continue;
      const before = summarizeSection(this.before.outline, section, this.names);
      yield { change: 'removed', ...locateSection(section), before, after: null };
    }
    for (const [to, from] of alignment.entries()) {
      const section = newSections[to];
      if (from === null) {
        const after = summarizeSection(this.after.outline, section, this.names);
        yield { change: 'added', ...locateSection(section), before: null, after };
      } else if (movedIndices.has(from)) {
        const before = getSectionName(oldSections[from]);
        yield { change: 'moved', ...locateSection(section), before, after: getSectionName(section) };
      }
    }
    return alignment.flatMap((from, to): [number, number][] => (from === null ? [] : [[from, to]]));
  }

  private *diffSectionFields(oldSection: MessageSection, newSection: MessageSection): Generator<Difference> {
    const oldFields = listBitFields(this.before.outline, oldSection, this.names);
    const newFields = listBitFields(this.after.outline, newSection, this.names);
    for (const { field, before, after } of diffFields(oldFields, newFields)) {
      yield {
        change: before && after ? 'changed' : before ? 'removed' : 'added',
        path: field.path,
        place: `${getSectionName(newSection)}, ${field.label}`,
        before: before ? formatFieldValue(before) : null,
        after: after ? formatFieldValue(after) : null,
      };
    }
  }
}

function formatPosition({ positions }: Mark, index: number): string {
  return `x ${formatCoordinate(positions[index].x)}, y ${formatCoordinate(positions[index].y)}`;
}

function* diffPositions(oldMark: Mark, newMark: Mark, section: MessageSection): Generator<Difference> {
  const alignment = alignPositions(oldMark.positions, newMark.positions);
  const movedIndices = findMovedIndices(alignment);
  const locate = (index: number): DifferenceLocation => ({
    path: `${getSectionPath(section)}.positions[${index}].x`,
    place: `${getSectionName(section)}, ${newMark.kind === 'dot' ? 'position' : `bend ${index + 1}`}`,
  });
  for (const from of oldMark.positions.keys()) {
    if (!alignment.includes(from))
      yield { change: 'removed', ...locate(from), before: formatPosition(oldMark, from), after: null };
  }
  for (const [to, from] of alignment.entries()) {
    const before = from === null ? null : formatPosition(oldMark, from);
    const after = formatPosition(newMark, to);
    if (from === null) yield { change: 'added', ...locate(to), before, after };
    else if (before !== after) yield { change: 'changed', ...locate(to), before, after };
    else if (movedIndices.has(from))
      yield { change: 'moved', ...locate(to), before: `bend ${from + 1}`, after: `bend ${to + 1}` };
  }
}
