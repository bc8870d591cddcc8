// The rows of the field tree. Only open sections are decoded, so the cost is proportional to the visible rows.
import { type BitField, listBitFields } from '#core/message/bit-fields';
import type { MessageOutline, MessageSection } from '#core/message/outline';
import { getSelectionPath } from '../../stores/document/selection';

export type FieldTreeRow = {
  readonly path: string;
  readonly depth: number;
  readonly offset: number;
  readonly length: number;
} & (
  | { readonly section: MessageSection; readonly isOpen: boolean; readonly field?: undefined }
  | { readonly field: BitField; readonly section?: undefined }
);

export function isOpenByDefault(section: MessageSection, outline: MessageOutline): boolean {
  const lastSection = outline.sections[outline.sections.length - 1];
  return (
    section.type === 'header' ||
    (section.type === 'stage' && section.stage === 0) ||
    (section === lastSection && outline.error !== null)
  );
}

export function listTreeRows(
  outline: MessageOutline,
  names: readonly string[],
  isSectionOpen: (section: MessageSection) => boolean,
): FieldTreeRow[] {
  const rows: FieldTreeRow[] = [];
  const stageEnds: number[] = [];
  for (const section of outline.sections)
    if (section.type !== 'header') stageEnds[section.stage] = section.end;
  let isStageOpen = true;
  for (const section of outline.sections) {
    if (section.type === 'mark' && !isStageOpen) continue;
    const isOpen = isSectionOpen(section);
    if (section.type === 'stage') isStageOpen = isOpen;
    const depth = section.type === 'mark' ? 1 : 0;
    rows.push({
      path: getSelectionPath(section),
      depth,
      offset: section.offset,
      length: (section.type === 'stage' ? stageEnds[section.stage] : section.end) - section.offset,
      section,
      isOpen,
    });
    if (!isOpen) continue;
    for (const field of listBitFields(outline, section, names)) {
      rows.push({ path: field.path, depth: depth + 1, offset: field.offset, length: field.length, field });
    }
  }
  return rows;
}

/** One tab-separated line for each field of the row: its label, raw value and meaning. */
export function formatTreeRow(row: FieldTreeRow, outline: MessageOutline, names: readonly string[]): string {
  const fields = row.section ? listBitFields(outline, row.section, names) : [row.field];
  return fields.map(({ label, raw, meaning }) => `${label}\t${raw}\t${meaning}`).join('\n');
}
