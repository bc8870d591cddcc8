// The replay log and its file format. Saved logs must stay readable: see docs/play.md before changing the schema.
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import * as z from 'zod';
import { parseJson } from '#core/input/json';
import { formatMegabytes, MAX_REPLAY_LOG_LENGTH } from '#core/input/limits';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { parseStoredValue, type StoredFormat } from '#core/input/stored-format';
import { decodeMessage } from '#core/message/decode';
import { parsePastedText } from '#core/message/paste/parse';
import { toBase64url } from '#core/message/text';
import { MAX_GRID_SIZE, MIN_GRID_SIZE } from '#core/receiver/grid';
import { vocabularySchema } from '#core/vocabulary/schema';
import type { Vocabulary } from '#core/vocabulary/vocabulary';
import type { FieldEdit } from './edits';
import type { PlayerPose } from './player';

export interface ReplayLog {
  readonly name: string;
  /** In base64url. */
  readonly message: string;
  /** The side of the cube that was edited. */
  readonly size: number;
  /** Of the solid as it was built. */
  readonly fingerprint: string;
  /** Whether isolated cells were removed before the first edit. */
  readonly tidy: boolean;
  /** Of the cells after the last edit. */
  readonly editedFingerprint: string;
  readonly vocabulary: Vocabulary;
  readonly pose: PlayerPose;
  readonly edits: readonly FieldEdit[];
}

export const MAX_EDIT_COUNT = 100_000;

function isCanonicalMessage(text: string): boolean {
  const bytes = parsePastedText(text);
  return bytes.ok && toBase64url(bytes.value) === text && decodeMessage(bytes.value).ok;
}

const hashSchema = z.string().regex(/^[0-9a-f]{64}$/, 'expected 64 lower-case hex digits');
const cellSchema = [z.int().min(0), z.int().min(0), z.int().min(0)] as const;
const coordinateSchema = z.number().min(0).max(1024);

const storedLogSchema = z.object({
  name: z.string(),
  message: z.string().refine(isCanonicalMessage, 'expected a valid message in base64url'),
  size: z.int().min(MIN_GRID_SIZE).max(MAX_GRID_SIZE.solid).multipleOf(2),
  fingerprint: hashSchema,
  tidy: z.boolean(),
  editedFingerprint: hashSchema,
  vocabulary: vocabularySchema,
  standpoint: z.object({
    place: z.tuple([coordinateSchema, coordinateSchema, coordinateSchema]).readonly(),
    turn: z.number().min(-7).max(7),
    pitch: z.number().min(-1.56).max(1.56),
  }),
  edits: z
    .array(
      z.union(
        [
          z.tuple([z.literal('mine'), ...cellSchema]).readonly(),
          z.tuple([z.literal('blast'), ...cellSchema, z.int().min(1).max(8)]).readonly(),
          z.tuple([z.literal('build'), ...cellSchema, z.int().min(1).max(5)]).readonly(),
        ],
        'expected ["mine", x, y, z], ["blast", x, y, z, radius 1–8] or ["build", x, y, z, material 1–5]',
      ),
    )
    .readonly(),
  checksum: hashSchema,
});
type StoredLog = z.infer<typeof storedLogSchema>;

const LOG_FORMAT = {
  name: 'ninety-replay',
  description: 'replay log',
  version: 1,
  schema: storedLogSchema,
  errorCodes: { invalid: 'damaged-log', wrongFormat: 'not-a-log' },
} satisfies StoredFormat<StoredLog>;

/** The keys are in the order in which they are written. */
function toStoredLog(log: ReplayLog): StoredLog {
  return {
    name: log.name,
    message: log.message,
    size: log.size,
    fingerprint: log.fingerprint,
    tidy: log.tidy,
    editedFingerprint: log.editedFingerprint,
    checksum: computeLogChecksum(log),
    standpoint: { place: log.pose.position, turn: log.pose.yaw, pitch: log.pose.pitch },
    vocabulary: log.vocabulary,
    edits: log.edits,
  };
}

