// Edits to a message's last stage that keep it encodable, shared by the mutation, the fit and the rebase.
import type { Message, StageArrayKey, Stage } from '#core/message/model';
import { clampRaw, UNITS } from '#core/message/units';
import { withStage } from '#core/sender/edits';

export function clampToSignedByte(value: number): number {
  return clampRaw(UNITS.strength, value);
}

/** Each stage first melts all unclamped cells, so the last stage determines the terrain. */
export function getLastStage({ stages }: Message): Stage {
  return stages[stages.length - 1];
}

export function withLastStage(message: Message, changes: Partial<Stage>): Message {
  return withStage(message, message.stages.length - 1, changes);
}

export function offsetStageValue(message: Message, key: StageArrayKey, index: number, step: number): Message {
  const values = getLastStage(message)[key];
  return withLastStage(message, { [key]: values.with(index, clampToSignedByte(values[index] + step)) });
}
