// The named glows. They are a separate module so that only their users bundle presets.json.
import type { GlowParameters } from './glow-parameters';
import { fromStoredKnobs, storedKnobsSchema } from './stored-glow';
import presets from './presets.json';

export const GLOW_PRESETS = Object.fromEntries(
  Object.entries(presets).map(([name, stored]) => [name, fromStoredKnobs(storedKnobsSchema.parse(stored))]),
) as Record<keyof typeof presets, GlowParameters>;

export function findGlowPreset(name: string): GlowParameters | undefined {
  return Object.entries(GLOW_PRESETS).find(([presetName]) => presetName === name.toLowerCase())?.[1];
}
