// A world and unsaved work as they are in memory. The API validates its requests with these schemas.
// The files have their own schemas, in stored-world.ts and stored-unsaved.ts, so these properties may be renamed.
import * as z from 'zod';
import { glowSchema } from '#core/glow/glow-parameters';
import { isBase64url } from '#core/message/text';
import { MAX_GRID_SIZE, MIN_GRID_SIZE } from '#core/receiver/grid';
import { vocabularySchema } from '#core/vocabulary/schema';

export const MAX_WORLD_NAME_LENGTH = 200;

export const worldNameSchema = z.string().min(1).max(MAX_WORLD_NAME_LENGTH);
export const timestampSchema = z.iso.datetime({ offset: true });
export const messageTextSchema = z.string().refine(isBase64url, 'expected base64url without padding');
export const flatPreviewSizeSchema = z.int().min(MIN_GRID_SIZE).max(MAX_GRID_SIZE.flat).multipleOf(2);
export const solidPreviewSizeSchema = z.int().min(MIN_GRID_SIZE).max(MAX_GRID_SIZE.solid).multipleOf(2);

const revisionContentShape = {
  /** Null for a world that has only a glow. */
  message: messageTextSchema.nullable(),
  source: z.string().nullable(),
  vocabulary: vocabularySchema,
  glow: glowSchema,
};

/** The part of a world that its author edits. */
export const worldContentSchema = z.object({
  name: worldNameSchema,
  notes: z.string(),
  tags: z.array(z.string()),
  ...revisionContentShape,
  previewSizes: z.looseObject({ flat: flatPreviewSizeSchema, solid: solidPreviewSizeSchema }),
});
export type WorldContent = z.infer<typeof worldContentSchema>;

/** The keys of the file that this release does not know. A save writes them back. Absent if there are none. */
const unknownKeysSchema = z.record(z.string(), z.unknown()).optional();

export const worldDocumentSchema = z.object({
  id: z.string().min(1),
  created: timestampSchema,
  changed: timestampSchema,
  ...worldContentSchema.shape,
  /** Oldest first. */
  revisions: z.array(
    z.object({ changed: timestampSchema, ...revisionContentShape, unknownKeys: unknownKeysSchema }),
  ),
  unknownKeys: unknownKeysSchema,
});
export type WorldDocument = z.infer<typeof worldDocumentSchema>;

export const fileOriginSchema = z.object({ file: z.string(), hash: z.string() });

const errorSchema = z.object({ code: z.string(), offset: z.number().nullable(), message: z.string() });

/** A window's state that is not in the library yet. `hex` and `draft` are described in document/source-sync.ts. */
export const unsavedStateSchema = z.object({
  content: worldContentSchema,
  hex: z.object({ text: z.string(), from: z.int(), tail: z.int(), error: errorSchema.nullable() }).nullable(),
  draft: z
    .object({
      lastValidText: z.string().nullable(),
      names: z.array(z.string()).readonly(),
      message: z.string().nullable(),
    })
    .nullable(),
  origin: fileOriginSchema.nullable(),
  base: worldDocumentSchema.nullable(),
});
export type UnsavedState = z.output<typeof unsavedStateSchema>;
