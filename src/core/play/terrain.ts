// A solid as the player meets it: x and y wrap, there is an indestructible floor below, and open sky above.
import type { CellGrid } from '#core/receiver/field';
import { type Grid, getCellIndex } from '#core/receiver/grid';
import { type Vec3, wrapCoordinate } from '#core/util/vec3';
import { isSolidMatter, type Vocabulary } from '#core/vocabulary/vocabulary';

export interface Terrain extends CellGrid {
  /** Determines which materials are solid and which are liquid. */
  readonly vocabulary: Vocabulary;
}

/** Wraps x and y into the grid, and leaves z unchanged. */
export function wrapPosition([x, y, z]: Vec3, { width, depth }: Grid): Vec3 {
  return [wrapCoordinate(x, width), wrapCoordinate(y, depth), z];
}

/** z must be inside the grid. */
export function getWrappedIndex(cell: Vec3, grid: Grid): number {
  return getCellIndex(wrapPosition(cell, grid), grid);
}

export function isCollidableAt(terrain: Terrain, cell: Vec3): boolean {
  const [, , z] = cell;
  if (z < 0) return true;
  return (
    z < terrain.height && isSolidMatter(terrain.vocabulary, terrain.cells[getWrappedIndex(cell, terrain)])
  );
}

export function isLiquidAt(terrain: Terrain, cell: Vec3): boolean {
  const [, , z] = cell;
  if (z < 0 || z >= terrain.height) return false;
  return terrain.vocabulary[terrain.cells[getWrappedIndex(cell, terrain)]].liquid;
}
