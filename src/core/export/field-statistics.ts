// Predicts a field's statistics without building it. Only the last stage counts, as each stage melts the previous one.
import { EMPTY, MATERIAL_COUNT, type Message, type Stage } from '#core/message/model';
import { type Grid, toGrid } from '#core/receiver/grid';
import { getInverseTemperature, createUpdateRule } from '#core/receiver/rule';

export interface FieldStatistics {
  /** The fraction of cells that are not empty. */
  readonly matterFraction: number;
  /** The probability that two adjacent cells differ through noise, excluding region boundaries. */
  readonly noiseEdgeFraction: number;
  /** The part of `noiseEdgeFraction` in which one cell is air or water, so that a mesh has a face there. */
  readonly exposedEdgeFraction: number;
  /** Gini-Simpson index: 0 if one material dominates each layer, near 1 if several form patches. */
  readonly materialDiversity: number;
}

const LAYER_COUNT = 12;
const ITERATION_COUNT = 40;
const CELLS_PER_PATCH = 20;
const WATER = 1;
const MATERIALS = Array.from({ length: MATERIAL_COUNT }, (_, material) => material);

/** A batch estimates the same stage for every size, seed and format. */
const cache = { flat: new WeakMap<Stage, FieldStatistics>(), solid: new WeakMap<Stage, FieldStatistics>() };

export function estimateFieldStatistics({ stages }: Message, { shape }: Grid): FieldStatistics {
  const stage = stages[stages.length - 1];
  return cache[shape].getOrInsertComputed(stage, () =>
    solveBetheApproximation(stage, toGrid({ shape, size: LAYER_COUNT })),
  );
}

/** Treats a cell's neighbours as independent of one another, and solves each layer separately. */
function solveBetheApproximation(stage: Stage, grid: Grid): FieldStatistics {
  const { layerScores, bonds } = createUpdateRule(stage, grid);
  const toWeight = (score: number): number =>
    Math.exp((score * getInverseTemperature(stage.grain)) / (7650 * 256));
  const bondWeights = Array.from(bonds, toWeight);
  const otherNeighbourCount = grid.shape === 'flat' ? 3 : 5;
  let matterFraction = 0;
  let noiseEdgeFraction = 0;
  let exposedEdgeFraction = 0;
  let materialDiversity = 0;
  for (let layer = 0; layer < LAYER_COUNT; layer++) {
    const layerWeights = MATERIALS.map((m) => toWeight(layerScores[MATERIAL_COUNT * layer + m]));
    const maxWeight = Math.max(...layerWeights);
    const patchProbabilities = normalizeWeights(
      layerWeights.map((weight) => (weight / maxWeight) ** CELLS_PER_PATCH),
    );
    matterFraction += (1 - patchProbabilities[EMPTY]) / LAYER_COUNT;
    materialDiversity +=
      patchProbabilities.reduce((remainder, probability) => remainder - probability * probability, 1) /
      LAYER_COUNT;
    // Starting from the ordered state converges to it wherever it is stable.
    let probabilities = layerWeights.map((_, m) => Number(m === layerWeights.indexOf(maxWeight)));
    for (let iteration = 0; iteration < ITERATION_COUNT; iteration++) {
      const getNeighbourFactor = (m: number): number =>
        probabilities.reduce(
          (sum, probability, k) => sum + probability * bondWeights[MATERIAL_COUNT * k + m],
          0,
        );
      probabilities = normalizeWeights(
        layerWeights.map((weight, m) => weight * getNeighbourFactor(m) ** otherNeighbourCount),
      );
    }
    const pairProbabilities = normalizeWeights(
      bondWeights.map(
        (bondWeight, pairIndex) =>
          bondWeight *
          probabilities[pairIndex % MATERIAL_COUNT] *
          probabilities[Math.floor(pairIndex / MATERIAL_COUNT)],
      ),
    );
    for (const [pairIndex, probability] of pairProbabilities.entries()) {
      const m = pairIndex % MATERIAL_COUNT;
      const k = Math.floor(pairIndex / MATERIAL_COUNT);
      if (m !== k) noiseEdgeFraction += probability / LAYER_COUNT;
      if (m !== k && Math.min(m, k) <= WATER) exposedEdgeFraction += probability / LAYER_COUNT;
    }
  }
  return { matterFraction, noiseEdgeFraction, exposedEdgeFraction, materialDiversity };
}

function normalizeWeights(weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}
