// The random stream, sixteen cells at a time, with three steps of the spec's hash folded away:
// - Indices in one aligned run of 32 differ in five bits, so the first product is a scalar plus a table row.
// - The shift that ends the inner hash cancels the one that begins the outer, once the key is shifted too.
// - The last shift leaves the top 16 bits alone, and only a tie needs more than those.
import { BLOCK_CELLS, LOOKUPS, LOW_PRODUCTS } from './memory';

const FIRST_FACTOR: u32 = 0x7feb352d;
const SECOND_FACTOR: u32 = 0x846ca68b;

function foldHalves(x: u32): u32 {
  return x ^ (x >> 16);
}

/** Loaded from memory, because V8 rematerializes vector constants inside the loop. */
const CONSTANTS: usize = LOOKUPS + 8 * 16;

export function prepareDraws(): void {
  v128.store(CONSTANTS, i32x4.splat(FIRST_FACTOR));
  v128.store(CONSTANTS, i32x4.splat(SECOND_FACTOR), 16);
  v128.store(CONSTANTS, i16x8.splat(-32768), 32);
  for (let key: u32 = 0; key < 32; key++) {
    for (let j: u32 = 0; j < <u32>BLOCK_CELLS; j++) {
      // For each eight cells, one vector has the even ones and the next the odd ones, as `packHighHalves` expects.
      const slot = (j & 8) | ((j & 1) << 2) | ((j >> 1) & 3);
      store<u32>(LOW_PRODUCTS + 4 * (key * BLOCK_CELLS + slot), ((2 * j) ^ key) * FIRST_FACTOR);
    }
  }
}

export function computeInnerKey(seed: u32, stream: u32): u32 {
  return foldHalves(seed ^ (stream * 0x9e3779b9));
}

export function computeOuterKey(seed: u32): u32 {
  return foldHalves(seed * 0x9e3779b1);
}

function shiftAndMultiply(x: v128, factor: v128): v128 {
  return i32x4.mul(v128.xor(x, i32x4.shr_u(x, 15)), factor);
}

/** Biased by −32768, because WebAssembly's saturating narrow is signed. */
function packHighHalves(evens: v128, odds: v128, sign: v128): v128 {
  return v128.xor(i16x8.shuffle(i32x4.shr_u(evens, 16), odds, 0, 9, 2, 11, 4, 13, 6, 15), sign);
}

function hashOuter(x: v128, key: v128, firstFactor: v128, secondFactor: v128): v128 {
  return shiftAndMultiply(i32x4.mul(v128.xor(x, key), firstFactor), secondFactor);
}

/**
 * Writes the high 16 bits of the draws of one parity, for `rowCount` rows from cell `rowIndex`; the first row starts at
 * `firstX`. It overwrites up to fifteen draws before and after each row.
 */
export function drawStrip(
  output: usize,
  stride: i32,
  rowIndex: u32,
  firstX: u32,
  width: u32,
  rowCount: i32,
  innerKey: u32,
  outerKey: u32,
): void {
  const firstFactor = v128.load(CONSTANTS);
  const secondFactor = v128.load(CONSTANTS, 16);
  const key = i32x4.splat(outerKey);
  const sign = v128.load(CONSTANTS, 32);
  for (let row = 0; row < rowCount; row++, rowIndex += width, firstX ^= 1, output += 2 * stride) {
    let address = output - (rowIndex & 31);
    let index = rowIndex & ~31;
    do {
      // Up to the next multiple of 65536 the first fold changes only the key, so the table row stays in registers.
      const end = min(rowIndex + width, (index | 0xffff) + 1);
      const keyed = (index >> 16) ^ firstX ^ innerKey;
      const highKey = keyed & ~31;
      const lowProducts = LOW_PRODUCTS + 4 * BLOCK_CELLS * (keyed & 31);
      const lowA = v128.load(lowProducts);
      const lowB = v128.load(lowProducts, 16);
      const lowC = v128.load(lowProducts, 32);
      const lowD = v128.load(lowProducts, 48);
      do {
        const highProduct = i32x4.splat((index ^ highKey) * FIRST_FACTOR);
        const a = shiftAndMultiply(i32x4.add(highProduct, lowA), secondFactor);
        const b = shiftAndMultiply(i32x4.add(highProduct, lowB), secondFactor);
        const c = shiftAndMultiply(i32x4.add(highProduct, lowC), secondFactor);
        const d = shiftAndMultiply(i32x4.add(highProduct, lowD), secondFactor);
        const w = hashOuter(a, key, firstFactor, secondFactor);
        const x = hashOuter(b, key, firstFactor, secondFactor);
        const y = hashOuter(c, key, firstFactor, secondFactor);
        const z = hashOuter(d, key, firstFactor, secondFactor);
        v128.store(address, packHighHalves(w, x, sign));
        v128.store(address, packHighHalves(y, z, sign), 16);
        address += 2 * BLOCK_CELLS;
      } while ((index += 32) < end);
    } while (index < rowIndex + width);
  }
}

function mix32(value: u32): u32 {
  const x = foldHalves(value) * FIRST_FACTOR;
  return foldHalves((x ^ (x >> 15)) * SECOND_FACTOR);
}

/** All 24 bits of a draw, as docs/language.md defines it. */
export function computeFullDraw(seed: u32, index: u32, stream: u32): u32 {
  return mix32(mix32(index ^ seed ^ (stream * 0x9e3779b9)) ^ (seed * 0x9e3779b1)) >> 8;
}
