// Reads a glow from JSON: Ninety's knobs, the output of `ninety glow --json`, or the Tiny Worlds page's parameters.
import * as z from 'zod';
import { parseJson, validateValue } from '#core/input/json';
import type { Result } from '#core/input/result';
import type { GlowScene } from './glow-parameters';
import { fromStoredKnobs, storedKnobsSchema, type StoredKnobs } from './stored-glow';
import { readGlowLink, toGlowLink } from './link';

/** The page adds this at each of the 99 steps, which sums to the 0.99 background of an inverted image. */
const PAGE_BASE = 0.01;

const pageSchema = storedKnobsSchema
  .omit({ hueDrift: true, depthSaturation: true, inversionSaturation: true, exposure: true, inverted: true })
  .extend({
    hueVar: z.number(),
    satG: z.number(),
    satE: z.number(),
    glow: z.number(),
    invert: z.literal([0, 1, false, true]),
    base: z.number().optional(),
  })
  .refine(({ base = PAGE_BASE, invert }) => base === PAGE_BASE || (base === 0 && !invert), {
    path: ['base'],
    error: `expected ${PAGE_BASE}, because Ninety has no such parameter`,
  })
  .transform(({ hueVar, satG, satE, glow, invert, k, ...common }) => ({
    ...common,
    k: 2 * k,
    hueDrift: hueVar,
    depthSaturation: satG,
    inversionSaturation: satE,
    exposure: glow,
    inverted: Boolean(invert),
  }));

export function readGlowParameters(text: string): Result<GlowScene> {
  const json = parseJson(text);
  if (!json.ok) return json;
  const { knobs: nested, time = 0 } = Object(json.value) as Record<string, unknown>;
  const parameters = Object(nested ?? json.value) as object;
  const isFromPage = ['hueVar', 'satG', 'satE', 'invert'].some((key) => key in parameters);
  const schema = z.object({ knobs: isFromPage ? pageSchema : storedKnobsSchema, time: z.number() });
  const stored = validateValue<{ knobs: StoredKnobs; time: number }>(
    { knobs: parameters, time },
    schema,
    'bad-glow',
  );
  if (!stored.ok) return stored;
  // The round trip drops unknown keys and rounds to float32, so that the glow equals its link.
  return readGlowLink(toGlowLink({ knobs: fromStoredKnobs(stored.value.knobs), time: stored.value.time }));
}
