// A pasted text may have several interpretations. A message's structure fixes its length, so each can be validated.
import { createFailure, type Result } from '#core/input/result';
import { scanMessage } from '../outline';

/** Bytes that may or may not be a valid message, or the reason why their text does not parse. */
export type PasteCandidate = Result<Uint8Array>;

/** Bounds the work on a text that repeats one message. */
export const MAX_CANDIDATES = 100;

export const MULTIPLE_MESSAGES_FAILURE = createFailure(
  'many-messages',
  'The text holds 2 messages or more; expected one.',
);

export function isValidMessage(candidate: PasteCandidate): candidate is { ok: true; value: Uint8Array } {
  return candidate.ok && !scanMessage(candidate.value).error;
}

export function isTruncated(bytes: Uint8Array): boolean {
  return scanMessage(bytes).error?.code === 'truncated';
}

/**
 * Returns the one message that all candidates are, or are a prefix of, as a link's shortened label is.
 * Without a valid candidate it returns the longest, so that the decoder can locate the error.
 */
export function selectCandidate(candidates: readonly PasteCandidate[]): PasteCandidate | null {
  const getLength = (candidate: PasteCandidate): number => (candidate.ok ? candidate.value.length : Infinity);
  const valid = candidates.find(isValidMessage);
  if (!valid) return candidates.toSorted((a, b) => getLength(b) - getLength(a)).at(0) ?? null;
  const isPrefix = (other: PasteCandidate): boolean =>
    other.ok && other.value.every((byte, index) => byte === valid.value[index]);
  return candidates.every(isPrefix) ? valid : MULTIPLE_MESSAGES_FAILURE;
}
