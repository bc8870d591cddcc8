// Stamps marks in reverse order, skipping the cells that a later mark has written. The result equals that of message
// order, and each cell is written once however many marks overlap it.
import { Anchor, type Depth, type Mark, getStampedMaterial } from '#core/message/model';
import { BitRows, countBits, findLowestBit, getRangeMask } from '#core/util/bit-rows';
import type { Field } from './field';
import { computeFootprint } from './footprint';
import { countLayerCells } from './grid';

export interface NumberedMark {
  readonly mark: Mark;
  /** Counted from 1 across all stages. */
  readonly number: number;
}

export function isSurfaceAnchored({ anchor }: Depth): boolean {
  return anchor === Anchor.underSurface || anchor === Anchor.aboveSurface;
}

/** Returns the number of cells that each mark stamped. Marks that follow the surface of a solid need `surface`. */
export function stampMarks(field: Field, marks: readonly NumberedMark[], surface?: Uint16Array): number[] {
  if (marks.length === 0) return [];
  // One row of bits per row of the flat field, or per column of the solid.
  const written =
    field.shape === 'flat'
      ? new BitRows(field.height, field.width)
      : new BitRows(countLayerCells(field), field.height);
  const stampedCounts = new Array<number>(marks.length);
  for (let i = marks.length - 1; i >= 0; i--) {
    stampedCounts[i] =
      field.shape === 'flat'
        ? stampFlat(field, marks[i], written)
        : stampSolid(field, marks[i], written, surface);
  }
  return stampedCounts;
}

function stampFlat(field: Field, numberedMark: NumberedMark, written: BitRows): number {
  const { top, rows } = computeFootprint(numberedMark.mark, field);
  let stampedCount = 0;
  for (let wordIndex = 0; wordIndex < rows.words.length; wordIndex++) {
    const bits = rows.words[wordIndex];
    if (bits === 0) continue;
    stampedCount += countBits(bits);
    const writtenIndex = top * rows.wordsPerRow + wordIndex;
    const unwrittenBits = bits & ~written.words[writtenIndex];
    written.words[writtenIndex] |= bits;
    if (unwrittenBits !== 0)
      writeCells(field, numberedMark, unwrittenBits, getFirstColumn(writtenIndex, rows, field.width), 1);
  }
  return stampedCount;
}

function stampSolid(
  field: Field,
  numberedMark: NumberedMark,
  written: BitRows,
  surface?: Uint16Array,
): number {
  const { width, height } = field;
  const area = countLayerCells(field);
  const { top, rows } = computeFootprint(numberedMark.mark, field);
  const [low, high] = computeDepthRange(numberedMark.mark, height);
  const heights = isSurfaceAnchored(numberedMark.mark) ? surface : undefined;
  let stampedCount = 0;
  for (let wordIndex = 0; wordIndex < rows.words.length; wordIndex++) {
    const firstColumn = getFirstColumn(top * rows.wordsPerRow + wordIndex, rows, width);
    for (let bits = rows.words[wordIndex]; bits !== 0; bits &= bits - 1) {
      const column = firstColumn + findLowestBit(bits);
      const origin = heights ? heights[column] : 0;
      const startZ = Math.max(0, origin + low);
      const endZ = Math.min(height, origin + high);
      if (startZ >= endZ) continue;
      stampedCount += endZ - startZ;
      for (let word = startZ >> 5; word << 5 < endZ; word++) {
        const writtenIndex = column * written.wordsPerRow + word;
        const unwrittenBits = getRangeMask(word, startZ, endZ) & ~written.words[writtenIndex];
        if (unwrittenBits === 0) continue;
        written.words[writtenIndex] |= unwrittenBits;
        writeCells(field, numberedMark, unwrittenBits, column + 32 * word * area, area);
      }
    }
  }
  return stampedCount;
}

/** The z range of a mark as [inclusive start, exclusive end], relative to the surface or the floor by `anchor`. */
export function computeDepthRange({ anchor, start, thickness }: Depth, height: number): [number, number] {
  if (anchor === Anchor.wholeColumn) return [0, height];
  const offset = Math.floor((start * height) / 8);
  const length = Math.max(1, Math.floor(((start + thickness) * height) / 8) - offset);
  return anchor === Anchor.underSurface ? [-offset - length, -offset] : [offset, offset + length];
}

/** The x + width·y of the first bit of a word. */
function getFirstColumn(word: number, { wordsPerRow }: BitRows, width: number): number {
  return Math.floor(word / wordsPerRow) * width + 32 * (word % wordsPerRow);
}

function writeCells(
  field: Field,
  { mark, number }: NumberedMark,
  bits: number,
  firstIndex: number,
  stride: number,
): void {
  const material = getStampedMaterial(mark.material);
  for (let remainingBits = bits; remainingBits !== 0; remainingBits &= remainingBits - 1) {
    const index = firstIndex + stride * findLowestBit(remainingBits);
    field.cells[index] = material;
    field.clamps[index] = number;
  }
}
