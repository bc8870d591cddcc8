// Lays a message out as pages and lines of hex that follow its structure, and labels the lines.
import { getMessageLayout, POSITION_BYTES, type SectionLayout } from '#core/message/layout';
import { VERSIONS } from '#core/message/model';
import { type MessageOutline, type MessageSection, findSectionIndex } from '#core/message/outline';
import { getSectionTitle } from '#core/message/summaries';
import { toHex } from '#core/message/text';

/** The hex editor holds one page at a time, since more would slow it down. */
const PAGE_BYTES = 16384;

export interface HexPage {
  readonly from: number;
  readonly to: number;
}

/** The page that contains `offset`. Page boundaries are rounded down to the start of a header, stage or mark. */
export function findPageAt(outline: MessageOutline, offset: number): HexPage {
  const { bytes, sections: parts } = outline;
  const getPageStart = (pageIndex: number): number => {
    const nominalStart = pageIndex * PAGE_BYTES;
    const part = parts[findSectionIndex(outline, nominalStart)];
    return nominalStart >= bytes.length ? bytes.length : nominalStart < part.end ? part.offset : nominalStart;
  };
  let pageIndex = Math.floor(Math.min(offset, Math.max(0, bytes.length - 1)) / PAGE_BYTES);
  if (offset >= getPageStart(pageIndex + 1) && getPageStart(pageIndex + 1) < bytes.length) pageIndex++;
  return { from: getPageStart(pageIndex), to: getPageStart(pageIndex + 1) };
}

const UNPARSED_BYTES_PER_LINE = 8;
const GROUPS_PER_LINE = 3;

interface StageLine {
  /** Relative to the stage. */
  readonly offset: number;
  readonly labels: string[];
}

/** One line for each array field, and one for each run of scalar fields. */
function listStageLines({ fields }: SectionLayout): StageLine[] {
  const lines: StageLine[] = [];
  for (const [index, { definition, ranges }] of fields.entries()) {
    const label = definition.role === 'count' ? 'count' : (definition.label ?? definition.key);
    if (index > 0 && ranges.length === 1 && fields[index - 1].ranges.length === 1)
      lines.at(-1)?.labels.push(label);
    else lines.push({ offset: ranges[0].bit >> 3, labels: [label] });
  }
  return lines;
}

function formatPartLines({ bytes, version }: MessageOutline, part: MessageSection): string[] {
  const formatRange = (from: number, to: number): string =>
    toHex(bytes.subarray(part.offset + from, Math.min(part.offset + to, part.end)));
  const length = part.end - part.offset;
  const splitAt = (offsets: number[]): string[] =>
    offsets.map((offset, index) => formatRange(offset, offsets.at(index + 1) ?? length));
  // Bytes of an unknown version are laid out as the oldest header.
  const layout = getMessageLayout(version ?? VERSIONS[0]);
  if (part.type === 'header')
    return [splitAt(layout.header.fields.map(({ ranges }) => ranges[0].bit >> 3)).join('  ')];
  if (part.type === 'stage') return splitAt(listStageLines(layout.stage).map(({ offset }) => offset));

  const headerLength = part.kind ? layout.marks[part.kind].byteLength : 1;
  const groups = [formatRange(0, headerLength)];
  for (let byteOffset = headerLength; byteOffset < length; byteOffset += POSITION_BYTES)
    groups.push(formatRange(byteOffset, byteOffset + POSITION_BYTES));
  const lines: string[] = [];
  for (let i = 0; i < groups.length; i += GROUPS_PER_LINE)
    lines.push(groups.slice(i, i + GROUPS_PER_LINE).join('  '));
  return lines;
}

export function formatHex(outline: MessageOutline, { from, to }: HexPage): string {
  const { bytes, sections: parts } = outline;
  const pageParts = parts
    .slice(findSectionIndex(outline, from), findSectionIndex(outline, to - 1) + 1)
    .filter(({ offset }) => offset >= from);
  const lines = pageParts.flatMap((part) => formatPartLines(outline, part));
  for (
    let byteOffset = Math.max(from, parts[parts.length - 1].end);
    byteOffset < to;
    byteOffset += UNPARSED_BYTES_PER_LINE
  ) {
    lines.push(toHex(bytes.subarray(byteOffset, Math.min(to, byteOffset + UNPARSED_BYTES_PER_LINE))));
  }
  return lines
    .map((line) => line.trimEnd())
    .filter((line) => line !== '')
    .join('\n');
}

/** The label of the line that starts at `offset`, if it has one. */
export function getLineLabel(outline: MessageOutline, offset: number): string | null {
  const part = outline.sections[findSectionIndex(outline, offset)];
  const relativeOffset = offset - part.offset;
  if (outline.version === null) return null;
  if (part.type !== 'stage') return relativeOffset === 0 ? getSectionTitle(part) : null;
  const line = listStageLines(getMessageLayout(outline.version).stage).find(
    (item) => item.offset === relativeOffset,
  );
  return line ? (relativeOffset === 0 ? `${getSectionTitle(part)}: ` : '') + line.labels.join(', ') : null;
}
