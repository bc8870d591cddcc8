// If at most one neighbour differs from the others and the draw is well inside the range of the majority material, the
// cell takes that material. Two swizzles test this for sixteen cells, without ranks or table rows.
import { halfWidth, isSolid, layerBytes, stride } from './job';
import { BLOCK_CELLS, MATERIAL_COUNT } from './memory';
import { countMultisets, getMaterialCode, getRowOffset } from './ranks';

/**
 * Two vectors in a table's padding rows, indexed by material + 8 × mismatch count. The fast path applies if the draw's
 * high byte is strictly between them.
 */
export function getBoundsAddress(table: usize): usize {
  return table + 16 * countMultisets();
}

/** A row stores its thresholds in descending order, so material m lies between lanes 5 − m and 4 − m. */
function storeBounds(address: usize, m: i32, lowerBounds: v128, upperBounds: v128): void {
  store<i8>(address, extractHighByte(lowerBounds, 5 - m));
  store<i8>(address, m == 5 ? 127 : extractHighByte(upperBounds, 4 - m), 16);
}

function extractHighByte(row: v128, thresholdIndex: i32): i32 {
  return i8x16.extract_lane_s(i8x16.swizzle(row, i8x16.splat(<i8>(2 * thresholdIndex + 1))), 0);
}

export function fillBounds(table: usize): void {
  for (let m = 0; m < MATERIAL_COUNT; m++) {
    const majorityKey = (isSolid ? 5 : 3) * getMaterialCode(m);
    const uniformRow = v128.load(table + getRowOffset(majorityKey + getMaterialCode(m)));
    let maxThresholds = uniformRow;
    let minThresholds = uniformRow;
    for (let otherMaterial = 0; otherMaterial < MATERIAL_COUNT; otherMaterial++) {
      const row = v128.load(table + getRowOffset(majorityKey + getMaterialCode(otherMaterial)));
      maxThresholds = i16x8.max_s(maxThresholds, row);
      minThresholds = i16x8.min_s(minThresholds, row);
    }
    storeBounds(getBoundsAddress(table) + m, m, uniformRow, uniformRow);
    storeBounds(getBoundsAddress(table) + m + 8, m, maxThresholds, minThresholds);
  }
}

/**
 * Advances `tail` by one entry if `unresolvedBits` is non-zero. Branchless, because the branch would be unpredictable.
 */
export function advanceQueueTail(tail: usize, unresolvedBits: u32): usize {
  return tail + (((unresolvedBits + 0xffff) >> 16) << 2);
}

/**
 * Writes the cells that the fast path resolves, and queues each block that has others. An entry's low half has a bit
 * per unresolved cell; its high half is the block's offset, plus 2 if the second x neighbour is to the right. Returns
 * the queue's tail.
 */
export function writeFastPathCells(
  tail: usize,
  cells: usize,
  clamps: usize,
  neighbourRow: usize,
  draws: usize,
  bounds: usize,
  firstX: i32,
  rowCount: i32,
): usize {
  const lowerBounds = v128.load(bounds);
  const upperBounds = v128.load(bounds, 16);
  const neighbourCount = i8x16.splat(isSolid ? 6 : 4);
  const hasDepth = isSolid;
  const rowCells = halfWidth;
  const rowStride = stride;
  const layerStride = layerBytes;
  for (let rowStart = 0; rowStart < rowCount * rowStride; rowStart += rowStride, firstX ^= 1) {
    const side = 2 * firstX;
    let offset = rowStart;
    do {
      const centre = neighbourRow + offset;
      const a = v128.load(centre);
      const b = v128.load(centre + side - 1);
      const c = v128.load(centre - layerStride);
      // If at most one neighbour differs, the median of any three is the majority material.
      const majority = i8x16.max_u(i8x16.min_u(a, b), i8x16.min_u(i8x16.max_u(a, b), c));
      let mismatchCounts = i8x16.add(
        i8x16.add(i8x16.add(neighbourCount, i8x16.eq(a, majority)), i8x16.eq(b, majority)),
        i8x16.add(i8x16.eq(c, majority), i8x16.eq(v128.load(centre + layerStride), majority)),
      );
      if (hasDepth) {
        const front = i8x16.eq(v128.load(centre - rowStride), majority);
        mismatchCounts = i8x16.add(
          mismatchCounts,
          i8x16.add(front, i8x16.eq(v128.load(centre + rowStride), majority)),
        );
      }
      // With two or more mismatches both swizzles give 0, so no draw is between the bounds.
      const boundsIndex = i8x16.add(majority, i16x8.shl(mismatchCounts, 3));
      const drawBytes = i8x16.narrow_i16x8_s(
        i16x8.shr_s(v128.load(draws + 2 * offset), 8),
        i16x8.shr_s(v128.load(draws + 2 * offset, 16), 8),
      );
      const resolved = v128.and(
        i8x16.gt_s(drawBytes, i8x16.swizzle(lowerBounds, boundsIndex)),
        i8x16.gt_s(i8x16.swizzle(upperBounds, boundsIndex), drawBytes),
      );
      const clamped = v128.load(clamps + offset);
      v128.store(cells + offset, v128.bitselect(v128.load(cells + offset), majority, clamped));
      const unresolvedBits = i8x16.bitmask(v128.or(resolved, clamped)) ^ 0xffff;
      store<u16>(tail, unresolvedBits);
      store<u16>(tail, offset + side, 2);
      tail = advanceQueueTail(tail, unresolvedBits);
    } while ((offset += BLOCK_CELLS) < rowStart + rowCells);
  }
  return tail;
}
