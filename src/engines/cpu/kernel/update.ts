// One half-sweep of one layer, a strip of rows at a time. It tries the sparse update, and backs off to the dense update
// for some half-sweeps when too many cells are unresolved. Both give the same cells.
import { updateDenseStrip } from './dense-update';
import { computeInnerKey, computeOuterKey, drawStrip } from './draws';
import {
  getFirstX,
  getRowAddress,
  halfWidth,
  isSolid,
  layerCount,
  rowsPerLayer,
  seed,
  stride,
  width,
} from './job';
import { BACKOFF_STRIDE, LAYER_BACKOFFS, SCRATCH_DRAWS, STRIP_CELLS } from './memory';
import { copyEndRows, copyRowEnds } from './planes';
import { updateSparseStrip } from './sparse-update';

/** A stage starts from noise, so the sparse update is first tried after 8 half-sweeps. */
export function initBackoffCounters(): void {
  memory.fill(LAYER_BACKOFFS, 8, layerCount * BACKOFF_STRIDE);
}

export function updateLayer(
  layer: i32,
  stream: u32,
  inverseTemperature: i32,
  table: usize,
  scratch: usize,
): void {
  const parity = <i32>(stream & 1);
  const rowsPerStrip = STRIP_CELLS / stride;
  // The number of half-sweeps until this layer tries the sparse update again.
  let backoff: i32 = load<u8>(LAYER_BACKOFFS + layer * BACKOFF_STRIDE);
  for (let firstRow = 0; firstRow < rowsPerLayer; firstRow += rowsPerStrip) {
    const rowCount = min(rowsPerStrip, rowsPerLayer - firstRow);
    const index = (layer * rowsPerLayer + firstRow) * width;
    const firstX = getFirstX(parity, layer, firstRow);
    drawStrip(
      scratch + SCRATCH_DRAWS,
      stride,
      index,
      firstX,
      width,
      rowCount,
      computeInnerKey(seed, stream),
      computeOuterKey(seed),
    );
    if (backoff == 0)
      backoff = updateSparseStrip(layer, firstRow, rowCount, stream, inverseTemperature, table, scratch);
    if (backoff > 0) updateDenseStrip(layer, firstRow, rowCount, stream, inverseTemperature, table, scratch);
    for (let row = firstRow; row < firstRow + rowCount; row++)
      copyRowEnds(getRowAddress(parity, layer, row), halfWidth);
  }
  if (isSolid) copyEndRows(parity, layer);
  if (backoff > 0) store<u8>(LAYER_BACKOFFS + layer * BACKOFF_STRIDE, backoff - 1);
}
