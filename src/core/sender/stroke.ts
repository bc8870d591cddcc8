// Simplifies a freehand stroke to the bends of a path.
import { MAX_BEND_COUNT, type Position } from '#core/message/model';

/** In 4095ths of the width: about 1.5 pixels of a small preview. */
const TOLERANCE = 24;

export function getDistanceToSegment(point: Position, start: Position, end: Position): number {
  const dx = end.x - start.x;
  const dy = end.y - start.y;
  const projection = ((point.x - start.x) * dx + (point.y - start.y) * dy) / (dx * dx + dy * dy || 1);
  const t = Math.max(0, Math.min(1, projection));
  return Math.hypot(point.x - start.x - t * dx, point.y - start.y - t * dy);
}

/** Douglas–Peucker, farthest point first, until all points are within the tolerance or the bend limit is reached. */
export function simplifyStroke(stroke: readonly Position[]): Position[] {
  if (stroke.length <= 2) return [...stroke];
  const bendIndices = [0, stroke.length - 1];
  while (bendIndices.length < MAX_BEND_COUNT) {
    let farthest = { distance: TOLERANCE, index: -1, segment: -1 };
    for (let segment = 1; segment < bendIndices.length; segment++) {
      const startIndex = bendIndices[segment - 1];
      const endIndex = bendIndices[segment];
      for (let index = startIndex + 1; index < endIndex; index++) {
        const distance = getDistanceToSegment(stroke[index], stroke[startIndex], stroke[endIndex]);
        if (distance > farthest.distance) farthest = { distance, index, segment };
      }
    }
    if (farthest.index < 0) break;
    bendIndices.splice(farthest.segment, 0, farthest.index);
  }
  return bendIndices.map((index) => stroke[index]);
}
