// A field's extents, their limits, and conversion between cell indices and coordinates.
import { createSuccess, createFailure, type Result } from '#core/input/result';

export const SHAPES = ['flat', 'solid'] as const;
export type Shape = (typeof SHAPES)[number];

/**
 * A field is `height` layers of `depth` rows of `width` cells. A flat field has depth 1, and its first layer is the
 * top; a solid's first layer is the floor. Create one with `createGrid`, which derives `shape` from `depth`.
 */
export interface Grid {
  readonly shape: Shape;
  readonly width: number;
  readonly depth: number;
  readonly height: number;
}

/** A square or a cube, as commands, stored files and the package name it. */
export interface Resolution {
  readonly shape: Shape;
  readonly size: number;
}

/** The limits of an extent. engines/cpu/kernel/memory.ts cannot import the maxima and repeats them. */
export const MIN_GRID_SIZE = 8;
export const MAX_GRID_SIZE: Readonly<Record<Shape, number>> = { flat: 4096, solid: 256 };

export function createGrid(width: number, depth: number, height: number): Grid {
  return { shape: depth === 1 ? 'flat' : 'solid', width, depth, height };
}

export function toGrid({ shape, size }: Resolution): Grid {
  return createGrid(size, shape === 'flat' ? 1 : size, size);
}

export function toResolution({ shape, width }: Grid): Resolution {
  return { shape, size: width };
}

/** The extents alone, without the cells of a field. */
export function copyGrid({ width, depth, height }: Grid): Grid {
  return createGrid(width, depth, height);
}

export function isSameGrid(a: Grid, b: Grid): boolean {
  return a.width === b.width && a.depth === b.depth && a.height === b.height;
}

export function scaleGrid({ shape, width, depth, height }: Grid, factor: number): Grid {
  return createGrid(width * factor, shape === 'flat' ? 1 : depth * factor, height * factor);
}

/** `grid` scaled to `width`, with the other extents rounded to valid values. */
export function resizeGrid(grid: Grid, width: number): Grid {
  const scaleExtent = (extent: number): number =>
    Math.max(MIN_GRID_SIZE, 2 * Math.round((extent * width) / grid.width / 2));
  return createGrid(width, grid.shape === 'flat' ? 1 : scaleExtent(grid.depth), scaleExtent(grid.height));
}

export function validateGrid(shape: Shape, size: number): Result<Grid> {
  if (size % 2 === 0 && size >= MIN_GRID_SIZE && size <= MAX_GRID_SIZE[shape])
    return createSuccess(toGrid({ shape, size }));
  const range = `from ${MIN_GRID_SIZE} to ${MAX_GRID_SIZE[shape]}`;
  return createFailure('bad-size', `A ${shape} size must be an even number ${range}; got ${size}.`);
}

export function countLayerCells({ width, depth }: Grid): number {
  return width * depth;
}

export function countGridCells({ width, depth, height }: Grid): number {
  return width * depth * height;
}

/** The extents along x and y, and along z in a solid. */
export function getExtents({ shape, width, depth, height }: Grid): number[] {
  return shape === 'flat' ? [width, height] : [width, depth, height];
}

/** The extent along y, which marks are drawn on: the height of a flat field, or the depth of a solid's ground plan. */
export function getExtentY({ shape, depth, height }: Grid): number {
  return shape === 'flat' ? height : depth;
}

export function formatGrid(grid: Grid): string {
  const extents = getExtents(grid);
  if (extents.some((extent) => extent !== grid.width)) return extents.join(' × ');
  return `${grid.width}${grid.shape === 'flat' ? '²' : '³'}`;
}

/** x and y, and z in a solid. */
export function getCellCoordinates(index: number, grid: Grid): number[] {
  const x = index % grid.width;
  const row = Math.floor(index / grid.width);
  return grid.shape === 'flat' ? [x, row] : [x, row % grid.depth, Math.floor(row / grid.depth)];
}

export function getCellIndex([x, y, z = 0]: readonly number[], { width, depth }: Grid): number {
  return x + width * (y + depth * z);
}

export function getCellParity(index: number, grid: Grid): number {
  return getCellCoordinates(index, grid).reduce((sum, coordinate) => sum + coordinate) & 1;
}

/** The spec's `up`: a layer's distance from the floor. */
export function getLayerHeight(layer: number, { shape, height }: Grid): number {
  return shape === 'flat' ? height - 1 - layer : layer;
}

/** Writes the indices of a cell's face neighbours to `output`, and returns their count. Horizontal axes wrap. */
export function findNeighbours(grid: Grid, index: number, output: Int32Array): number {
  const { width } = grid;
  const area = countLayerCells(grid);
  const x = index % width;
  let count = 0;
  output[count++] = x > 0 ? index - 1 : index - 1 + width;
  output[count++] = x < width - 1 ? index + 1 : index + 1 - width;
  if (grid.shape === 'solid') {
    const column = index % area;
    output[count++] = column >= width ? index - width : index - width + area;
    output[count++] = column < area - width ? index + width : index + width - area;
  }
  if (index >= area) output[count++] = index - area;
  if (index < countGridCells(grid) - area) output[count++] = index + area;
  return count;
}
