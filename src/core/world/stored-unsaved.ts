// The file format of a window's unsaved work, and its mapping to `UnsavedState`.
import * as z from 'zod';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { parseStoredText, type StoredFormat } from '#core/input/stored-format';
import type { UnsavedState } from './schema';
import {
  convertStoredContent,
  parseWorldValue,
  storedContentSchema,
  toStoredContent,
  toStoredWorld,
} from './stored-world';

const ERROR_CODE = 'bad-unsaved';

const storedErrorSchema = z.object({ code: z.string(), offset: z.number().nullable(), message: z.string() });

const storedUnsavedSchema = z.object({
  content: storedContentSchema,
  hex: z
    .object({ text: z.string(), from: z.int(), tail: z.int(), refusal: storedErrorSchema.nullable() })
    .nullable(),
  draft: z
    .object({
      good: z.string().nullable(),
      names: z.array(z.string()).readonly(),
      message: z.string().nullable(),
    })
    .nullable(),
  origin: z.object({ file: z.string(), hash: z.string() }).nullable(),
  /** A saved world, which has its own header and version. */
  base: z.looseObject({}).nullable(),
});
type StoredUnsaved = z.infer<typeof storedUnsavedSchema>;

const UNSAVED_FORMAT: StoredFormat<StoredUnsaved> = {
  name: null,
  description: 'file of unsaved work',
  version: 1,
  schema: storedUnsavedSchema,
  errorCodes: { invalid: ERROR_CODE, newerVersion: ERROR_CODE },
};

export function serializeUnsaved({ content, hex, draft, origin, base }: UnsavedState): string {
  const stored: StoredUnsaved = {
    content: toStoredContent(content),
    hex: hex && { text: hex.text, from: hex.from, tail: hex.tail, refusal: hex.error },
    draft: draft && { good: draft.lastValidText, names: draft.names, message: draft.message },
    origin: origin && { file: origin.file, hash: origin.hash },
    base: base && toStoredWorld(base),
  };
  return JSON.stringify({ formatVersion: UNSAVED_FORMAT.version, ...stored });
}

export function parseUnsaved(text: string): Result<UnsavedState> {
  const stored = parseStoredText(text, UNSAVED_FORMAT);
  if (!stored.ok) return stored;
  const { content, hex, draft, origin } = stored.value;
  const base = stored.value.base ? parseWorldValue(stored.value.base) : createSuccess(null);
  if (!base.ok) return createFailure(ERROR_CODE, `The value of "base" is invalid. ${base.error.message}`);
  const unsaved: UnsavedState = {
    content: convertStoredContent(content),
    hex: hex && { text: hex.text, from: hex.from, tail: hex.tail, error: hex.refusal },
    draft: draft && { lastValidText: draft.good, names: draft.names, message: draft.message },
    origin: origin && { file: origin.file, hash: origin.hash },
    base: base.value,
  };
  return createSuccess(unsaved);
}
