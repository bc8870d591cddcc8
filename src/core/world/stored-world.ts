// The file format of a saved world, and its mapping to `WorldDocument`. See docs/library.md before changing it.
// Its objects are loose, so that unknown keys survive a save.
import * as z from 'zod';
import { fromStoredGlow, storedGlowSchema, toStoredGlow } from '#core/glow/stored-glow';
import { parseJson } from '#core/input/json';
import { createFailureAt } from '#core/input/text';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { parseStoredValue, type StoredFormat } from '#core/input/stored-format';
import { vocabularySchema } from '#core/vocabulary/schema';
import {
  flatPreviewSizeSchema,
  messageTextSchema,
  solidPreviewSizeSchema,
  timestampSchema,
  type WorldDocument,
  type WorldContent,
  worldNameSchema,
} from './schema';

export const WORLD_FORMAT_HEADER = { format: 'ninety-world', formatVersion: 1 } as const;

// A vocabulary is stored as it is in memory. This type makes renaming one of its keys a compile error.
type StoredMaterial = Record<'name' | 'colour' | 'opacity' | 'liquid' | 'block', unknown>;

const revisionContentShape = {
  message: messageTextSchema.nullable(),
  source: z.string().nullable(),
  vocabulary: vocabularySchema satisfies z.ZodType<StoredMaterial[]>,
  glow: storedGlowSchema,
};

export const storedContentSchema = z.object({
  name: worldNameSchema,
  notes: z.string(),
  tags: z.array(z.string()),
  ...revisionContentShape,
  previewSizes: z.looseObject({ flat: flatPreviewSizeSchema, solid: solidPreviewSizeSchema }),
});
type StoredContent = z.infer<typeof storedContentSchema>;

const storedRevisionSchema = z.looseObject({ changed: timestampSchema, ...revisionContentShape });
type StoredRevision = z.infer<typeof storedRevisionSchema>;
type Revision = WorldDocument['revisions'][number];

const storedBodySchema = z.looseObject({
  id: z.string().min(1),
  created: timestampSchema,
  changed: timestampSchema,
  ...storedContentSchema.shape,
  revisions: z.array(storedRevisionSchema),
});
type StoredWorldBody = z.infer<typeof storedBodySchema>;

const WORLD_FORMAT: StoredFormat<StoredWorldBody> = {
  name: WORLD_FORMAT_HEADER.format,
  description: 'saved world',
  version: WORLD_FORMAT_HEADER.formatVersion,
  schema: storedBodySchema,
  errorCodes: { invalid: 'bad-world', wrongFormat: 'not-a-world' },
};

/** Omits `unknownKeys` if `stored` has only keys of `schema`. */
function collectUnknownKeys(stored: object, { shape }: z.ZodObject): Pick<WorldDocument, 'unknownKeys'> {
  if (Object.keys(stored).every((key) => Object.hasOwn(shape, key))) return {};
  return {
    unknownKeys: Object.fromEntries(Object.entries(stored).filter(([key]) => !Object.hasOwn(shape, key))),
  };
}

export function convertStoredContent(stored: StoredContent): WorldContent {
  const { name, notes, tags, message, source, vocabulary, glow, previewSizes } = stored;
  return { name, notes, tags, message, source, vocabulary, glow: fromStoredGlow(glow), previewSizes };
}

export function toStoredContent(content: WorldContent): StoredContent {
  const { name, notes, tags, message, source, vocabulary, glow, previewSizes } = content;
  return { name, notes, tags, message, source, vocabulary, glow: toStoredGlow(glow), previewSizes };
}

function convertStoredRevision(stored: StoredRevision): Revision {
  const { changed, message, source, vocabulary, glow } = stored;
  return {
    changed,
    message,
    source,
    vocabulary,
    glow: fromStoredGlow(glow),
    ...collectUnknownKeys(stored, storedRevisionSchema),
  };
}

function toStoredRevision(revision: Revision): StoredRevision {
  const { changed, message, source, vocabulary, glow, unknownKeys } = revision;
  return { changed, message, source, vocabulary, glow: toStoredGlow(glow), ...unknownKeys };
}

/** The result is the file's JSON value, with its keys in the file's order. */
export function toStoredWorld(world: WorldDocument): typeof WORLD_FORMAT_HEADER & StoredWorldBody {
  return {
    ...WORLD_FORMAT_HEADER,
    id: world.id,
    created: world.created,
    changed: world.changed,
    ...toStoredContent(world),
    revisions: world.revisions.map(toStoredRevision),
    ...world.unknownKeys,
  };
}

/** `value` is a file's JSON value. */
export function parseWorldValue(value: unknown): Result<WorldDocument> {
  const body = parseStoredValue(value, WORLD_FORMAT);
  if (!body.ok) return body;
  const stored = body.value;
  const world: WorldDocument = {
    id: stored.id,
    created: stored.created,
    changed: stored.changed,
    ...convertStoredContent(stored),
    revisions: stored.revisions.map(convertStoredRevision),
    ...collectUnknownKeys(stored, storedBodySchema),
  };
  return createSuccess(world);
}

export function serializeWorld(world: WorldDocument): string {
  return `${JSON.stringify(toStoredWorld(world), null, 2)}\n`;
}

export function parseWorldText(text: string): Result<WorldDocument> {
  const json = parseJson(text);
  if (!json.ok) {
    const markerOffset = text.search(/^<{7} /m);
    const cause = 'the file has merge conflict markers; resolve the conflict to open the world';
    return markerOffset < 0 ? json : createFailureAt('merge-conflict', text, markerOffset, cause);
  }
  if ((json.value as { format?: unknown } | null)?.format === 'ninety-replay')
    return createFailure(
      'not-a-world',
      'This is a replay log; expected a saved world. Open it with “ninety replay” or in the studio.',
    );
  return parseWorldValue(json.value);
}
