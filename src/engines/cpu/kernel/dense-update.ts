// The general update of a strip: rank every cell's neighbours, and look up its outcome in the table.
import { getFirstX, getRowAddress, halfWidth, isSolid, stride } from './job';
import { BLOCK_CELLS, LOOKUPS, MATERIAL_COUNT, SCRATCH_DRAWS, SCRATCH_MASKS, SCRATCH_ROWS } from './memory';
import { getClampsAddress } from './planes';
import { rankFlatRow, rankSolidStrip } from './ranks';
import { computeExactOutcome } from './ties';

const OUTCOMES: usize = LOOKUPS + 6 * 16;

/** A bit for each threshold that the draw lies below. */
function getOutcomeMask(outcome: i32): i32 {
  return (1 << (5 - outcome)) - 1;
}

/** Outcome 0 needs no entry: its mask is past the vector's end, where a swizzle gives 0. */
export function prepareOutcomes(): void {
  for (let outcome = 1; outcome < MATERIAL_COUNT; outcome++)
    store<u8>(OUTCOMES + getOutcomeMask(outcome), outcome);
}

/** Draw minus threshold for two cells, a byte each: the sign says which side, and zero is a tie. */
function compareCellPair(table: usize, rowA: usize, rowB: usize, drawA: v128, drawB: v128): v128 {
  return i8x16.narrow_i16x8_s(
    i16x8.sub_sat_s(drawA, v128.load(table + rowA)),
    i16x8.sub_sat_s(drawB, v128.load(table + rowB)),
  );
}

function findMinOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  return i8x16.min_u(i8x16.min_u(a, b), i8x16.min_u(c, d));
}

const ROWS = SCRATCH_ROWS;
const DRAWS = SCRATCH_DRAWS;

/**
 * Writes a mask for each cell from `offset`, and returns the offset of the first block with a tie, or `end`. The stores
 * also prevent V8 from hoisting all 32 vector loads and spilling them, which cost a fifth of the speed.
 */
export function compareUntilTie(scratch: usize, table: usize, offset: i32, end: i32): i32 {
  const rowCells = halfWidth;
  const rowStride = stride;
  for (let rowStart = offset - (offset % rowStride); rowStart < end; offset = rowStart += rowStride) {
    for (; offset < rowStart + rowCells; offset += BLOCK_CELLS) {
      const bytes = scratch + offset;
      const words = bytes + offset;
      const a = compareCellPair(
        table,
        load<u16>(words, ROWS),
        load<u16>(words, ROWS + 2),
        v128.load16_splat(words, DRAWS),
        v128.load16_splat(words, DRAWS + 2),
      );
      store<u16>(bytes, i8x16.bitmask(a), SCRATCH_MASKS);
      const b = compareCellPair(
        table,
        load<u16>(words, ROWS + 4),
        load<u16>(words, ROWS + 6),
        v128.load16_splat(words, DRAWS + 4),
        v128.load16_splat(words, DRAWS + 6),
      );
      store<u16>(bytes, i8x16.bitmask(b), SCRATCH_MASKS + 2);
      const c = compareCellPair(
        table,
        load<u16>(words, ROWS + 8),
        load<u16>(words, ROWS + 10),
        v128.load16_splat(words, DRAWS + 8),
        v128.load16_splat(words, DRAWS + 10),
      );
      store<u16>(bytes, i8x16.bitmask(c), SCRATCH_MASKS + 4);
      const d = compareCellPair(
        table,
        load<u16>(words, ROWS + 12),
        load<u16>(words, ROWS + 14),
        v128.load16_splat(words, DRAWS + 12),
        v128.load16_splat(words, DRAWS + 14),
      );
      store<u16>(bytes, i8x16.bitmask(d), SCRATCH_MASKS + 6);
      const e = compareCellPair(
        table,
        load<u16>(words, ROWS + 16),
        load<u16>(words, ROWS + 18),
        v128.load16_splat(words, DRAWS + 16),
        v128.load16_splat(words, DRAWS + 18),
      );
      store<u16>(bytes, i8x16.bitmask(e), SCRATCH_MASKS + 8);
      const f = compareCellPair(
        table,
        load<u16>(words, ROWS + 20),
        load<u16>(words, ROWS + 22),
        v128.load16_splat(words, DRAWS + 20),
        v128.load16_splat(words, DRAWS + 22),
      );
      store<u16>(bytes, i8x16.bitmask(f), SCRATCH_MASKS + 10);
      const g = compareCellPair(
        table,
        load<u16>(words, ROWS + 24),
        load<u16>(words, ROWS + 26),
        v128.load16_splat(words, DRAWS + 24),
        v128.load16_splat(words, DRAWS + 26),
      );
      store<u16>(bytes, i8x16.bitmask(g), SCRATCH_MASKS + 12);
      const h = compareCellPair(
        table,
        load<u16>(words, ROWS + 28),
        load<u16>(words, ROWS + 30),
        v128.load16_splat(words, DRAWS + 28),
        v128.load16_splat(words, DRAWS + 30),
      );
      store<u16>(bytes, i8x16.bitmask(h), SCRATCH_MASKS + 14);
      if (!i8x16.all_true(i8x16.min_u(findMinOfFour(a, b, c, d), findMinOfFour(e, f, g, h)))) return offset;
    }
  }
  return end;
}

export function writeOutcomes(cells: usize, clamps: usize, masks: usize, rowCount: i32): void {
  const outcomes = v128.load(OUTCOMES);
  const rowCells = halfWidth;
  const rowStride = stride;
  for (let rowStart = 0; rowStart < rowCount * rowStride; rowStart += rowStride) {
    let offset = rowStart;
    do {
      const materials = i8x16.swizzle(outcomes, v128.load(masks + offset));
      v128.store(
        cells + offset,
        v128.bitselect(v128.load(cells + offset), materials, v128.load(clamps + offset)),
      );
    } while ((offset += BLOCK_CELLS) < rowStart + rowCells);
  }
}

export function updateDenseStrip(
  layer: i32,
  firstRow: i32,
  rowCount: i32,
  stream: u32,
  inverseTemperature: i32,
  table: usize,
  scratch: usize,
): void {
  const parity = <i32>(stream & 1);
  const rowOffsets = scratch + ROWS;
  const masks = scratch + SCRATCH_MASKS;
  const neighbourRow = getRowAddress(1 - parity, layer, firstRow);
  if (isSolid) rankSolidStrip(rowOffsets, neighbourRow, getFirstX(parity, layer, firstRow), rowCount);
  else rankFlatRow(rowOffsets, neighbourRow, getFirstX(parity, layer, firstRow));

  const end = rowCount * stride;
  // About one block in 700 has a tie.
  for (let offset = 0; (offset = compareUntilTie(scratch, table, offset, end)) < end; offset += BLOCK_CELLS) {
    for (let cell = offset; cell < offset + BLOCK_CELLS; cell++) {
      const row = load<u16>(rowOffsets + 2 * cell);
      if (v128.any_true(i16x8.eq(v128.load16_splat(scratch + DRAWS + 2 * cell), v128.load(table + row))))
        store<u8>(
          masks + cell,
          getOutcomeMask(
            computeExactOutcome(layer, firstRow * stride + cell, stream, row >> 4, inverseTemperature),
          ),
        );
    }
  }
  writeOutcomes(
    getRowAddress(parity, layer, firstRow),
    getClampsAddress(parity, layer, firstRow),
    masks,
    rowCount,
  );
}
