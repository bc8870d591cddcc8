// Derives a message's glow. The seed selects base parameters, and the stages' values perturb and tint them, so a
// small edit causes a small change. The result is identical on every machine.
import { sha256 } from '@noble/hashes/sha2.js';
import type { Message, Stage } from '#core/message/model';
import type { GlowParameters } from './glow-parameters';
import {
  type SignedSampler,
  perturbGlowParameters,
  BASE_PARAMETER_COUNT,
  getBaseParameters,
} from './base-parameters';
import { withAutomaticExposure } from './reference';

const SEED_STEP_SIZE = 0.7;
const STAGE_STEP_SIZE = 0.6;

/** Softsign: from −1 to 1, and steepest around the small values that landscapes use. */
function normalizeStrength(value: number): number {
  return value / (24 + Math.abs(value));
}

/** In the order in which `perturbGlowParameters` samples: hue, space, camera, hue drift. */
function computeStageOffsets({ abundance, gravity, affinity, grain, budget }: Stage): number[] {
  const getContrasts = (values: readonly number[]): number[] =>
    [0, 1, 2].map(
      (material) => (normalizeStrength(values[material]) - normalizeStrength(values[material + 3])) / 2,
    );
  const getTint = (values: readonly number[]): number =>
    values.reduce((sum, value, material) => sum + normalizeStrength(value) * (material - 2.5), 0) / 3;
  return [
    2 * getTint(abundance),
    ...getContrasts(affinity),
    ...getContrasts(abundance),
    normalizeStrength(budget ?? 0),
    1 - grain / 128,
    ...getContrasts(gravity),
    getTint(gravity) / 3,
    getTint(affinity) / 3,
    getTint(gravity),
  ];
}

function createSequenceSampler(offsets: number[]): SignedSampler {
  return () => offsets.shift() ?? 0;
}

export function deriveGlowParameters({ seed, stages }: Message): GlowParameters {
  const [high, low, ...hashBytes] = sha256(Uint8Array.of(seed >>> 24, seed >>> 16, seed >>> 8, seed));
  const seedSampler = createSequenceSampler(hashBytes.map((byte) => byte / 127.5 - 1));
  const seededKnobs = perturbGlowParameters(
    getBaseParameters((256 * high + low) % BASE_PARAMETER_COUNT, seedSampler),
    seedSampler,
    SEED_STEP_SIZE,
  );
  const sums = stages
    .map(computeStageOffsets)
    .reduce((sum, offsets) => sum.map((total, index) => total + offsets[index]));
  return withAutomaticExposure(
    perturbGlowParameters(
      seededKnobs,
      createSequenceSampler(sums.map((sum) => sum / stages.length)),
      STAGE_STEP_SIZE,
    ),
  );
}
