// The rectangles of cells that the flat view shows: a flat field, or a cross-section or the top view of a solid.
import { EMPTY } from '#core/message/model';
import type { CellGrid } from '#core/receiver/field';
import { countLayerCells, createGrid, type Grid, getCellIndex } from '#core/receiver/grid';
import { type Axis, Z_AXIS } from '#core/util/vec3';

export interface FieldSlice {
  /** Always flat. */
  readonly field: CellGrid;
  /** Whether the source field wraps along the slice's horizontal and vertical axis. */
  readonly wraps: readonly [boolean, boolean];
  /** The index, in the source field, of the cell that is shown at `column` and `row`. */
  readonly getSourceIndex: (column: number, row: number) => number;
}

export function createFlatSlice(field: CellGrid): FieldSlice {
  return { field, wraps: [true, false], getSourceIndex: (column, row) => getCellIndex([column, row], field) };
}

function sampleSolid(
  solid: CellGrid,
  grid: Grid,
  hiddenMaterials: readonly number[],
  { wraps, getSourceIndex }: Omit<FieldSlice, 'field'>,
): FieldSlice {
  const cells = new Uint8Array(grid.width * grid.height).map((_, index) => {
    const material = solid.cells[getSourceIndex(index % grid.width, Math.floor(index / grid.width))];
    return hiddenMaterials.includes(material) ? EMPTY : material;
  });
  return { field: { ...grid, cells }, wraps, getSourceIndex };
}

/** One layer perpendicular to `axis`. A horizontal one is oriented as the top view, and a vertical one has z up. */
export function createCrossSection(
  solid: CellGrid,
  axis: Axis,
  layer: number,
  hiddenMaterials: readonly number[],
): FieldSlice {
  const { width, depth, height } = solid;
  const isHorizontal = axis === Z_AXIS;
  const getSourceIndex = (column: number, row: number): number => {
    if (isHorizontal) return getCellIndex([column, row, layer], solid);
    const z = height - 1 - row;
    return getCellIndex(axis === 0 ? [layer, column, z] : [column, layer, z], solid);
  };
  const grid = createGrid(axis === 0 ? depth : width, 1, isHorizontal ? depth : height);
  return sampleSolid(solid, grid, hiddenMaterials, { wraps: [true, isHorizontal], getSourceIndex });
}

/** The ground plan: each column's highest cell at or below `maxZ` that is neither empty nor hidden. */
export function createTopViewSlice(
  solid: CellGrid,
  maxZ: number,
  hiddenMaterials: readonly number[],
): FieldSlice {
  const layerStride = countLayerCells(solid);
  const skippedMask = [EMPTY, ...hiddenMaterials].reduce((mask, material) => mask | (1 << material), 0);
  const getSourceIndex = (column: number, row: number): number => {
    let index = getCellIndex([column, row, maxZ], solid);
    while (index >= layerStride && (skippedMask >> solid.cells[index]) & 1) index -= layerStride;
    return index;
  };
  const grid = createGrid(solid.width, 1, solid.depth);
  return sampleSolid(solid, grid, hiddenMaterials, { wraps: [true, true], getSourceIndex });
}

/** An SVG path, in cells, around the slice's cells whose source index satisfies `isIncluded`. */
export function traceSliceBorder(
  { field: { width, height }, getSourceIndex }: FieldSlice,
  isIncluded: (sourceIndex: number) => boolean,
): string {
  const isInside = (column: number, row: number): boolean =>
    column >= 0 && column < width && row >= 0 && row < height && isIncluded(getSourceIndex(column, row));
  let path = '';
  for (let row = 0; row <= height; row++) {
    for (let column = 0; column <= width; column++) {
      const isCellInside = isInside(column, row);
      if (isCellInside !== isInside(column, row - 1)) path += `M${column} ${row}h1`;
      if (isCellInside !== isInside(column - 1, row)) path += `M${column} ${row}v1`;
    }
  }
  return path;
}
