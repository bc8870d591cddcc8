// A message's marks in cell coordinates, for formats that export them as objects.
import { type Mark, type Message, type Position, getStampedMaterial } from '#core/message/model';
import { convertPositionToCell } from '#core/receiver/footprint';
import type { Field } from '#core/receiver/field';
import { countLayerCells, type Grid } from '#core/receiver/grid';
import { computeVisibleSurface } from '#core/receiver/surface';
import { isVisibleMatter, type Vocabulary } from '#core/vocabulary/vocabulary';

export interface ExportedMark {
  readonly name: string;
  /** `stage` and `mark` count from 1, `mark` within its stage. */
  readonly stage: number;
  readonly mark: number;
  /** The value that `Field.clamps` holds for this mark. */
  readonly number: number;
  readonly kind: Mark['kind'];
  readonly material: number;
  /** In cells, from the centre of a bend's cell to the edge of the footprint. */
  readonly radius: number;
  /** The cell of each bend. There is at least one. */
  readonly bends: Position[];
}

/** Skips paths without bends, which cover no cells. */
export function* iterateExportedMarks({ stages }: Message, grid: Grid): Generator<ExportedMark> {
  let number = 0;
  for (const [stageIndex, { marks }] of stages.entries()) {
    for (const [markIndex, { kind, material, radius, positions }] of marks.entries()) {
      number++;
      if (positions.length === 0) continue;
      yield {
        name: `stage ${stageIndex + 1} mark ${markIndex + 1}`,
        stage: stageIndex + 1,
        mark: markIndex + 1,
        number,
        kind,
        material: getStampedMaterial(material),
        radius: (radius * grid.width) / 1024 + 0.5,
        bends: positions.map((position) => convertPositionToCell(position, grid)),
      };
    }
  }
}

/**
 * Returns a lookup of a mark's standing height at a bend in a solid: the floor of a cavity, the top of matter, or
 * the terrain surface if the mark clamps no cell in that column.
 */
export function createMarkHeightLookup(
  field: Field,
  vocabulary: Vocabulary,
): (mark: ExportedMark, bend: Position) => number {
  const { cells, clamps, width, height } = field;
  const columnCount = countLayerCells(field);
  const surface = computeVisibleSurface(field, vocabulary);
  // A message can have two million bends, so each column's scan is cached.
  const columns = new Array<Map<number, number> | undefined>(columnCount);
  const scanColumn = (column: number): Map<number, number> => {
    const heights = new Map<number, number>();
    for (let z = 0, index = column; z < height; z++, index += columnCount) {
      if (clamps[index] === 0) continue;
      if (isVisibleMatter(vocabulary, cells[index])) heights.set(clamps[index], z + 1);
      else if (!heights.has(clamps[index])) heights.set(clamps[index], z);
    }
    return heights;
  };
  return ({ number }, { x, y }) => {
    const column = x + width * y;
    return (columns[column] ??= scanColumn(column)).get(number) ?? surface[column];
  };
}
