// Locates the header, the stages and the marks in a message's bytes, and finds the first structural error.
import { createFailure, type InputError } from '#core/input/result';
import { joinAlternatives } from '#core/util/strings';
import {
  getMessageLayout,
  MARK_KIND_FIELD,
  type MessageLayout,
  MIN_HEADER_BYTES,
  POSITION_BYTES,
  readBitRange,
  readItemCount,
  type SectionLayout,
} from './layout';
import { isVersion, MARK_KINDS, type MarkKind, MAX_SECTION_COUNT, type Version, VERSIONS } from './model';
import { formatVersionByte, formatVersionList } from './value-format';

/** `end` is the expected end offset, which exceeds the length of a truncated message. */
export type MessageSection = { readonly offset: number; readonly end: number } & (
  | { readonly type: 'header' }
  | { readonly type: 'stage'; readonly stage: number }
  | { readonly type: 'mark'; readonly stage: number; readonly mark: number; readonly kind: MarkKind | null }
);

export interface MessageOutline {
  readonly bytes: Uint8Array;
  readonly version: Version | null;
  /** In byte order. An invalid message has the sections that start before its error. */
  readonly sections: readonly MessageSection[];
  readonly error: InputError | null;
}

export function scanMessage(bytes: Uint8Array): MessageOutline {
  const version = isVersion(bytes[0]) ? bytes[0] : null;
  const layout = version === null ? null : getMessageLayout(version);
  const sections: MessageSection[] = [
    { type: 'header', offset: 0, end: layout?.header.byteLength ?? MIN_HEADER_BYTES },
  ];
  const error = layout ? scanSections(bytes, layout, sections) : createVersionError(bytes);
  return { bytes, version, sections, error };
}

export function getSectionName(section: MessageSection): string {
  if (section.type === 'header') return 'the header';
  const stage = `stage ${section.stage + 1}`;
  return section.type === 'stage' ? stage : `mark ${section.mark + 1} of ${stage}`;
}

/** The index of the last section that starts at or before `offset`. */
export function findSectionIndex(outline: MessageOutline, offset: number): number {
  let low = 0;
  for (let high = outline.sections.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (outline.sections[middle].offset <= offset) low = middle;
    else high = middle;
  }
  return low;
}

function createVersionError(bytes: Uint8Array): InputError {
  if (bytes.length === 0) return createFailure('truncated', 'The message is empty.', 0).error;
  const message = `The version byte is ${formatVersionByte(bytes[0])}; it must be ${formatVersionList(VERSIONS)}.`;
  return createFailure('unknown-version', message, 0).error;
}

function createTruncationError(bytes: Uint8Array, section: MessageSection): InputError {
  const location = `${section.offset < bytes.length ? 'inside' : 'before'} ${getSectionName(section)}`;
  return createFailure('truncated', `The bytes end ${location}.`, bytes.length).error;
}

function createKindError(section: MessageSection, kindIndex: number): InputError {
  const expected = joinAlternatives(MARK_KINDS.map((kind, index) => `${index} (${kind})`));
  const message = `The kind of ${getSectionName(section)} is ${kindIndex}; it must be ${expected}.`;
  return createFailure('unknown-kind', message, section.offset).error;
}

/** Appends to `sections`, which holds the header. */
function scanSections(
  bytes: Uint8Array,
  layout: MessageLayout,
  sections: MessageSection[],
): InputError | null {
  let offset = layout.header.byteLength;
  if (bytes.length < offset) return createTruncationError(bytes, sections[0]);
  const stageCount = readItemCount(bytes, 0, layout.header);
  if (stageCount === 0)
    return createFailure(
      'no-stages',
      `The stage count is 0; it must be 1 to ${MAX_SECTION_COUNT}.`,
      offset - 1,
    ).error;

  const appendSection = (section: MessageSection): InputError | null => {
    if (offset < bytes.length) sections.push(section);
    offset = section.end;
    return offset > bytes.length ? createTruncationError(bytes, section) : null;
  };

  for (let stage = 0; stage < stageCount; stage++) {
    const stageOffset = offset;
    const stageError = appendSection({ type: 'stage', stage, offset, end: offset + layout.stage.byteLength });
    if (stageError) return stageError;
    const markCount = readItemCount(bytes, stageOffset, layout.stage);
    for (let mark = 0; mark < markCount; mark++) {
      const kindIndex = offset < bytes.length ? readBitRange(bytes, offset, MARK_KIND_FIELD.ranges[0]) : 0;
      const kind = MARK_KINDS.at(kindIndex) ?? null;
      const end = offset + (kind ? measureMark(bytes, offset, layout.marks[kind]) : 1);
      const section: MessageSection = { type: 'mark', stage, mark, kind, offset, end };
      const markError = appendSection(section);
      if (markError) return markError;
      if (!kind) return createKindError(section, kindIndex);
    }
  }

  const trailingCount = bytes.length - offset;
  if (trailingCount === 0) return null;
  const subject = trailingCount === 1 ? 'One byte remains' : `${trailingCount} bytes remain`;
  return createFailure('trailing-bytes', `${subject} after the last stage.`, offset).error;
}

function measureMark(bytes: Uint8Array, offset: number, layout: SectionLayout): number {
  if (offset + layout.byteLength > bytes.length) return layout.byteLength;
  return layout.byteLength + POSITION_BYTES * readItemCount(bytes, offset, layout);
}
