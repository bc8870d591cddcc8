// The player's edits. Replay logs store them, so their meaning never changes, and none depends on the vocabulary.
import { EMPTY } from '#core/message/model';
import type { Grid } from '#core/receiver/grid';
import { wrapCoordinate } from '#core/util/vec3';
import { getWrappedIndex } from './terrain';

export type FieldEdit =
  | readonly [kind: 'mine', x: number, y: number, z: number]
  | readonly [kind: 'blast', x: number, y: number, z: number, radius: number]
  | readonly [kind: 'build', x: number, y: number, z: number, material: number];

export function getEditMaterial(edit: FieldEdit): number {
  return edit[0] === 'build' ? edit[4] : EMPTY;
}

/** A blast is a sphere that wraps along x and y. In a small grid it can overlap itself, and visit a cell twice. */
export function visitEditCells(edit: FieldEdit, grid: Grid, visit: (index: number) => void): void {
  const [, x, y, z] = edit;
  const radius = edit[0] === 'blast' ? edit[4] : 0;
  for (let dz = Math.max(-radius, -z); dz <= Math.min(radius, grid.height - 1 - z); dz++) {
    for (let dy = -radius; dy <= radius; dy++) {
      // r² + r instead of r², so that no single cell protrudes at the poles.
      const maxDxSquared = radius * (radius + 1) - dz * dz - dy * dy;
      if (maxDxSquared < 0) continue;
      const maxDx = Math.floor(Math.sqrt(maxDxSquared));
      const rowStart = getWrappedIndex([0, y + dy, z + dz], grid);
      for (let dx = -maxDx; dx <= maxDx; dx++) visit(rowStart + wrapCoordinate(x + dx, grid.width));
    }
  }
}
