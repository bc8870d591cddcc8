// The score and weight tables of a cell update, shared by every engine.
import { AFFINITY_PAIRS, MATERIAL_COUNT, type Stage } from '#core/message/model';
import { type Grid, getLayerHeight } from './grid';

export const WEIGHT_CUTOFF = 3072;

/** The spec's EXP, with a zero after it for every k from the cutoff on. */
export const WEIGHTS = Int32Array.from({ length: WEIGHT_CUTOFF + 1 }, (_, k) =>
  k < WEIGHT_CUTOFF ? Math.round(65536 * Math.exp(-k / 256)) : 0,
);

/** In units of 1 ÷ 2550: k = ⌊(highest score − score) × inverse temperature ÷ 7650⌋. */
export function getInverseTemperature(level: number): number {
  return 765 + 19 * level;
}

/** Scores are in 768ths. */
export interface UpdateRule {
  /** The abundance and gravity terms of material m, at 6 × layer + m. */
  readonly layerScores: Int32Array<ArrayBuffer>;
  /** The bond term that a neighbour of material k adds to the score of m, at 6 × k + m. */
  readonly bonds: Int32Array<ArrayBuffer>;
}

/** The gravity term of a score, for a cell `up` layers above the floor of a field of `height` layers. */
export function computeGravityScore(gravity: number, up: number, height: number): number {
  return Math.floor((6 * gravity * (2 * up + 1 - height)) / height);
}

export function createUpdateRule({ abundance, gravity, affinity }: Stage, grid: Grid): UpdateRule {
  const { shape, height } = grid;
  const layerScores = new Int32Array(height * MATERIAL_COUNT);
  for (let layer = 0; layer < height; layer++) {
    const up = getLayerHeight(layer, grid);
    for (let m = 0; m < MATERIAL_COUNT; m++) {
      layerScores[MATERIAL_COUNT * layer + m] =
        12 * abundance[m] + computeGravityScore(gravity[m], up, height);
    }
  }

  const bondWeight = shape === 'flat' ? 12 : 8;
  const bonds = new Int32Array(MATERIAL_COUNT * MATERIAL_COUNT);
  for (let m = 0; m < MATERIAL_COUNT; m++) bonds[MATERIAL_COUNT * m + m] = bondWeight * 64;
  AFFINITY_PAIRS.forEach(([m, k], pair) => {
    bonds[MATERIAL_COUNT * m + k] = bonds[MATERIAL_COUNT * k + m] = bondWeight * affinity[pair];
  });
  return { layerScores, bonds };
}
