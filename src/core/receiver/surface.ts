// The surface of a solid (docs/language.md, section 5). shaders/surface.wgsl computes the same heights on the GPU.
import { EMPTY } from '#core/message/model';
import { isVisibleMatter, type Vocabulary } from '#core/vocabulary/vocabulary';
import type { CellGrid, Field } from './field';
import { countLayerCells, createGrid } from './grid';

/** For each column, at x + width·y: the lowest height that maximizes (matter cells − free empty cells) below it. */
export function computeSurfaceHeights(field: Field): Uint16Array {
  const { cells, clamps, height } = field;
  const columnCount = countLayerCells(field);
  const surface = new Uint16Array(columnCount);
  const sums = new Int16Array(columnCount);
  const maxSums = new Int16Array(columnCount);
  for (let z = 0, index = 0; z < height; z++) {
    for (let column = 0; column < columnCount; column++, index++) {
      if (cells[index] === EMPTY) {
        if (clamps[index] === 0) sums[column]--;
      } else if (++sums[column] > maxSums[column]) {
        maxSums[column] = sums[column];
        surface[column] = z + 1;
      }
    }
  }
  return surface;
}

/** The surface for exports and play, in which materials of opacity 0 count as empty space. Builds never use it. */
export function computeVisibleSurface(field: Field, vocabulary: Vocabulary): Uint16Array {
  const remapped = vocabulary.map((_, material) =>
    isVisibleMatter(vocabulary, material) ? material : EMPTY,
  );
  const isIdentity = remapped.every((value, material) => value === material);
  return computeSurfaceHeights(
    isIdentity ? field : { ...field, cells: field.cells.map((material) => remapped[material]) },
  );
}

/** A solid from above: the material just under each column's visible surface, or empty where that is 0. */
export function projectSurfaceCells(field: Field, vocabulary: Vocabulary): CellGrid {
  const columnCount = countLayerCells(field);
  const cells = Uint8Array.from(computeVisibleSurface(field, vocabulary), (height, column) =>
    height === 0 ? EMPTY : field.cells[column + columnCount * (height - 1)],
  );
  return { ...createGrid(field.width, 1, field.depth), cells };
}
