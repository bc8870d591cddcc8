// Traverses a solid field along a ray, one cell at a time.
import type { CellGrid } from '#core/receiver/field';
import { getExtents } from '#core/receiver/grid';
import { AXES, type Axis, mapAxes, toVec3, type Vec3, Z_AXIS } from '#core/util/vec3';
import { getWrappedIndex, wrapPosition } from './terrain';

export interface Ray {
  /** It may lie outside the block. */
  readonly origin: Vec3;
  /** Of any non-zero length. */
  readonly direction: Vec3;
  /** In cells. It may be Infinity for a ray that does not wrap. */
  readonly maxDistance: number;
  /** Whether the block repeats along x and y. */
  readonly wraps: boolean;
}

export interface RayHit {
  /** Wrapped into the block. */
  readonly cell: Vec3;
  readonly index: number;
  readonly material: number;
  /** The outward normal of the face through which the ray entered, or all zeros if it started in this cell. */
  readonly face: Vec3;
  /** In cells, from the origin to that face. */
  readonly distance: number;
}

/** The first cell within `maxDistance` whose material and z satisfy `isHit`, or null. */
export function castRay(
  field: CellGrid,
  { origin, direction, maxDistance, wraps }: Ray,
  isHit: (material: number, z: number) => boolean,
): RayHit | null {
  const length = Math.hypot(...direction);
  if (!(length > 0))
    throw new RangeError(`direction must have a positive length; got [${direction.join(', ')}].`);
  if (wraps && maxDistance === Infinity)
    throw new RangeError('maxDistance must be finite for a ray that wraps; got Infinity.');
  const extents = getExtents(field);
  const unit = mapAxes((axis) => direction[axis] / length);
  const boundedAxes: readonly Axis[] = wraps ? [Z_AXIS] : AXES;

  let distance = 0;
  let entryAxis: Axis | null = null;
  let endDistance = maxDistance;
  for (const axis of boundedAxes) {
    if (unit[axis] === 0) {
      if (origin[axis] < 0 || origin[axis] >= extents[axis]) return null;
      continue;
    }
    const [toLow, toHigh] = [-origin[axis] / unit[axis], (extents[axis] - origin[axis]) / unit[axis]];
    const near = Math.min(toLow, toHigh);
    if (near > distance) {
      distance = near;
      entryAxis = axis;
    }
    if (Math.max(toLow, toHigh) <= 0) return null;
    endDistance = Math.min(endDistance, Math.max(toLow, toHigh));
  }

  const cell = AXES.map((axis) => {
    const coordinate = Math.floor(origin[axis] + distance * unit[axis]);
    return boundedAxes.includes(axis) ? Math.min(extents[axis] - 1, Math.max(0, coordinate)) : coordinate;
  });
  const getBoundaryDistance = (axis: Axis): number =>
    unit[axis] === 0 ? Infinity : (cell[axis] + (unit[axis] > 0 ? 1 : 0) - origin[axis]) / unit[axis];

  while (
    distance <= endDistance &&
    boundedAxes.every((axis) => cell[axis] >= 0 && cell[axis] < extents[axis])
  ) {
    const index = getWrappedIndex(toVec3(cell), field);
    const material = field.cells[index];
    if (isHit(material, cell[Z_AXIS])) {
      const face = mapAxes((axis) => (axis === entryAxis ? -Math.sign(unit[axis]) : 0));
      return { cell: wrapPosition(toVec3(cell), field), index, material, face, distance };
    }
    entryAxis = AXES.reduce((first, axis) =>
      getBoundaryDistance(axis) < getBoundaryDistance(first) ? axis : first,
    );
    distance = Math.max(distance, getBoundaryDistance(entryAxis));
    cell[entryAxis] += Math.sign(unit[entryAxis]);
  }
  return null;
}
