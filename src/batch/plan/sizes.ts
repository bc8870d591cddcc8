// Validates a recipe's sizes, and selects the reference sizes that drift is measured against.
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { type Grid, validateGrid, type Shape, SHAPES } from '#core/receiver/grid';
import type { Recipe } from './recipe';

export type ReferenceSizes = Readonly<Partial<Record<Shape, number>>>;

export function listRecipeGrids(recipe: Recipe): Result<Grid[]> {
  const grids: Grid[] = [];
  for (const shape of SHAPES) {
    for (const size of [...new Set(recipe[shape])].sort((a, b) => a - b)) {
      const grid = validateGrid(shape, size);
      if (!grid.ok) return grid;
      grids.push(grid.value);
    }
  }
  return grids.length + recipe.glow.length > 0
    ? createSuccess(grids)
    : createFailure('no-sizes', 'Give at least one flat or solid size, such as 64.');
}

/** For each shape, the first size in `recipe.reference` that the shape is built at, or else its largest size. */
export function selectReferenceSizes(recipe: Recipe): Result<ReferenceSizes> {
  const [flat, solid] = SHAPES.map(
    (shape) =>
      recipe.reference.find((size) => recipe[shape].includes(size)) ??
      recipe[shape].toSorted((a, b) => a - b).at(-1),
  );
  const invalidSize = recipe.reference.find((size) => size !== flat && size !== solid);
  return invalidSize === undefined
    ? createSuccess({ flat, solid })
    : createFailure(
        'bad-reference',
        `Invalid reference size ${invalidSize}: expected at most one per shape, from that shape’s sizes.`,
      );
}
