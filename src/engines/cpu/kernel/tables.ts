// A table is valid for one layer at one level. Its row for a multiset of neighbours is one vector of 16-bit lanes: the
// five draw thresholds between materials, in descending order, then three lanes of −32768.
import { layerCount } from './job';
import { BOND_SUMS, BONDS, LAYER_SCORES, LAYER_TABLE_IDS, MATERIAL_COUNT, WEIGHTS } from './memory';
import { countPaddedRanks } from './ranks';

export const WEIGHT_CUTOFF = 3072;

export function getTableBytes(): i32 {
  return 16 * countPaddedRanks();
}

export function getLayerScoreAddress(layer: i32, material: i32): usize {
  return LAYER_SCORES + 4 * (MATERIAL_COUNT * layer + material);
}

/** Adjacent layers with equal scores have the same id, and share a table. */
export function getTableId(layer: i32): i32 {
  return load<i32>(LAYER_TABLE_IDS + 4 * layer);
}

export function prepareLayers(): void {
  // The first and last layers read the zero padding as empty cells, so subtract that bond.
  for (let m = 0; m < MATERIAL_COUNT; m++) {
    const bond = load<i32>(BONDS + 4 * m);
    store<i32>(getLayerScoreAddress(0, m), load<i32>(getLayerScoreAddress(0, m)) - bond);
    store<i32>(
      getLayerScoreAddress(layerCount - 1, m),
      load<i32>(getLayerScoreAddress(layerCount - 1, m)) - bond,
    );
  }
  for (let layer = 0, tableId = 0; layer < layerCount; layer++) {
    if (
      layer > 0 &&
      memory.compare(
        getLayerScoreAddress(layer, 0),
        getLayerScoreAddress(layer - 1, 0),
        4 * MATERIAL_COUNT,
      ) != 0
    )
      tableId++;
    store<i32>(LAYER_TABLE_IDS + 4 * layer, tableId);
  }
}

/** ⌊gap × coldness ÷ 7650⌋ is ⌊gap × slope ÷ 2²⁷⌋ for every gap that scores can have. The product is split to fit. */
function computeWeightOffsets(gap: v128, slopeHigh: v128, slopeLow: v128, cutoff: v128): v128 {
  const k = i32x4.shr_u(i32x4.add(i32x4.mul(gap, slopeHigh), i32x4.shr_u(i32x4.mul(gap, slopeLow), 14)), 13);
  return i32x4.shl(i32x4.min_u(k, cutoff), 2);
}

function gatherWeights(offsets: usize): v128 {
  let weights = v128.load32_zero(load<u32>(offsets), WEIGHTS);
  weights = v128.load32_lane(load<u32>(offsets, 4), weights, 1, WEIGHTS);
  weights = v128.load32_lane(load<u32>(offsets, 8), weights, 2, WEIGHTS);
  return v128.load32_lane(load<u32>(offsets, 12), weights, 3, WEIGHTS);
}

/**
 * ⌊65536 × cumulative ÷ total⌋ − 32768. The division may round up to a whole number, but by less than a
 * 256th, and no 24-bit draw fits in between. Adding 1.5 × 2²³ puts an integer in a float's low bits.
 */
function computeThresholds(cumulative: v128, scaledTotal: v128, magic: v128, magicBias: v128): v128 {
  const steps = f32x4.floor(f32x4.div(f32x4.convert_i32x4_s(cumulative), scaledTotal));
  return i32x4.sub(f32x4.add(steps, magic), magicBias);
}

export function computeSlope(inverseTemperature: i32): i32 {
  return <i32>((((<i64>inverseTemperature) << 27) + 7649) / 7650);
}

