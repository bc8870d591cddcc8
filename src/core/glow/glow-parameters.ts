// A glow's parameters in memory. Files use the schemas in stored-glow.ts, so these properties may be renamed.
import * as z from 'zod';

export const MAX_FOLD_COUNT = 64;
const MAX_PARAMETER_MAGNITUDE = 3e38;

/** docs/glow.md defines each parameter. */
export interface GlowParameters {
  readonly fold: [number, number, number];
  readonly offset: [number, number, number];
  readonly k: number;
  readonly folds: number;
  readonly zoom: number;
  readonly pan: [number, number];
  readonly tilt: number;
  readonly axis: [number, number, number];
  readonly swing: number;
  readonly drift: number;
  readonly hue: number;
  readonly hueDrift: number;
  readonly depthSaturation: number;
  readonly inversionSaturation: number;
  readonly exposure: number;
  readonly inverted: boolean;
}

/** Everything that determines an image, except its size. */
export interface GlowScene {
  readonly knobs: GlowParameters;
  /** In seconds. */
  readonly time: number;
}

/** A chosen glow holds all its parameters, not differences from the derived glow, so editing the message leaves it unchanged. */
export type Glow = { readonly kind: 'derived' } | ({ readonly kind: 'knobs' } & GlowScene);

const vec3Schema = z.tuple([z.number(), z.number(), z.number()]);

const knobsSchema: z.ZodType<GlowParameters> = z.looseObject({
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

/** Validates the in-memory form in API requests. */
export const glowSchema: z.ZodType<Glow> = z.discriminatedUnion('kind', [
  z.looseObject({ kind: z.literal('derived') }),
  z.looseObject({ kind: z.literal('knobs'), knobs: knobsSchema, time: z.number() }),
]);

/** Rounds to float32, as shaders and links do, and returns the shortest decimal with that float32 value. */
export function roundToFloat32(value: number): number {
  const float32 = Math.fround(Math.min(MAX_PARAMETER_MAGNITUDE, Math.max(-MAX_PARAMETER_MAGNITUDE, value)));
  for (let digits = 1; digits < 9; digits++) {
    const decimal = Number(float32.toPrecision(digits));
    if (Math.fround(decimal) === float32) return decimal;
  }
  return Number(float32.toPrecision(9));
}
