// The resident field's extents, as globals of this thread.
import { BLOCK_CELLS, JOB, PLANES } from './memory';

export let width = 0;
export let rowsPerLayer = 0;
export let layerCount = 0;
export let isSolid = false;
export let seed: u32 = 0;
export let threadCount = 1;
/** The number of cells of one parity in a row, and the byte distance between two such rows. */
export let halfWidth = 0;
export let stride = 0;
export let layerBytes = 0;
export let planeBytes = 0;

export function writeJob(gridWidth: i32, gridDepth: i32, gridHeight: i32, jobThreadCount: i32): void {
  store<i32>(JOB, gridWidth);
  store<i32>(JOB + 4, gridDepth);
  store<i32>(JOB + 8, gridHeight);
  store<i32>(JOB + 12, jobThreadCount);
  readJob();
}

export function writeSeed(value: u32): void {
  store<u32>(JOB + 16, value);
}

export function readJob(): void {
  width = load<i32>(JOB);
  rowsPerLayer = load<i32>(JOB + 4);
  layerCount = load<i32>(JOB + 8);
  threadCount = load<i32>(JOB + 12);
  seed = load<u32>(JOB + 16);
  isSolid = rowsPerLayer > 1;
  halfWidth = width >> 1;
  stride = ((halfWidth + BLOCK_CELLS - 1) & -BLOCK_CELLS) + BLOCK_CELLS;
  layerBytes = (isSolid ? rowsPerLayer + 2 : 1) * stride;
  // Three extra layers, not two: an odd count keeps the planes from sharing cache sets.
  planeBytes = (layerCount + 3) * layerBytes;
}

/** A row's clamps are 2 × planeBytes after its cells. */
export function getRowAddress(parity: i32, layer: i32, row: i32): usize {
  return PLANES + parity * planeBytes + (layer + 1) * layerBytes + (row + <i32>isSolid) * stride;
}

/** The x of a row's first cell of one parity. */
export function getFirstX(parity: i32, layer: i32, row: i32): i32 {
  return (parity + layer + row) & 1;
}
