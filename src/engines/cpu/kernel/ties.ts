// Computes one cell's outcome with the full 24-bit draw, for when its high 16 bits equal a threshold.
import { computeFullDraw } from './draws';
import { getFirstX, rowsPerLayer, seed, stride, width } from './job';
import { MATERIAL_COUNT, WEIGHTS } from './memory';
import { getBondSumAddress } from './ranks';
import { getLayerScoreAddress, WEIGHT_CUTOFF } from './tables';

function getScore(layer: i32, rank: i32, material: i32): i32 {
  return load<i32>(getLayerScoreAddress(layer, material)) + load<i32>(getBondSumAddress(rank, material));
}

function getWeight(gap: i32, inverseTemperature: i32): u32 {
  return load<u32>(WEIGHTS + 4 * min<u32>(<u32>(gap * inverseTemperature) / 7650, WEIGHT_CUTOFF));
}

/** `offset` is the cell's byte offset from the first row of its layer. */
export function computeExactOutcome(
  layer: i32,
  offset: i32,
  stream: u32,
  rank: i32,
  inverseTemperature: i32,
): i32 {
  const row = offset / stride;
  const x = 2 * (offset % stride) + getFirstX(stream & 1, layer, row);
  const draw = computeFullDraw(seed, (layer * rowsPerLayer + row) * width + x, stream);
  let maxScore = i32.MIN_VALUE;
  for (let m = 0; m < MATERIAL_COUNT; m++) maxScore = max(maxScore, getScore(layer, rank, m));
  let total: u32 = 0;
  for (let m = 0; m < MATERIAL_COUNT; m++)
    total += getWeight(maxScore - getScore(layer, rank, m), inverseTemperature);
  const target = <u32>((<u64>draw * total) >> 24);
  let outcome = -1;
  for (let cumulative: u32 = 0; cumulative <= target;) {
    cumulative += getWeight(maxScore - getScore(layer, rank, ++outcome), inverseTemperature);
  }
  return outcome;
}