function convertStoredLog(stored: StoredLog): ReplayLog {
  return {
    name: stored.name,
    message: stored.message,
    size: stored.size,
    fingerprint: stored.fingerprint,
    tidy: stored.tidy,
    editedFingerprint: stored.editedFingerprint,
    vocabulary: stored.vocabulary,
    pose: { position: stored.standpoint.place, yaw: stored.standpoint.turn, pitch: stored.standpoint.pitch },
    edits: stored.edits,
  };
}

/** Covers what determines the field, so `name`, `vocabulary` and `standpoint` can be edited by hand. */
export function computeLogChecksum({
  message,
  size,
  fingerprint,
  tidy,
  editedFingerprint,
  edits,
}: ReplayLog): string {
  const text = JSON.stringify([message, size, fingerprint, tidy, editedFingerprint, edits]);
  return sha256(utf8ToBytes(text)).toHex();
}

function formatItemPerLine(items: readonly unknown[]): string {
  return `[${items.map((item) => `\n    ${JSON.stringify(item)}`).join(',')}\n  ]`;
}

/** One edit per line, so that two logs can be diffed. */
export function serializeReplayLog(log: ReplayLog): string {
  const file = { format: LOG_FORMAT.name, formatVersion: LOG_FORMAT.version, ...toStoredLog(log) };
  const lines = Object.entries(file).map(
    ([key, value]) => `"${key}": ${Array.isArray(value) ? formatItemPerLine(value) : JSON.stringify(value)}`,
  );
  return `{\n  ${lines.join(',\n  ')}\n}\n`;
}

/** Detects the header without parsing. Quotes inside a world's notes are escaped, so they cannot match. */
export function hasReplayLogHeader(text: string): boolean {
  return /^\s*\{/.test(text) && new RegExp(`"format"\\s*:\\s*"${LOG_FORMAT.name}"`).test(text);
}

/** Runs before the schema, which would validate millions of edits first. */
function checkEditCount(json: unknown): Result<void> {
  const { format, formatVersion, edits } = Object(json) as Record<string, unknown>;
  const isCurrentFormat = format === LOG_FORMAT.name && formatVersion === LOG_FORMAT.version;
  if (!isCurrentFormat || !Array.isArray(edits) || edits.length <= MAX_EDIT_COUNT)
    return createSuccess(undefined);
  const [count, maxCount] = [edits.length, MAX_EDIT_COUNT].map((value) => value.toLocaleString('en'));
  return createFailure('too-large', `Edit count ${count} exceeds a replay log’s maximum of ${maxCount}.`);
}

/** Checks everything that can be checked without building the world. */
export function parseReplayLog(text: string): Result<ReplayLog> {
  if (text.length > MAX_REPLAY_LOG_LENGTH) {
    const [size, maxSize] = [text.length, MAX_REPLAY_LOG_LENGTH].map(formatMegabytes);
    return createFailure('too-large', `Replay log size ${size} exceeds the maximum of ${maxSize}.`);
  }
  const json = parseJson(text.replace(/^\ufeff/, ' '));
  if (!json.ok) return json;
  const editCountCheck = checkEditCount(json.value);
  if (!editCountCheck.ok) return editCountCheck;
  const stored = parseStoredValue(json.value, LOG_FORMAT);
  if (!stored.ok) return stored;

  const log = convertStoredLog(stored.value);
  const invalidIndex = log.edits.findIndex(([, x, y, z]) => Math.max(x, y, z) >= log.size);
  if (invalidIndex >= 0) {
    const cell = log.edits[invalidIndex].slice(1, 4).join(', ');
    return createFailure(
      'damaged-log',
      `At edits[${invalidIndex}]: cell (${cell}) is outside the grid ${log.size}³.`,
    );
  }
  if (stored.value.checksum !== computeLogChecksum(log))
    return createFailure(
      'damaged-log',
      'At checksum: the value does not match the log’s message, size, fingerprints, tidy and edits.',
    );
  return createSuccess(log);
}
