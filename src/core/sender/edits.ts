// Immutable edits of a message.
import type { BitField } from '#core/message/bit-fields';
import { getMessageLayout } from '#core/message/layout';
import {
  DEFAULT_VERSION,
  type Mark,
  type Message,
  NO_DEPTH,
  type Stage,
  getStampedMaterial,
} from '#core/message/model';
import type { MessageNotice } from '#core/message/notices';
import { writeBitRange } from './encode';

/** The stage of a new world: air above soil above rock. */
export const DEFAULT_STAGE: Stage = {
  abundance: [0, -40, -40, 1, 0, -40],
  gravity: [10, 0, 0, -2, -10, 0],
  affinity: [0, 0, 0, 0, 0, 0],
  grain: 230,
  budget: 12,
  marks: [],
};

export function withStage(message: Message, index: number, changes: Partial<Stage>): Message {
  return { ...message, stages: message.stages.with(index, { ...message.stages[index], ...changes }) };
}

export function withMark(
  message: Message,
  stageIndex: number,
  markIndex: number,
  changes: Partial<Mark>,
): Message {
  const { marks } = message.stages[stageIndex];
  return withStage(message, stageIndex, {
    marks: marks.with(markIndex, { ...marks[markIndex], ...changes }),
  });
}

export function moveListItem<T>(items: readonly T[], from: number, to: number): T[] {
  return items.toSpliced(from, 1).toSpliced(to, 0, items[from]);
}

/** Converts a message whose version has no budget. */
export function withBudgets(message: Message, budget: number): Message {
  const version = getMessageLayout(message.version).hasBudget ? message.version : DEFAULT_VERSION;
  return { ...message, version, stages: message.stages.map((stage) => ({ ...stage, budget })) };
}

/** Works on an invalid message too. Throws a RangeError if `raw` does not fit in `width` bits. */
export function withBitField(
  bytes: Uint8Array,
  { offset, bit, width }: Pick<BitField, 'offset' | 'bit' | 'width'>,
  raw: number,
): Uint8Array {
  const edited = bytes.slice();
  writeBitRange(edited, offset, { bit, width, isSigned: raw < 0 }, raw, `The field at byte ${offset}`);
  return edited;
}

export const NOTICE_FIX_LABELS: Record<MessageNotice['code'], string> = {
  'high-material': 'Make it 5',
  'spare-bits': 'Clear them',
  'no-bends': 'Remove the path',
  'ignored-depth': 'Clear them',
};

/** Removes the cause of a notice. The message still builds the same world. */
export function fixNotice(message: Message, { code, stage, mark }: MessageNotice): Message {
  const { marks } = message.stages[stage];
  if (code === 'no-bends') return withStage(message, stage, { marks: marks.toSpliced(mark, 1) });
  const fixesByCode = {
    'high-material': { material: getStampedMaterial(marks[mark].material) },
    'spare-bits': { spare: 0 },
    'ignored-depth': NO_DEPTH,
  };
  return withMark(message, stage, mark, fixesByCode[code]);
}
