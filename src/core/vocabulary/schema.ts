// A module of its own, so that the bundles that only use a vocabulary do not include zod.
import * as z from 'zod';
import type { Vocabulary } from './vocabulary';

export const vocabularySchema: z.ZodType<Vocabulary, Vocabulary> = z
  .array(
    z.looseObject({
      name: z.string().min(1).max(100),
      colour: z.string().regex(/^#[0-9a-f]{6}$/i, 'expected a colour in the form #rrggbb'),
      opacity: z.number().min(0).max(1),
      liquid: z.boolean(),
      block: z.string().max(200),
    }),
  )
  .length(6, 'expected exactly 6 materials');
