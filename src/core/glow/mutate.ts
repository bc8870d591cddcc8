// Generates random variants of a glow, sets each one's exposure, and ranks them by score.
import { splitProgress, type TaskOptions } from '#core/util/task';
import type { GlowParameters, GlowScene } from './glow-parameters';
import { computeAutoExposure, toExposedPixels } from './radiance';
import type { GlowRenderer } from './renderer';
import {
  type SignedSampler,
  perturbGlowParameters,
  BASE_PARAMETER_COUNT,
  getBaseParameters,
} from './base-parameters';
import { type GlowScore, scoreGlow, GLOW_THUMBNAIL_SIZE } from './score';

export const MUTATION_RANGES = ['near', 'anywhere'] as const;
export type MutationRange = (typeof MUTATION_RANGES)[number];

const CANDIDATE_COUNT = 12;

export interface GlowCandidate {
  readonly knobs: GlowParameters;
  /** The thumbnail, as RGBA. */
  readonly pixels: Uint8ClampedArray<ArrayBuffer>;
  readonly score: GlowScore;
}

/** The step sizes of the first and the last candidate. */
const STEP_SIZE_RANGES: Record<MutationRange, [number, number]> = { near: [2, 5], anywhere: [1.5, 8] };
/** Some glows degrade under any large step. If the first `startIndex` candidates all score low, the rest use a small step. */
const FALLBACK = { startIndex: 8, minScore: 0.6, stepSize: 0.4 };

function getStepSize(range: MutationRange, previousCandidates: readonly GlowCandidate[]): number {
  const [min, max] = STEP_SIZE_RANGES[range];
  const initialCandidates = previousCandidates.slice(0, FALLBACK.startIndex);
  const allFailed =
    initialCandidates.length === FALLBACK.startIndex &&
    initialCandidates.every(({ score }) => score.total < FALLBACK.minScore);
  return allFailed
    ? FALLBACK.stepSize
    : min * (max / min) ** (previousCandidates.length / (CANDIDATE_COUNT - 1));
}

export interface GlowMutationOptions extends TaskOptions {
  readonly renderer: GlowRenderer;
  /** Returns a uniform random number in [0, 1). */
  readonly random: () => number;
}

/** Returns the candidates in descending order of score. */
export async function mutateGlow(
  { knobs: currentKnobs, time }: GlowScene,
  range: MutationRange,
  { renderer: painter, random: chance, ...options }: GlowMutationOptions,
): Promise<GlowCandidate[]> {
  const candidates: GlowCandidate[] = [];
  const sampler: SignedSampler = () => 2 * chance() - 1;
  for (let index = 0; index < CANDIDATE_COUNT; index++) {
    const baseKnobs =
      range === 'near'
        ? currentKnobs
        : getBaseParameters(Math.floor(BASE_PARAMETER_COUNT * chance()), sampler);
    const perturbed = perturbGlowParameters(baseKnobs, sampler, getStepSize(range, candidates));
    const image = {
      knobs: perturbed,
      time,
      width: GLOW_THUMBNAIL_SIZE,
      height: GLOW_THUMBNAIL_SIZE,
      rays: 1,
    };
    const radiance = await painter.render(image, splitProgress(options, index, CANDIDATE_COUNT));
    const knobs = { ...perturbed, exposure: computeAutoExposure(radiance, perturbed.inverted) };
    const pixels = toExposedPixels(radiance, knobs);
    candidates.push({ knobs, pixels, score: scoreGlow(pixels) });
  }
  return candidates.sort((a, b) => b.score.total - a.score.total);
}
