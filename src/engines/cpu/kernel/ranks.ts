// An update depends only on the multiset of a cell's neighbours: 126 of them flat and 462 solid. Sorted
// into a0 ≤ a1 ≤ …, a multiset has the rank Σ C(ai + i, i + 1), and that picks its row of the table.
import { halfWidth, isSolid, layerBytes, stride } from './job';
import { BLOCK_CELLS, BOND_SUMS, BONDS, LOOKUPS, MATERIAL_COUNT, ROWS_BY_KEY } from './memory';

export function countMultisets(): i32 {
  return isSolid ? 462 : 126;
}

/** Rounded up to whole vectors of four. */
export function countPaddedRanks(): i32 {
  return countMultisets() + 2;
}

function getRankTerm(position: i32, material: i32): i32 {
  return load<u8>(LOOKUPS + 16 * position + material);
}

const CODES: usize = LOOKUPS + 7 * 16;

/** No two multisets of up to six materials have the same sum of codes. That key finds one cell's row without sorting. */
export function getMaterialCode(material: i32): i32 {
  return load<u16>(2 * material, CODES);
}

export function getRowOffset(key: i32): usize {
  return load<u16>(2 * key, ROWS_BY_KEY);
}

export function prepareRanks(): void {
  v128.store(CODES, i16x8(0, 1, 7, 43, 154, 668, 0, 0));
  for (let position = 0; position < 6; position++) {
    for (let material = 1; material < MATERIAL_COUNT; material++) {
      const lookUpRankTerms =
        getRankTerm(position, material - 1) + (position == 0 ? 1 : getRankTerm(position - 1, material));
      store<u8>(LOOKUPS + 16 * position + material, lookUpRankTerms);
    }
  }
}

/** Four consecutive ranks of a material are contiguous, so that `fillTable` loads them as one vector. */
export function getBondSumAddress(rank: i32, material: i32): usize {
  return BOND_SUMS + 16 * ((rank >> 2) * MATERIAL_COUNT + material) + 4 * (rank & 3);
}

export function sumBonds(): void {
  memory.fill(BOND_SUMS, 0, countPaddedRanks() * MATERIAL_COUNT * 4);
  for (let rank = 0; rank < countMultisets(); rank++) {
    let remainder = rank;
    let key = 0;
    for (let position = isSolid ? 5 : 3; position >= 0; position--) {
      let neighbour = MATERIAL_COUNT - 1;
      while (getRankTerm(position, neighbour) > remainder) neighbour--;
      remainder -= getRankTerm(position, neighbour);
      key += getMaterialCode(neighbour);
      for (let m = 0; m < MATERIAL_COUNT; m++) {
        const address = getBondSumAddress(rank, m);
        store<i32>(address, load<i32>(address) + load<i32>(BONDS + 4 * (MATERIAL_COUNT * neighbour + m)));
      }
    }
    store<u16>(2 * key, 16 * rank, ROWS_BY_KEY);
  }
}

function selectMin(a: v128, b: v128): v128 {
  return i8x16.min_u(a, b);
}

function selectMax(a: v128, b: v128): v128 {
  return i8x16.max_u(a, b);
}

function lookUpRankTerms(position: usize, materials: v128): v128 {
  return i8x16.swizzle(v128.load(LOOKUPS + 16 * position), materials);
}

/** Writes the byte offset of each cell's table row. `neighbourRow` is the same row of the other parity. */
export function rankFlatRow(output: usize, neighbourRow: usize, firstX: i32): void {
  const layerStride = layerBytes;
  for (
    const end = neighbourRow + halfWidth;
    neighbourRow < end;
    neighbourRow += BLOCK_CELLS, output += 2 * BLOCK_CELLS
  ) {
    const left = v128.load(neighbourRow + firstX - 1);
    const right = v128.load(neighbourRow + firstX);
    const above = v128.load(neighbourRow - layerStride);
    const below = v128.load(neighbourRow + layerStride);

    const minHorizontal = selectMin(left, right);
    const maxHorizontal = selectMax(left, right);
    const minVertical = selectMin(above, below);
    const maxVertical = selectMax(above, below);
    const middleA = selectMax(minHorizontal, minVertical);
    const middleB = selectMin(maxHorizontal, maxVertical);

    const rank = i8x16.add(
      i8x16.add(selectMin(minHorizontal, minVertical), lookUpRankTerms(1, selectMin(middleA, middleB))),
      i8x16.add(
        lookUpRankTerms(2, selectMax(middleA, middleB)),
        lookUpRankTerms(3, selectMax(maxHorizontal, maxVertical)),
      ),
    );
    v128.store(output, i16x8.shl(i16x8.extend_low_i8x16_u(rank), 4));
    v128.store(output, i16x8.shl(i16x8.extend_high_i8x16_u(rank), 4), 16);
  }
}

/** `rankFlatRow` for a strip of a solid. */
export function rankSolidStrip(rowOffsets: usize, strip: usize, firstX: i32, rowCount: i32): void {
  const rowCells = halfWidth;
  const rowStride = stride;
  const layerStride = layerBytes;
  for (let rowStart = 0; rowStart < rowCount * rowStride; rowStart += rowStride, firstX ^= 1) {
    let offset = rowStart;
    do {
      const neighbourRow = strip + offset;
      const output = rowOffsets + 2 * offset;
      const left = v128.load(neighbourRow + 2 * firstX - 1);
      const right = v128.load(neighbourRow);
      const front = v128.load(neighbourRow - rowStride);
      const back = v128.load(neighbourRow + rowStride);
      const below = v128.load(neighbourRow - layerStride);
      const above = v128.load(neighbourRow + layerStride);

      // A sorting network of twelve comparators: sort a0 ≤ a1 ≤ a2 and b0 ≤ b1 ≤ b2, then merge them.
      const a0 = selectMin(selectMin(left, right), front);
      const aRest = selectMax(selectMin(left, right), front);
      const a1 = selectMin(aRest, selectMax(left, right));
      const a2 = selectMax(aRest, selectMax(left, right));
      const b0 = selectMin(selectMin(below, above), back);
      const bRest = selectMax(selectMin(below, above), back);
      const b1 = selectMin(bRest, selectMax(below, above));
      const b2 = selectMax(bRest, selectMax(below, above));
      const lowMiddle = selectMin(selectMax(a0, b0), selectMin(a2, b2));
      const highMiddle = selectMax(selectMax(a0, b0), selectMin(a2, b2));

      // The first five terms add up to at most 251, so only the last needs wider lanes.
      const firstFiveTerms = i8x16.add(
        i8x16.add(
          i8x16.add(selectMin(a0, b0), lookUpRankTerms(1, selectMin(lowMiddle, selectMin(a1, b1)))),
          lookUpRankTerms(2, selectMax(lowMiddle, selectMin(a1, b1))),
        ),
        i8x16.add(
          lookUpRankTerms(3, selectMin(highMiddle, selectMax(a1, b1))),
          lookUpRankTerms(4, selectMax(highMiddle, selectMax(a1, b1))),
        ),
      );
      const sixthTerm = lookUpRankTerms(5, selectMax(a2, b2));
      const low = i16x8.add(i16x8.extend_low_i8x16_u(firstFiveTerms), i16x8.extend_low_i8x16_u(sixthTerm));
      const high = i16x8.add(i16x8.extend_high_i8x16_u(firstFiveTerms), i16x8.extend_high_i8x16_u(sixthTerm));
      v128.store(output, i16x8.shl(low, 4));
      v128.store(output, i16x8.shl(high, 4), 16);
    } while ((offset += BLOCK_CELLS) < rowStart + rowCells);
  }
}
