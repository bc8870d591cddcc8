// Warnings about values that are valid but redundant or probably unintended.
import { type BitRange, getMessageLayout, readBitRange } from './layout';
import { Anchor, getStampedMaterial } from './model';
import { type MessageOutline, getSectionName } from './outline';

/** Its keys are those of `ninety inspect --json`. */
export interface MessageNotice {
  readonly code: 'high-material' | 'spare-bits' | 'no-bends' | 'ignored-depth';
  /** Zero-based indices. The mark's is within its stage. */
  readonly stage: number;
  readonly mark: number;
  readonly offset: number;
  readonly message: string;
}

export function listNotices(outline: MessageOutline): MessageNotice[] {
  const { bytes, version } = outline;
  const notices: MessageNotice[] = [];
  for (const section of outline.sections) {
    if (version === null || section.type !== 'mark' || !section.kind || section.end > bytes.length) continue;
    const { material, spare, bendCount, anchor, start, thickness } =
      getMessageLayout(version).marks[section.kind].ranges;
    const read = (range?: BitRange): number => (range ? readBitRange(bytes, section.offset, range) : 0);
    const addNotice = (code: MessageNotice['code'], range: BitRange, text: string): void => {
      notices.push({
        code,
        stage: section.stage,
        mark: section.mark,
        offset: section.offset + (range.bit >> 3),
        message: `In ${getSectionName(section)}, ${text}.`,
      });
    };

    if (spare && read(spare) !== 0) addNotice('spare-bits', spare, 'the spare bits are set, and are ignored');
    if (material && getStampedMaterial(read(material)) !== read(material))
      addNotice('high-material', material, `material ${read(material)} is read as 5`);
    if (bendCount && read(bendCount) === 0)
      addNotice('no-bends', bendCount, 'a path without bends marks nothing');
    if (start && read(anchor) === Anchor.wholeColumn && read(start) + read(thickness) > 0)
      addNotice('ignored-depth', start, 'start and thickness are ignored, as the anchor is the whole column');
  }
  return notices;
}
