// The stored JSON form of a glow, and its conversion to and from the in-memory types.
import * as z from 'zod';
import { type Glow, type GlowParameters, MAX_FOLD_COUNT } from './glow-parameters';

const vec3Schema = z.tuple([z.number(), z.number(), z.number()]);

/** A stored format: saved worlds, presets.json and `ninety glow --json` use these keys. Unknown keys are preserved. */
export const storedKnobsSchema = z.looseObject({
  fold: vec3Schema,
  offset: vec3Schema,
  k: z.number(),
  folds: z.int().min(1).max(MAX_FOLD_COUNT),
  zoom: z.number(),
  pan: z.tuple([z.number(), z.number()]),
  tilt: z.number(),
  axis: vec3Schema,
  swing: z.number(),
  drift: z.number(),
  hue: z.number(),
  hueDrift: z.number(),
  depthSaturation: z.number(),
  inversionSaturation: z.number(),
  exposure: z.number(),
  inverted: z.boolean(),
});

export const storedGlowSchema = z.discriminatedUnion('kind', [
  z.looseObject({ kind: z.literal('derived') }),
  z.looseObject({ kind: z.literal('knobs'), knobs: storedKnobsSchema, time: z.number() }),
]);

export type StoredKnobs = z.infer<typeof storedKnobsSchema>;
export type StoredGlow = z.infer<typeof storedGlowSchema>;

export function toStoredKnobs({
  fold,
  offset,
  k,
  folds,
  zoom,
  pan,
  tilt,
  axis,
  swing,
  drift,
  hue,
  hueDrift,
  depthSaturation,
  inversionSaturation,
  exposure,
  inverted,
  ...unknownKeys
}: GlowParameters): StoredKnobs {
  return {
    fold,
    offset,
    k,
    folds,
    zoom,
    pan,
    tilt,
    axis,
    swing,
    drift,
    hue,
    hueDrift,
    depthSaturation,
    inversionSaturation,
    exposure,
    inverted,
    ...unknownKeys,
  };
}

export function fromStoredKnobs({
  fold,
  offset,
  k,
  folds,
  zoom,
  pan,
  tilt,
  axis,
  swing,
  drift,
  hue,
  hueDrift,
  depthSaturation,
  inversionSaturation,
  exposure,
  inverted,
  ...unknownKeys
}: StoredKnobs): GlowParameters {
  return {
    fold,
    offset,
    k,
    folds,
    zoom,
    pan,
    tilt,
    axis,
    swing,
    drift,
    hue,
    hueDrift,
    depthSaturation,
    inversionSaturation,
    exposure,
    inverted,
    ...unknownKeys,
  };
}

export function toStoredGlow(glow: Glow): StoredGlow {
  if (glow.kind === 'derived') return { ...glow };
  const { kind, knobs, time, ...unknownKeys } = glow;
  return { kind, knobs: toStoredKnobs(knobs), time, ...unknownKeys };
}

export function fromStoredGlow(stored: StoredGlow): Glow {
  if (stored.kind === 'derived') return stored;
  const { kind, knobs, time, ...unknownKeys } = stored;
  return { kind, knobs: fromStoredKnobs(knobs), time, ...unknownKeys };
}
