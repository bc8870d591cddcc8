// A field's cells in host memory: allocation, seeding and the fingerprint.
import { MATERIAL_COUNT } from '#core/message/model';
import { countGridCells, copyGrid, type Grid } from './grid';
import { computeDrawFromKeys, computeS1, SEEDING_STREAM } from './random';

export interface CellGrid extends Grid {
  /** One material per cell, at x + width·(y + depth·z). */
  readonly cells: Uint8Array<ArrayBuffer>;
}

export interface Field extends CellGrid {
  /** 0 for a free cell; otherwise the number of the mark that clamps it, counted from 1 across all stages. */
  readonly clamps: Uint16Array<ArrayBuffer>;
}

export function createEmptyField(grid: Grid): Field {
  const length = countGridCells(grid);
  return { ...copyGrid(grid), cells: new Uint8Array(length), clamps: new Uint16Array(length) };
}

/** V8 optimizes a separate function sooner than a loop in a long call: 8 ms for 128³ instead of 12. */
function seedRow(cells: Uint8Array, start: number, end: number, s0: number, s1: number): void {
  for (let index = start; index < end; index++)
    cells[index] = (MATERIAL_COUNT * computeDrawFromKeys(s0, s1, index, SEEDING_STREAM)) >> 24;
}

export function seedCells({ cells, width }: CellGrid, seed: number, s1 = computeS1(seed)): void {
  for (let start = 0; start < cells.length; start += width)
    seedRow(cells, start, start + width, seed | 0, s1);
}

export function createSeededField(grid: Grid, seed: number, s1?: number): Field {
  const field = createEmptyField(grid);
  seedCells(field, seed, s1);
  return field;
}

/**
 * The SHA-256 in hex. Web Crypto is five times as fast as JavaScript and runs on another thread. It copies `bytes`
 * synchronously, so the caller may modify them before the promise resolves.
 */
export async function computeFingerprint(bytes: Uint8Array): Promise<string> {
  return new Uint8Array(await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>)).toHex();
}
