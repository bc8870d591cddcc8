// Explains why each mark of a stamp step covers or misses a cell, in the terms of docs/language.md, section 5.
import type { Mark } from '#core/message/model';
import type { Grid } from '../grid';
import { interpolateSpine, convertPositionToCell, computeRadiusSquared, countSpineSteps } from '../footprint';
import { computeDepthRange, isSurfaceAnchored } from '../stamp';

/** Its keys are in the output of `explain --json`. */
export interface MarkCoverage {
  /** The index of the mark within its stage, from 0. */
  readonly mark: number;
  /** The end cells of the nearest segment, and the nearest spine cell on it. */
  readonly bends: number[][];
  readonly nearest: number[];
  readonly distanceSquared: number;
  readonly radiusSquared: number;
  /** The z range in a solid, not clipped to the grid. `from` is inclusive and `to` exclusive. */
  readonly depth: Record<'from' | 'to', number> | null;
  readonly covers: boolean;
}

type NearestSpineCell = Pick<MarkCoverage, 'bends' | 'nearest' | 'distanceSquared'>;

const MAX_LISTED_MARKS = 8;

function findNearestSpineCell({ positions }: Mark, [x, y]: readonly number[], grid: Grid): NearestSpineCell {
  const bends = positions.map((position) => convertPositionToCell(position, grid));
  let best: NearestSpineCell = { bends: [], nearest: [], distanceSquared: Infinity };
  for (let bend = Math.min(1, bends.length - 1); bend < bends.length; bend++) {
    const a = bends[Math.max(0, bend - 1)];
    const b = bends[bend];
    for (let i = 0, stepCount = countSpineSteps(a, b); i <= stepCount; i++) {
      const nearest = [interpolateSpine(a.x, b.x, i, stepCount), interpolateSpine(a.y, b.y, i, stepCount)];
      const distanceSquared = (x - nearest[0]) ** 2 + (y - nearest[1]) ** 2;
      if (distanceSquared >= best.distanceSquared) continue;
      best = { bends: [...new Set([a, b])].map((end) => [end.x, end.y]), nearest, distanceSquared };
    }
  }
  return best;
}

function computeZRange(mark: Mark, height: number, surface: number): MarkCoverage['depth'] {
  const [low, high] = computeDepthRange(mark, height);
  const origin = isSurfaceAnchored(mark) ? surface : 0;
  return { from: origin + low, to: origin + high };
}

/**
 * The marks that cover `cell` or are nearest to it, in message order. `surface` is the height of the cell's column, or
 * null before the restamp step, when marks that follow the surface are omitted.
 */
export function computeMarkCoverage(
  marks: readonly Mark[],
  cell: readonly number[],
  grid: Grid,
  surface: number | null,
): MarkCoverage[] {
  const z = cell.at(2);
  const coverages = marks.flatMap((mark, index): MarkCoverage | [] => {
    if (mark.positions.length === 0 || (z !== undefined && surface === null && isSurfaceAnchored(mark)))
      return [];
    const spine = findNearestSpineCell(mark, cell, grid);
    const radiusSquared = computeRadiusSquared(mark, grid.width);
    const depth = z === undefined ? null : computeZRange(mark, grid.height, surface ?? 0);
    const covers =
      spine.distanceSquared <= radiusSquared && (!depth || (cell[2] >= depth.from && cell[2] < depth.to));
    return { mark: index, ...spine, radiusSquared, depth, covers };
  });
  const getDistance = ({ covers, distanceSquared, radiusSquared }: MarkCoverage): number =>
    covers ? -1 : Math.max(0, Math.sqrt(distanceSquared) - Math.sqrt(radiusSquared));
  return coverages
    .sort((a, b) => getDistance(a) - getDistance(b) || b.mark - a.mark)
    .slice(0, MAX_LISTED_MARKS)
    .sort((a, b) => a.mark - b.mark);
}