/** `temporary` needs 24 bytes per rank. */
export function fillTable(table: usize, layer: i32, slope: i32, temporary: usize): void {
  const slopeHigh = i32x4.splat(slope >> 14);
  const slopeLow = i32x4.splat(slope & 0x3fff);
  const cutoff = i32x4.splat(WEIGHT_CUTOFF);
  const layerScores = getLayerScoreAddress(layer, 0);
  const byteCount: usize = countPaddedRanks() * MATERIAL_COUNT * 4;
  for (let offset: usize = 0; offset < byteCount; offset += 16 * MATERIAL_COUNT) {
    const s0 = i32x4.add(v128.load(offset, BOND_SUMS), v128.load32_splat(layerScores));
    const s1 = i32x4.add(v128.load(offset, BOND_SUMS + 16), v128.load32_splat(layerScores, 4));
    const s2 = i32x4.add(v128.load(offset, BOND_SUMS + 32), v128.load32_splat(layerScores, 8));
    const s3 = i32x4.add(v128.load(offset, BOND_SUMS + 48), v128.load32_splat(layerScores, 12));
    const s4 = i32x4.add(v128.load(offset, BOND_SUMS + 64), v128.load32_splat(layerScores, 16));
    const s5 = i32x4.add(v128.load(offset, BOND_SUMS + 80), v128.load32_splat(layerScores, 20));
    const maxScore = i32x4.max_s(i32x4.max_s(i32x4.max_s(s0, s1), i32x4.max_s(s2, s3)), i32x4.max_s(s4, s5));
    v128.store(
      temporary + offset,
      inline.always(computeWeightOffsets(i32x4.sub(maxScore, s0), slopeHigh, slopeLow, cutoff)),
    );
    v128.store(
      temporary + offset,
      inline.always(computeWeightOffsets(i32x4.sub(maxScore, s1), slopeHigh, slopeLow, cutoff)),
      16,
    );
    v128.store(
      temporary + offset,
      inline.always(computeWeightOffsets(i32x4.sub(maxScore, s2), slopeHigh, slopeLow, cutoff)),
      32,
    );
    v128.store(
      temporary + offset,
      inline.always(computeWeightOffsets(i32x4.sub(maxScore, s3), slopeHigh, slopeLow, cutoff)),
      48,
    );
    v128.store(
      temporary + offset,
      inline.always(computeWeightOffsets(i32x4.sub(maxScore, s4), slopeHigh, slopeLow, cutoff)),
      64,
    );
    v128.store(
      temporary + offset,
      inline.always(computeWeightOffsets(i32x4.sub(maxScore, s5), slopeHigh, slopeLow, cutoff)),
      80,
    );
  }

  const scale = f32x4.splat(1.0 / 65536);
  const magic = f32x4.splat(12582912);
  const magicBias = i32x4.add(magic, i32x4.splat(32768));
  const padding = i16x8.splat(-32768);
  for (
    let offsets = temporary;
    offsets < temporary + byteCount;
    offsets += 16 * MATERIAL_COUNT, table += 64
  ) {
    const c0 = inline.always(gatherWeights(offsets));
    const c1 = i32x4.add(c0, inline.always(gatherWeights(offsets + 16)));
    const c2 = i32x4.add(c1, inline.always(gatherWeights(offsets + 32)));
    const c3 = i32x4.add(c2, inline.always(gatherWeights(offsets + 48)));
    const c4 = i32x4.add(c3, inline.always(gatherWeights(offsets + 64)));
    const total = f32x4.mul(
      f32x4.convert_i32x4_s(i32x4.add(c4, inline.always(gatherWeights(offsets + 80)))),
      scale,
    );
    const t0 = computeThresholds(c0, total, magic, magicBias);
    inline.always(
      storeRows(
        table,
        i16x8.narrow_i32x4_s(
          computeThresholds(c4, total, magic, magicBias),
          computeThresholds(c2, total, magic, magicBias),
        ),
        i16x8.narrow_i32x4_s(
          computeThresholds(c3, total, magic, magicBias),
          computeThresholds(c1, total, magic, magicBias),
        ),
        i16x8.shuffle(i16x8.narrow_i32x4_s(t0, t0), padding, 0, 8, 1, 9, 2, 10, 3, 11),
        padding,
      ),
    );
  }
}

/**
 * Transposes the thresholds of four ranks, given as (t4, t2), (t3, t1) and t0 interleaved with padding, into four rows.
 */
function storeRows(table: usize, t42: v128, t31: v128, t0: v128, padding: v128): void {
  const t43 = i16x8.shuffle(t42, t31, 0, 8, 1, 9, 2, 10, 3, 11);
  const t21 = i16x8.shuffle(t42, t31, 4, 12, 5, 13, 6, 14, 7, 15);
  const heads01 = i32x4.shuffle(t43, t21, 0, 4, 1, 5);
  const heads23 = i32x4.shuffle(t43, t21, 2, 6, 3, 7);
  const tails01 = i32x4.shuffle(t0, padding, 0, 4, 1, 5);
  const tails23 = i32x4.shuffle(t0, padding, 2, 6, 3, 7);
  v128.store(table, i64x2.shuffle(heads01, tails01, 0, 2));
  v128.store(table, i64x2.shuffle(heads01, tails01, 1, 3), 16);
  v128.store(table, i64x2.shuffle(heads23, tails23, 0, 2), 32);
  v128.store(table, i64x2.shuffle(heads23, tails23, 1, 3), 48);
}
