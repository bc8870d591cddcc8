// Lists a message's fields with their bit positions and values. It lists one section at a time, because a message
// can have four million fields and a view shows a few dozen.
import type { FieldGroup } from './field-table';
import {
  getMessageLayout,
  getRangeEnd,
  type LocatedField,
  MARK_KIND_FIELD,
  POSITION_BYTES,
  POSITION_LAYOUT,
  readBitRange,
  VERSION_FIELD,
} from './layout';
import { type MessageOutline, type MessageSection, findSectionIndex } from './outline';

/** Its keys are those of `ninety inspect --json`. */
export interface BitField {
  /** Unique in a message, such as `stages[0].marks[2].positions[1].x`. */
  readonly path: string;
  readonly label: string;
  readonly group: FieldGroup;
  /** The range of bytes that hold any of its bits. */
  readonly offset: number;
  readonly length: number;
  /** Its first bit, counted from the most significant bit of the byte at `offset`, and its bit count. */
  readonly bit: number;
  readonly width: number;
  readonly raw: number;
  readonly meaning: string;
}

export function getSectionPath(section: MessageSection): string {
  if (section.type === 'header') return '';
  return `stages[${section.stage}]${section.type === 'mark' ? `.marks[${section.mark}]` : ''}`;
}

/** A section's fields in bit order, without those past the end of the bytes. `names` are the materials'. */
export function listBitFields(
  { bytes, version }: MessageOutline,
  section: MessageSection,
  names: readonly string[],
): BitField[] {
  const bitFields: BitField[] = [];
  const sectionPrefix = section.type === 'header' ? '' : `${getSectionPath(section)}.`;

  function appendFields(
    fields: readonly LocatedField[],
    offset: number,
    pathPrefix = '',
    labelPrefix = '',
  ): void {
    for (const { definition, ranges } of fields) {
      const { key, label = key, group, format } = definition;
      for (const [index, range] of ranges.entries()) {
        if (offset + getRangeEnd(range) > bytes.length) return;
        const materials = definition.role ? undefined : definition.elements?.[index];
        const labelSuffix = materials ? ` ${materials.map((material) => names[material]).join('–')}` : '';
        const raw = readBitRange(bytes, offset, range);
        const firstByte = range.bit >> 3;
        bitFields.push({
          path: sectionPrefix + pathPrefix + (materials ? `${key}[${index}]` : key),
          label: labelPrefix + label + labelSuffix,
          group,
          offset: offset + firstByte,
          length: getRangeEnd(range) - firstByte,
          bit: range.bit & 7,
          width: range.width,
          raw,
          meaning: format ? format(raw, names) : String(raw),
        });
      }
    }
  }

  if (version === null) appendFields([VERSION_FIELD], section.offset);
  else if (section.type !== 'mark')
    appendFields(getMessageLayout(version)[section.type].fields, section.offset);
  else if (!section.kind) appendFields([MARK_KIND_FIELD], section.offset);
  else {
    const { fields, count, byteLength } = getMessageLayout(version).marks[section.kind];
    appendFields(fields, section.offset);
    for (
      let index = 0, offset = section.offset + byteLength;
      offset < section.end;
      index++, offset += POSITION_BYTES
    )
      appendFields(POSITION_LAYOUT.fields, offset, `positions[${index}].`, count ? `bend ${index + 1} ` : '');
  }
  return bitFields;
}

/** The fields that have bits in the byte at `offset`. */
export function listBitFieldsAt(
  outline: MessageOutline,
  offset: number,
  names: readonly string[],
): BitField[] {
  const fields = listBitFields(outline, outline.sections[findSectionIndex(outline, offset)], names);
  return fields.filter((field) => field.offset <= offset && offset < field.offset + field.length);
}

/** A field's bytes in binary, with a dot for each bit that belongs to another field. */
export function formatFieldBits(field: BitField): string {
  const ownBits = (field.raw >>> 0).toString(2).padStart(32, '0').slice(-field.width);
  const allBits = ('.'.repeat(field.bit) + ownBits).padEnd(8 * field.length, '.');
  return allBits.replace(/.{8}(?=.)/g, '$& ');
}
