/** A bitset of equal rows, each padded to whole 32-bit words, so that callers process 32 bits at a time. */
export class BitRows {
  readonly wordsPerRow: number;
  readonly words: Int32Array;

  constructor(rowCount: number, width: number) {
    this.wordsPerRow = (width + 31) >> 5;
    this.words = new Int32Array(rowCount * this.wordsPerRow);
  }

  /** Sets the bits from `start` (inclusive) to `end` (exclusive). */
  setRange(row: number, start: number, end: number): void {
    for (let word = start >> 5; word << 5 < end; word++) {
      this.words[row * this.wordsPerRow + word] |= getRangeMask(word, start, end);
    }
  }
}

/** The mask of the bits from `start` (inclusive) to `end` (exclusive) within `word`, which must overlap the range. */
export function getRangeMask(word: number, start: number, end: number): number {
  const firstBit = word << 5;
  return (-1 << Math.max(0, start - firstBit)) & (-1 >>> Math.max(0, firstBit + 32 - end));
}

export function findLowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

export function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
