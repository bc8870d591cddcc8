import { createSuccess, createFailure, type Result } from '#core/input/result';
import type { Field } from '#core/receiver/field';
import { getExtents, type Grid, formatGrid, type Shape, toGrid } from '#core/receiver/grid';
import { removeIsolatedCells } from '#core/receiver/isolated-cells';

export interface ExportOptions {
  /** Whether to remove isolated cells. */
  readonly tidy: boolean;
  /** The integer scale factor on every axis. */
  readonly enlarge: number;
  /** The edge length of an output cell in metres, for formats that have units. */
  readonly cellSize: number;
}

export const DEFAULT_EXPORT_OPTIONS: ExportOptions = { tidy: false, enlarge: 1, cellSize: 1 };

export const MAX_ENLARGED_SIZE: Readonly<Record<Shape, number>> = { flat: 8192, solid: 512 };

const MIN_CELL_SIZE = 0.001;
const MAX_CELL_SIZE = 1000;

export function validateExportOptions({ enlarge, cellSize }: ExportOptions, grid: Grid): Result<void> {
  if (!(cellSize >= MIN_CELL_SIZE && cellSize <= MAX_CELL_SIZE))
    return createFailure(
      'bad-cell-size',
      `Cell size must be from ${MIN_CELL_SIZE} to ${MAX_CELL_SIZE} metres; got ${cellSize}.`,
    );
  if (!Number.isInteger(enlarge) || enlarge < 1)
    return createFailure('bad-enlargement', `Enlargement must be an integer of at least 1; got ${enlarge}.`);
  const maxSize = MAX_ENLARGED_SIZE[grid.shape];
  if (getExtents(grid).every((extent) => extent * enlarge <= maxSize)) return createSuccess(undefined);
  const maxGrid = toGrid({ shape: grid.shape, size: maxSize });
  return createFailure(
    'bad-enlargement',
    `Size ${formatGrid(grid)} with enlargement ${enlarge} exceeds the maximum of ${formatGrid(maxGrid)}.`,
  );
}

/** The names of the filters applied after the build, as used in file names and labels. */
export function listFilterNames({ tidy, enlarge }: ExportOptions, edited = false): string[] {
  return [...(tidy ? ['tidy'] : []), ...(edited ? ['edited'] : []), ...(enlarge > 1 ? [`x${enlarge}`] : [])];
}

export function applyTidyFilter(field: Field, { tidy }: ExportOptions): Field {
  return tidy ? { ...field, cells: removeIsolatedCells(field) } : field;
}
