// The export input for a field that was edited in play.
import type { Message } from '#core/message/model';
import { decodeBase64url } from '#core/message/text';
import type { ReplayLog } from '#core/play/log';
import type { Field } from '#core/receiver/field';
import type { ExportInput } from './format';
import type { ExportOptions } from './options';

export const EDITED_SUFFIX = '-edited';

export function hasEditedMarker(stem: string): boolean {
  return /(?<![a-z])edited(?![a-z])/i.test(stem);
}

/** `field` is the result of the log's edits. It is not tidied again, as that would remove cells that the player placed. */
export function createEditedExportInput(
  log: ReplayLog,
  message: Message,
  field: Field,
  options: Omit<ExportOptions, 'tidy'>,
): ExportInput {
  return {
    name: `${log.name} (edited)`,
    message,
    bytes: decodeBase64url(log.message),
    vocabulary: log.vocabulary,
    fingerprint: log.fingerprint,
    field,
    options: { ...options, tidy: log.tidy },
    edited: { edits: log.edits.length, fingerprint: log.editedFingerprint },
  };
}
