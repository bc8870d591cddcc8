// The counter-based random stream of docs/language.md, section 3.
export const SEEDING_STREAM = 0xffffffff | 0;
export const S1_FACTOR = 0x9e3779b1;

function mix32(x: number): number {
  x = Math.imul(x ^ (x >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return x ^ (x >>> 16);
}

export function getSweepStream(epoch: number, parity: number): number {
  return 2 * epoch + parity;
}

/** `draw` with the keys precomputed, for inner loops. */
export function computeDrawFromKeys(s0: number, s1: number, index: number, stream: number): number {
  return mix32(mix32(index ^ s0 ^ Math.imul(stream, 0x9e3779b9)) ^ s1) >>> 8;
}

export function computeS1(seed: number): number {
  return Math.imul(seed, S1_FACTOR);
}

/** 24 random bits that depend on nothing but the arguments. */
export function computeDraw(seed: number, index: number, stream: number): number {
  return computeDrawFromKeys(seed, computeS1(seed), index, stream);
}
