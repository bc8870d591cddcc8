// Rasterizes a mark: the cells that it covers in a flat field, or on the ground plan of a solid.
import type { Mark, Position } from '#core/message/model';
import { BitRows } from '#core/util/bit-rows';
import { getExtentY, type Grid } from './grid';

export interface Footprint {
  /** The y of the first row of `rows`. */
  readonly top: number;
  readonly rows: BitRows;
}

export function convertPositionToCell({ x, y }: Position, grid: Grid): Position {
  const scale = (position: number, extent: number): number =>
    Math.min(extent - 1, Math.floor((position * extent) / 4095));
  return { x: scale(x, grid.width), y: scale(y, getExtentY(grid)) };
}

export function computeRadiusSquared(mark: Mark, width: number): number {
  return Math.floor((mark.radius * width) ** 2 / 2 ** 20);
}

/** The step count of the segment between the cells of two bends. At least 1, to avoid a division by zero. */
export function countSpineSteps(a: Position, b: Position): number {
  return Math.max(1, Math.abs(b.x - a.x), Math.abs(b.y - a.y));
}

/** One coordinate of the segment's cell `i`, where `i` runs from 0 to `stepCount`. */
export function interpolateSpine(from: number, to: number, i: number, stepCount: number): number {
  return from + Math.floor((2 * (to - from) * i + stepCount) / (2 * stepCount));
}

export function computeFootprint(mark: Mark, grid: Grid): Footprint {
  const { width } = grid;
  const bends = mark.positions.map((position) => convertPositionToCell(position, grid));
  if (bends.length === 0) return { top: 0, rows: new BitRows(0, width) };

  const radiusSquared = computeRadiusSquared(mark, width);
  const radius = Math.floor(Math.sqrt(radiusSquared));
  const halfWidths = new Float64Array(radius + 1).map((_, dy) => Math.sqrt(radiusSquared - dy * dy));
  const getRowRange = (cells: Position[]): [number, number] => [
    Math.max(0, Math.min(...cells.map(({ y }) => y)) - radius),
    Math.min(getExtentY(grid), Math.max(...cells.map(({ y }) => y)) + radius + 1),
  ];
  const [top, bottom] = getRowRange(bends);
  const rows = new BitRows(bottom - top, width);

  // A segment's cells are connected and monotonic, so its discs cover one span in each row.
  for (let i = Math.min(1, bends.length - 1); i < bends.length; i++) {
    const segment = [bends[Math.max(0, i - 1)], bends[i]];
    const spine = computeSpineRowEnds(segment[0], segment[1]);
    const [startRow, endRow] = getRowRange(segment);
    const rights = computeRightEdges(spine.rights, startRow - spine.top, endRow - startRow, halfWidths);
    const negatedLefts = computeRightEdges(
      spine.negatedLefts,
      startRow - spine.top,
      endRow - startRow,
      halfWidths,
    );
    for (let y = startRow; y < endRow; y++) {
      rows.setRange(
        y - top,
        Math.max(0, -negatedLefts[y - startRow]),
        Math.min(width, rights[y - startRow] + 1),
      );
    }
  }
  return { top, rows };
}

/** The extreme x of a segment's cells in each row. Left ends are negated so that both ends are maxima. */
function computeSpineRowEnds(
  a: Position,
  b: Position,
): { top: number; rights: Int32Array; negatedLefts: Int32Array } {
  const stepCount = countSpineSteps(a, b);
  const top = Math.min(a.y, b.y);
  const rights = new Int32Array(Math.abs(b.y - a.y) + 1);
  const negatedLefts = new Int32Array(rights.length).fill(-Math.max(a.x, b.x));
  for (let i = 0; i <= stepCount; i++) {
    const x = interpolateSpine(a.x, b.x, i, stepCount);
    const row = interpolateSpine(a.y, b.y, i, stepCount) - top;
    rights[row] = Math.max(rights[row], x);
    negatedLefts[row] = Math.max(negatedLefts[row], -x);
  }
  return { top, rights, negatedLefts };
}

/**
 * For `rowCount` rows from `firstRow`, the largest x covered by a disc around any of `centres`. Discs are convex, so
 * the best centre is monotonic in the row, and divide and conquer takes O(log n) steps per row instead of a disc's
 * height.
 */
function computeRightEdges(
  centres: Int32Array,
  firstRow: number,
  rowCount: number,
  halfWidths: Float64Array,
): Int32Array {
  const radius = halfWidths.length - 1;
  const rightEdges = new Int32Array(rowCount);
  const solve = (startRow: number, endRow: number, firstCentre: number, lastCentre: number): void => {
    const middle = (startRow + endRow) >> 1;
    const row = firstRow + middle;
    let maxX = -Infinity;
    let bestCentre = firstCentre;
    for (
      let centre = Math.max(firstCentre, row - radius);
      centre <= Math.min(lastCentre, row + radius);
      centre++
    ) {
      const x = centres[centre] + halfWidths[Math.abs(row - centre)];
      if (x > maxX) {
        maxX = x;
        bestCentre = centre;
      }
    }
    rightEdges[middle] = Math.floor(maxX);
    if (startRow < middle) solve(startRow, middle, firstCentre, bestCentre);
    if (middle + 1 < endRow) solve(middle + 1, endRow, bestCentre, lastCentre);
  };
  solve(0, rowCount, 0, centres.length - 1);
  return rightEdges;
}
