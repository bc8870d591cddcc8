// The recipe file, version 1. Changing a key or its position changes users' files: see docs/batches.md.
import * as z from 'zod';
import { FORMAT_NAMES } from '#core/export/formats';
import type { StoredFormat } from '#core/input/stored-format';
import { vocabularySchema } from '#core/vocabulary/schema';
import { DEFAULT_VOCABULARY } from '#core/vocabulary/vocabulary';

export const RECIPE_HEADER = { format: 'ninety-recipe', formatVersion: 1 } as const;

const storedWorldSchema = z.strictObject({
  name: z.string().min(1, { abort: true }),
  message: z.string().nullable(),
  vocabulary: vocabularySchema.default(DEFAULT_VOCABULARY),
  glow: z.string().optional(),
  origin: z
    .strictObject({ kind: z.enum(['id', 'path']), key: z.string(), alias: z.string().optional() })
    .optional(),
});
export type StoredRecipeWorld = z.infer<typeof storedWorldSchema>;

/** Strict, so that a mistyped key does not silently select a default. `planBatch` validates the ranges. */
export const storedRecipeSchema = z.strictObject({
  worlds: z.array(storedWorldSchema).default([]),
  tags: z.array(z.string()).default([]),
  flat: z.array(z.number()).default([]),
  solid: z.array(z.number()).default([]),
  glow: z.array(z.string()).default([]),
  reference: z.array(z.number()).default([]),
  seeds: z.number().default(1),
  formats: z.array(z.enum(FORMAT_NAMES)).default(['png']),
  tidy: z.boolean().default(false),
  enlarge: z.number().default(1),
  cellSize: z.number().default(1),
});
export type StoredRecipe = z.infer<typeof storedRecipeSchema>;

export const RECIPE_FORMAT: StoredFormat<StoredRecipe> = {
  name: RECIPE_HEADER.format,
  description: 'recipe',
  version: RECIPE_HEADER.formatVersion,
  schema: storedRecipeSchema,
  errorCodes: { invalid: 'bad-recipe', wrongFormat: 'not-a-recipe' },
};
