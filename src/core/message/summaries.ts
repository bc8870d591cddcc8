// One-line summaries of a message's sections, for headings in the studio and on the command line.
import { pluralize } from '#core/util/strings';
import { decodeHeader, decodeMark, decodeStage } from './decode';
import { getMessageLayout, readItemCount } from './layout';
import { Anchor, ANCHOR_NAMES, type Mark, getStampedMaterial } from './model';
import type { MessageOutline, MessageSection } from './outline';
import { formatGrainByte, formatSeed, formatVersionByte } from './value-format';

export function getSectionTitle(section: MessageSection): string {
  if (section.type === 'header') return 'header';
  return section.type === 'stage' ? `stage ${section.stage + 1}` : `mark ${section.mark + 1}`;
}

export function summarizeSection(
  { bytes, version }: MessageOutline,
  section: MessageSection,
  names: readonly string[],
): string {
  if (version === null) return bytes.length > 0 ? 'unknown version' : 'no bytes';
  if (section.end > bytes.length) return 'cut short';
  if (section.type === 'mark')
    return section.kind
      ? summarizeMark(decodeMark(bytes, version, section, section.kind), names)
      : 'unknown kind';

  const itemCount = readItemCount(bytes, section.offset, getMessageLayout(version)[section.type]);
  if (section.type === 'header') {
    const { seed } = decodeHeader(bytes, version, []);
    return `${formatVersionByte(version)}, seed ${formatSeed(seed)}, ${pluralize(itemCount, 'stage')}`;
  }
  const { grain } = decodeStage(bytes, version, section, []);
  return `grain ${formatGrainByte(grain)}, ${pluralize(itemCount, 'mark')}`;
}

export function summarizeMark(mark: Mark, names: readonly string[]): string {
  const depth = mark.anchor === Anchor.wholeColumn ? '' : `, ${ANCHOR_NAMES[mark.anchor]}`;
  return `${names[getStampedMaterial(mark.material)]} ${mark.kind}${depth}`;
}
