// The request validation middleware that all routes share.
import { zValidator } from '@hono/zod-validator';
import type * as z from 'zod';
import { createFailure } from '#core/input/result';

/** Reports an invalid body as a Result, like every other response of the API. */
export function validateJsonBody<Schema extends z.ZodType>(schema: Schema) {
  return zValidator('json', schema, (parsed, context) => {
    if (parsed.success) return undefined;
    const [{ path, message }] = parsed.error.issues;
    return context.json(createFailure('bad-request', `At ${path.join('.')}: ${message}.`), 400);
  });
}
