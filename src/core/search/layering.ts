// A linear model of layering. Gravity sorts materials into layers, whose boundaries are where the lines
// abundance + gravity × height intersect. That makes the composition nearly linear in the bytes, whereas its
// response to abundance alone is close to a step function.
import { MATERIAL_COUNT, type Stage } from '#core/message/model';
import { computeMean } from '#core/util/statistics';
import { clampToSignedByte } from './edits';

/** A material with a smaller target gets no layer, because noise supplies that much. */
const MIN_LAYER_PERCENTAGE = 0.6;
const MAX_GRAVITY_SPAN = 250;
/** Materials of equal gravity still respond to abundance, about as if their gravities differed by this. */
const MIN_EFFECTIVE_GAP = 5;
/** A material without a layer stays this far below the upper envelope of the lines. */
const SUPPRESSION_MARGIN = 24;

/** The materials that get a layer, top first, ordered by the stage's gravity. */
export function selectLayerMaterials({ gravity }: Stage, percentages: readonly number[]): number[] {
  const materials = Array.from({ length: MATERIAL_COUNT }, (_, material) => material);
  const threshold = Math.min(MIN_LAYER_PERCENTAGE, Math.max(...percentages));
  return materials.filter((m) => percentages[m] >= threshold).sort((a, b) => gravity[b] - gravity[a]);
}

/** The change in each layer's abundance that grows the layers by `growth` percentage points. The changes have mean 0. */
export function computeAbundanceDeltas(
  gravity: readonly number[],
  layers: readonly number[],
  growth: readonly number[],
): number[] {
  const deltas = [0];
  let boundaryShift = 0;
  for (let i = 1; i < layers.length; i++) {
    boundaryShift += growth[i - 1] / 100;
    deltas.push(
      deltas[i - 1] -
        boundaryShift * Math.max(MIN_EFFECTIVE_GAP, gravity[layers[i - 1]] - gravity[layers[i]]),
    );
  }
  return shiftToMean(deltas, 0);
}

function shiftToMean(values: readonly number[], mean: number): number[] {
  const shift = mean - computeMean(values);
  return values.map((value) => value + shift);
}

/** Adding a constant to all of a stage's values has no effect on the build, so it can bring them into a byte's range. */
function shiftIntoByteRange(values: readonly number[]): number[] {
  const shift = Math.max(0, -128 - Math.min(...values)) - Math.max(0, Math.max(...values) - 127);
  return values.map((value) => clampToSignedByte(value + shift));
}

/** An initial estimate of abundance and gravity for `percentages`. Adjacent layers' gravities differ by at least `minGap`. */
export function estimateLayeredValues(
  stage: Stage,
  percentages: readonly number[],
  minGap: number,
): Pick<Stage, 'abundance' | 'gravity'> {
  const layers = selectLayerMaterials(stage, percentages);
  const total = layers.reduce((sum, m) => sum + percentages[m], 0);
  const gaps = layers.slice(1).map((m, i) => Math.max(minGap, stage.gravity[layers[i]] - stage.gravity[m]));
  const gapScale = Math.min(1, MAX_GRAVITY_SPAN / gaps.reduce((sum, layerGap) => sum + layerGap, 0));

  const slopes = [0];
  const offsets = [0];
  let height = 0.5;
  gaps.forEach((layerGap, i) => {
    height -= percentages[layers[i]] / total;
    slopes.push(slopes[i] - layerGap * gapScale);
    offsets.push(offsets[i] + layerGap * gapScale * height);
  });
  const alignWithOriginal = (values: number[], originals: readonly number[]): number[] =>
    shiftIntoByteRange(shiftToMean(values, computeMean(layers.map((m) => originals[m]))));
  const gravity = alignWithOriginal(slopes, stage.gravity);
  const abundance = alignWithOriginal(offsets, stage.abundance);

  // A line is closest to the envelope at an intersection or an end. Sampling tenths of the height is accurate enough.
  const heights = Array.from({ length: 11 }, (_, tenth) => tenth / 10 - 0.5);
  const getEnvelope = (h: number): number => Math.max(...abundance.map((value, i) => value + gravity[i] * h));
  const getSuppressedAbundance = (m: number): number =>
    clampToSignedByte(
      Math.min(
        stage.abundance[m],
        ...heights.map((h) => getEnvelope(h) - stage.gravity[m] * h - SUPPRESSION_MARGIN),
      ),
    );
  return {
    gravity: stage.gravity.map((value, m) => gravity[layers.indexOf(m)] ?? value),
    abundance: stage.abundance.map((_, m) => abundance[layers.indexOf(m)] ?? getSuppressedAbundance(m)),
  };
}
