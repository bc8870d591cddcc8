// The update of a nearly uniform strip: fast-path.ts resolves most cells sixteen at a time, and the rest are looked up
// individually. It makes `valley` a fifth faster flat and three tenths faster solid.
import { advanceQueueTail, getBoundsAddress, writeFastPathCells } from './fast-path';
import { getFirstX, getRowAddress, halfWidth, isSolid, layerBytes, stride } from './job';
import { SCRATCH_DRAWS, SCRATCH_QUEUE } from './memory';
import { getClampsAddress } from './planes';
import { getMaterialCode, getRowOffset } from './ranks';
import { computeExactOutcome } from './ties';

/** Above this, the dense update is faster. From 12 to 18 makes little difference; 8 costs 4%. */
const MAX_UNRESOLVED_PERCENT = 16;

export function countUnresolvedCells(entry: usize, end: usize): i32 {
  let unresolvedCount = 0;
  for (; entry < end; entry += 4) unresolvedCount += popcnt<i32>(load<u16>(entry));
  return unresolvedCount;
}

/** Appends each block that has more unresolved cells to the queue, until each entry represents only its lowest bit. */
export function expandQueue(entry: usize, tail: usize, end: usize): void {
  for (; tail < end; entry += 4) {
    const remainingBits = load<u32>(entry) & (load<u32>(entry) - 1);
    store<u32>(tail, remainingBits);
    tail = advanceQueueTail(tail, remainingBits & 0xffff);
  }
}

function loadMaterialCode(cell: usize): i32 {
  return getMaterialCode(load<u8>(cell));
}

/** Stops at an entry with a tie, and replaces that entry with the cell's offset and its table row offset. */
export function lookUpUntilTie(
  entry: usize,
  end: usize,
  cells: usize,
  neighbourRow: usize,
  draws: usize,
  table: usize,
): usize {
  const layerStride = layerBytes;
  const rowStride = isSolid ? stride : 0;
  for (; entry < end; entry += 4) {
    const blockInfo = load<u16>(entry, 2);
    const offset = (blockInfo & ~15) + ctz(load<u32>(entry));
    const centre = neighbourRow + offset;
    let key =
      loadMaterialCode(centre) +
      loadMaterialCode(centre + (blockInfo & 2) - 1) +
      loadMaterialCode(centre - layerStride) +
      loadMaterialCode(centre + layerStride);
    if (rowStride != 0) key += loadMaterialCode(centre - rowStride) + loadMaterialCode(centre + rowStride);
    const row = getRowOffset(key);
    const differences = i16x8.sub_sat_s(v128.load16_splat(draws + 2 * offset), v128.load(table + row));
    if (!i16x8.all_true(differences)) {
      store<u32>(entry, (offset << 16) | (<u32>row));
      break;
    }
    store<u8>(cells + offset, 5 - popcnt(i16x8.bitmask(differences)));
  }
  return entry;
}

/** Returns 0 if it updated the strip. With too many unresolved cells, returns the number of half-sweeps to back off. */
export function updateSparseStrip(
  layer: i32,
  firstRow: i32,
  rowCount: i32,
  stream: u32,
  inverseTemperature: i32,
  table: usize,
  scratch: usize,
): i32 {
  const parity = <i32>(stream & 1);
  const cells = getRowAddress(parity, layer, firstRow);
  const neighbourRow = getRowAddress(1 - parity, layer, firstRow);
  const draws = scratch + SCRATCH_DRAWS;
  const queue = scratch + SCRATCH_QUEUE;
  const clamps = getClampsAddress(parity, layer, firstRow);
  const tail = writeFastPathCells(
    queue,
    cells,
    clamps,
    neighbourRow,
    draws,
    getBoundsAddress(table),
    getFirstX(parity, layer, firstRow),
    rowCount,
  );
  const unresolvedCount = countUnresolvedCells(queue, tail);
  const excess = 100 * unresolvedCount - MAX_UNRESOLVED_PERCENT * halfWidth * rowCount;
  if (excess > 0) return 1 + excess / (2 * halfWidth * rowCount);

  const end = queue + 4 * unresolvedCount;
  expandQueue(queue, tail, end);
  for (
    let entry = queue;
    (entry = lookUpUntilTie(entry, end, cells, neighbourRow, draws, table)) < end;
    entry += 4
  ) {
    const offset = load<u16>(entry, 2);
    store<u8>(
      cells + offset,
      computeExactOutcome(
        layer,
        firstRow * stride + offset,
        stream,
        load<u16>(entry) >> 4,
        inverseTemperature,
      ),
    );
  }
  return 0;
}
