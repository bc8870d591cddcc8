// Converts a layer between cell index order and the kernel's parity planes.
import { getFirstX, getRowAddress, halfWidth, isSolid, planeBytes, rowsPerLayer, stride, width } from './job';
import {
  BLOCK_CELLS,
  FIRST_UNCLAMPED_LAYER,
  LAYER_CLAMPED,
  PLANES,
  STAGED_CELLS,
  STAGED_CLAMPS,
} from './memory';

/** All layers without clamps share the mask of the first such layer, which halves a sweep's cache traffic. */
export function getClampsAddress(parity: i32, layer: i32, row: i32): usize {
  const unclampedLayer = load<i32>(FIRST_UNCLAMPED_LAYER);
  return (
    (load<bool>(LAYER_CLAMPED + layer)
      ? getRowAddress(parity, layer, row)
      : getRowAddress(0, unclampedLayer, 0)) +
    2 * planeBytes
  );
}

export function clearCells(): void {
  store<i32>(FIRST_UNCLAMPED_LAYER, -1);
  memory.fill(PLANES, 0, 2 * planeBytes);
}

export function copyRowEnds(cells: usize, count: i32): void {
  store<u8>(cells - 1, load<u8>(cells + count - 1));
  store<u8>(cells + count, load<u8>(cells));
}

export function copyEndRows(parity: i32, layer: i32): void {
  const first = getRowAddress(parity, layer, 0);
  const last = getRowAddress(parity, layer, rowsPerLayer - 1);
  for (let j = 0; j < halfWidth; j += BLOCK_CELLS) {
    v128.store(first - stride + j, v128.load(last + j));
    v128.store(last + stride + j, v128.load(first + j));
  }
}

/** Every second byte of 32, from byte 0 or 1. */
function extractAlternateBytes(low: v128, high: v128, first: i32): v128 {
  const shift = 8 - 8 * first;
  return i8x16.narrow_i16x8_u(i16x8.shr_u(i16x8.shl(low, shift), 8), i16x8.shr_u(i16x8.shl(high, shift), 8));
}

/** A mask of the clamped cells among sixteen. */
function loadClampMask(clamps: usize): v128 {
  const zero = i16x8.splat(0);
  return i8x16.narrow_i16x8_s(i16x8.ne(v128.load(clamps), zero), i16x8.ne(v128.load(clamps, 16), zero));
}

export function loadLayer(layer: i32): void {
  let clamped = i8x16.splat(0);
  for (let row = 0; row < rowsPerLayer; row++) {
    for (let parity = 0; parity < 2; parity++) {
      const firstX = getFirstX(parity, layer, row);
      const output = getRowAddress(parity, layer, row);
      for (let j = 0; j < halfWidth; j += BLOCK_CELLS) {
        const cells = STAGED_CELLS + row * width + 2 * j;
        const clamps = STAGED_CLAMPS + 2 * (row * width + 2 * j);
        v128.store(output + j, extractAlternateBytes(v128.load(cells), v128.load(cells, 16), firstX));
        const mask = extractAlternateBytes(loadClampMask(clamps), loadClampMask(clamps + 32), firstX);
        v128.store(output + j + 2 * planeBytes, mask);
        clamped = v128.or(clamped, mask);
      }
      copyRowEnds(output, halfWidth);
      // The padding of a row's last vector is marked as clamped, so that it is never queued as unresolved.
      v128.store(output + halfWidth + 2 * planeBytes, i8x16.splat(-1));
    }
  }
  store<bool>(LAYER_CLAMPED + layer, v128.any_true(clamped));
  if (!v128.any_true(clamped) && load<i32>(FIRST_UNCLAMPED_LAYER) < 0)
    store<i32>(FIRST_UNCLAMPED_LAYER, layer);
  if (isSolid) for (let parity = 0; parity < 2; parity++) copyEndRows(parity, layer);
}

export function unloadLayer(layer: i32): void {
  for (let row = 0; row < rowsPerLayer; row++) {
    const parityOfEvens = getFirstX(0, layer, row);
    for (let j = 0; j < halfWidth; j += BLOCK_CELLS) {
      const evens = v128.load(getRowAddress(parityOfEvens, layer, row) + j);
      const odds = v128.load(getRowAddress(1 - parityOfEvens, layer, row) + j);
      const output = STAGED_CELLS + row * width + 2 * j;
      v128.store(output, i8x16.shuffle(evens, odds, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
      v128.store(
        output,
        i8x16.shuffle(evens, odds, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31),
        16,
      );
    }
  }
}
