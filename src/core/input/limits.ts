// The size limits of untrusted input.
import { createSuccess, createFailure, type Result } from './result';

const MEGABYTE = 2 ** 20;

export const MAX_FILE_BYTES = 256 * MEGABYTE;
/** The uncompressed size of all entries together. */
export const MAX_ZIP_TOTAL_BYTES = 1024 * MEGABYTE;
/** The maximum for a zip without the Zip64 extension. */
export const MAX_ZIP_ENTRY_COUNT = 65_535;
/** 255 stages of 255 paths of 31 bends. */
export const MAX_MESSAGE_BYTES = 6_247_761;
/** Enough for the largest message as hex. */
export const MAX_LINK_TEXT_LENGTH = 12_500_000;
/** In characters. The longest message takes a quarter of it, and `MAX_EDIT_COUNT` pretty-printed edits another. */
export const MAX_REPLAY_LOG_LENGTH = 32 * MEGABYTE;
/** Longer source text with errors is rejected instead of being opened as a draft. */
export const MAX_SOURCE_DRAFT_LENGTH = 1_000_000;

export const MAX_JSON_DEPTH = 64;
/**
 * Two characters can parse to a hundred bytes, so a file within the size limit could exhaust the heap. Source text
 * (JSONC) parses to a tree in which a key is two nodes, and the largest message's tree has 7.5 million.
 */
export const MAX_JSON_NODES = { json: 16_000_000, jsonc: 8_000_000 };
export const MAX_JSON_ESCAPES = 8_000_000;
export const MAX_JSON_CONSECUTIVE_SPACES = 100_000;

/** Rounds up, so that a size above a limit never prints as the limit. */
export function formatMegabytes(byteCount: number): string {
  return `${Math.ceil(byteCount / MEGABYTE)} MB`;
}

export function checkFileSize(byteCount: number): Result<number> {
  if (byteCount <= MAX_FILE_BYTES) return createSuccess(byteCount);
  const message = `File size ${formatMegabytes(byteCount)} exceeds the limit of ${formatMegabytes(MAX_FILE_BYTES)}.`;
  return createFailure('too-large', message);
}
