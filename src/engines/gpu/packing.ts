// Packs data for the engine's shaders: the planes of shaders/field.wgsl and the `UpdateRule` of shaders/sweep.wgsl.
import { MATERIAL_COUNT } from '#core/message/model';
import type { Field } from '#core/receiver/field';
import type { Grid } from '#core/receiver/grid';
import { type UpdateRule, WEIGHTS } from '#core/receiver/rule';

const CELLS_PER_WORD = 8;
/** A word of each parity covers this many consecutive cells of a row. */
const SPAN = 2 * CELLS_PER_WORD;
const CLAMPED = 8;
const CLAMP_BITS = 0x88888888;

/** The offsets of the rule's members, in words. */
const PAIR_BONDS_OFFSET = 3076;
const LAYER_SCORES_OFFSET = PAIR_BONDS_OFFSET + 4 * 64;
/** Makes every term positive, and is small enough that the sum of four terms fits in 16 bits. */
const SCORE_BIAS = 4096;

export function countWordsPerRow({ width }: Grid): number {
  return Math.ceil(width / SPAN);
}

/** The number of words in the plane of one parity. */
export function countPlaneWords(grid: Grid): number {
  return countWordsPerRow(grid) * grid.depth * grid.height;
}

function packWord(
  { cells, clamps, width, depth }: Field,
  row: number,
  firstX: number,
  parity: number,
): number {
  let x = firstX + ((parity + Math.floor(row / depth) + (row % depth)) & 1);
  let word = 0;
  for (let shift = 0; shift < 32; shift += 4, x += 2) {
    const index = row * width + x;
    word |= (x < width ? cells[index] | (clamps[index] === 0 ? 0 : CLAMPED) : CLAMPED) << shift;
  }
  return word;
}

export function packPlane(field: Field, parity: number): Int32Array<ArrayBuffer> {
  const wordsPerRow = countWordsPerRow(field);
  return new Int32Array(countPlaneWords(field)).map((_, index) =>
    packWord(field, Math.floor(index / wordsPerRow), SPAN * (index % wordsPerRow), parity),
  );
}

/**
 * The patches of shaders/stamp.wgsl for the words whose clamped cells differ from `uploaded`, which is indexed by
 * a patch's address and is brought up to date.
 */
export function listClampPatches(field: Field, uploaded: Int32Array): Int32Array<ArrayBuffer> {
  const { width, depth, height } = field;
  // Widths are even, so pairs never straddle rows. Reading pairs halves the scan.
  const clampPairs = new Int32Array(field.clamps.buffer);
  const patches: number[] = [];
  for (let row = 0, address = 0; row < depth * height; row++) {
    for (let x = 0; x < width; x += SPAN, address += 2) {
      let pair = (row * width + x) >> 1;
      const endPair = (row * width + Math.min(width, x + SPAN)) >> 1;
      while (pair < endPair && clampPairs[pair] === 0) pair++;
      if (pair === endPair) continue;
      for (let parity = 0; parity < 2; parity++) {
        const word = packWord(field, row, x, parity);
        const clampedCells = word & Math.imul((word & CLAMP_BITS) >>> 3, 15);
        if (clampedCells === uploaded[address + parity]) continue;
        uploaded[address + parity] = clampedCells;
        patches.push(address + parity, clampedCells);
      }
    }
  }
  return Int32Array.from(patches);
}

export function packRule({ bonds, layerScores }: UpdateRule): Uint32Array<ArrayBuffer> {
  const layerCount = layerScores.length / MATERIAL_COUNT;
  const words = new Uint32Array(LAYER_SCORES_OFFSET + 4 * layerCount);
  const packScores = (offset: number, getScore: (material: number) => number): void => {
    for (let m = 0; m < 3; m++)
      words[offset + m] = (getScore(m) + SCORE_BIAS) | ((getScore(m + 3) + SCORE_BIAS) << 16);
  };
  const getBond = (neighbour: number, m: number): number =>
    neighbour < MATERIAL_COUNT ? bonds[MATERIAL_COUNT * neighbour + m] : 0;

  words.set(WEIGHTS);
  for (let pair = 0; pair < 64; pair++) {
    packScores(PAIR_BONDS_OFFSET + 4 * pair, (m) => getBond(pair & 7, m) + getBond(pair >> 3, m));
  }
  for (let layer = 0; layer < layerCount; layer++) {
    packScores(LAYER_SCORES_OFFSET + 4 * layer, (m) => layerScores[MATERIAL_COUNT * layer + m]);
  }
  return words;
}
