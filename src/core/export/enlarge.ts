// Enlargement by an integer factor, row by row, so that the enlarged field is never in memory.
import type { CellGrid } from '#core/receiver/field';
import { countGridCells, countLayerCells, type Grid, scaleGrid } from '#core/receiver/grid';
import type { ExportOptions } from './options';

export function countOutputCells(grid: Grid, { enlarge }: ExportOptions): number {
  return countGridCells(scaleGrid(grid, enlarge));
}

export function getLayerCells(field: CellGrid, z: number): Uint8Array<ArrayBuffer> {
  const layerLength = countLayerCells(field);
  return field.cells.subarray(z * layerLength, (z + 1) * layerLength);
}

function enlargeRow(row: Uint8Array, factor: number): Uint8Array {
  if (factor === 1) return row;
  const enlarged = new Uint8Array(row.length * factor);
  for (let x = 0, offset = 0; x < row.length; x++) {
    for (let i = 0; i < factor; i++) enlarged[offset++] = row[x];
  }
  return enlarged;
}

/** Yields the same array for each repetition of a row. */
export function* enlargeRows(plane: Uint8Array, width: number, factor: number): Generator<Uint8Array> {
  for (let start = 0; start < plane.length; start += width) {
    const row = enlargeRow(plane.subarray(start, start + width), factor);
    for (let i = 0; i < factor; i++) yield row;
  }
}

/** Yields the cells of the enlarged field in index order. */
export function* enlargeField(field: CellGrid, factor: number): Generator<Uint8Array> {
  if (factor === 1) yield field.cells;
  else if (field.shape === 'flat') yield* enlargeRows(field.cells, field.width, factor);
  else {
    for (let z = 0; z < field.height; z++) {
      const rows = [...enlargeRows(getLayerCells(field, z), field.width, factor)];
      for (let i = 0; i < factor; i++) yield* rows;
    }
  }
}
