// The solid's cameras and their projections. Seen from above, x runs right and y down, as on the ground plan.
import { EMPTY } from '#core/message/model';
import type { CellGrid } from '#core/receiver/field';
import { countLayerCells, getExtents, type Grid } from '#core/receiver/grid';
import { AXES, computeDirection, computeDotProduct, mapAxes, type Vec3 } from '#core/util/vec3';

/** At any position, inside or outside the block. Angles are in radians. */
export interface FirstPersonCamera {
  /** In cells. In a repeating world, x and y may be any number. */
  readonly position: Vec3;
  /** 0 looks along +x and π/2 along +y, so increasing it turns right. */
  readonly yaw: number;
  /** Above the horizon. */
  readonly pitch: number;
  /** Across the image's shorter side. */
  readonly fieldOfView: number;
}

/** Orbits the block. Angles are in radians. */
export interface OrbitCamera {
  /** The direction from `centre` to the camera, around the z axis. */
  readonly azimuth: number;
  /** Above the horizon. */
  readonly pitch: number;
  readonly zoom: number;
  /** The point that it looks at, as a fraction of the extent on each axis. */
  readonly centre: Vec3;
  readonly perspective: boolean;
}

/** (0, 0) is the image's centre, and its nearer edges are at distance 1. */
export type ScreenPoint = readonly [right: number, down: number];

/** Per unit of a `ScreenPoint`, a ray's origin moves by `orthoScale` and its direction by `perspectiveScale`. */
export interface RayProjection {
  readonly eye: Vec3;
  readonly forward: Vec3;
  readonly right: Vec3;
  readonly down: Vec3;
  readonly orthoScale: number;
  readonly perspectiveScale: number;
}

/** As a multiple of the largest extent: about half a cube's diagonal, so that the block fits from every side. */
const VIEW_RADIUS = 0.88;
const ORBIT_DISTANCE = 3.4;
const ISOMETRIC_PITCH = Math.atan(Math.SQRT1_2);
/** A layer in which at most one cell in this many is matter does not count as occupied. */
const SPARSE_LAYER_RATIO = 600;

export function getMaxExtent(grid: Grid): number {
  return Math.max(...getExtents(grid));
}

/** The fraction of a solid's height up to its highest occupied layer, which the default orbit frames. */
export function getOccupiedHeightFraction(solid: CellGrid): number {
  const { cells, height } = solid;
  const layerStride = countLayerCells(solid);
  for (let z = height - 1; z > 0; z--) {
    let matterCount = 0;
    for (let index = z * layerStride; index < (z + 1) * layerStride; index++)
      if (cells[index] !== EMPTY) matterCount++;
    if (matterCount > layerStride / SPARSE_LAYER_RATIO) return (z + 1) / height;
  }
  return 1 / height;
}

/**
 * Looks from the corner of maximum x and y, as an exported image does, and frames the block up to `heightFraction`.
 * Without `perspective` it is isometric.
 */
export function createDefaultOrbit(perspective: boolean, heightFraction = 1): OrbitCamera {
  return {
    azimuth: Math.PI / 4,
    pitch: perspective ? 0.52 : ISOMETRIC_PITCH,
    zoom: Math.min(1.15, 1.42 - 0.4 * heightFraction),
    centre: [0.5, 0.5, heightFraction / 2 - (perspective ? 0.08 : 0)],
    perspective,
  };
}

function computeBasis(yaw: number, pitch: number): Pick<RayProjection, 'forward' | 'right' | 'down'> {
  return {
    forward: computeDirection(yaw, pitch),
    right: computeDirection(yaw + Math.PI / 2, 0),
    down: computeDirection(yaw, pitch - Math.PI / 2),
  };
}

/** Each extent as a fraction of the largest. */
function getRelativeExtents(grid: Grid): number[] {
  return getExtents(grid).map((extent) => extent / getMaxExtent(grid));
}

export function createProjection(camera: FirstPersonCamera | OrbitCamera, grid: Grid): RayProjection {
  if ('position' in camera) {
    const { position, yaw, pitch, fieldOfView } = camera;
    return {
      ...computeBasis(yaw, pitch),
      eye: position,
      orthoScale: 0,
      perspectiveScale: Math.tan(fieldOfView / 2),
    };
  }
  const { azimuth, pitch, zoom, centre, perspective } = camera;
  const basis = computeBasis(azimuth + Math.PI, -pitch);
  const maxExtent = getMaxExtent(grid);
  const relativeExtents = getRelativeExtents(grid);
  return {
    ...basis,
    eye: mapAxes(
      (axis) => maxExtent * (centre[axis] * relativeExtents[axis] - ORBIT_DISTANCE * basis.forward[axis]),
    ),
    orthoScale: perspective ? 0 : (maxExtent * VIEW_RADIUS) / zoom,
    perspectiveScale: perspective ? VIEW_RADIUS / zoom / ORBIT_DISTANCE : 0,
  };
}

/** Moves `centre` so that the image shifts by the given offset. */
export function panOrbit(orbit: OrbitCamera, grid: Grid, [deltaX, deltaY]: ScreenPoint): OrbitCamera {
  const { right, down } = createProjection(orbit, grid);
  const relativeExtents = getRelativeExtents(grid);
  const centre = mapAxes((axis) => {
    const shift = ((deltaX * right[axis] + deltaY * down[axis]) * VIEW_RADIUS) / orbit.zoom;
    return Math.min(1.25, Math.max(-0.25, orbit.centre[axis] - shift / relativeExtents[axis]));
  });
  return { ...orbit, centre };
}

export function createCameraRay(
  projection: RayProjection,
  [x, y]: ScreenPoint,
): { origin: Vec3; direction: Vec3 } {
  const { eye, forward, right, down, orthoScale, perspectiveScale } = projection;
  const lateral = mapAxes((axis) => x * right[axis] + y * down[axis]);
  return {
    origin: mapAxes((axis) => eye[axis] + orthoScale * lateral[axis]),
    direction: mapAxes((axis) => forward[axis] + perspectiveScale * lateral[axis]),
  };
}

/** `point` must be in front of the camera. */
export function projectPoint(projection: RayProjection, point: Vec3): ScreenPoint {
  const { eye, forward, right, down, orthoScale, perspectiveScale } = projection;
  const offset = mapAxes((axis) => point[axis] - eye[axis]);
  const scale = orthoScale + perspectiveScale * computeDotProduct(offset, forward);
  return [computeDotProduct(offset, right) / scale, computeDotProduct(offset, down) / scale];
}

/** The corners of the three faces of `cell` that face the camera. */
export function projectCellFaces(projection: RayProjection, cell: Vec3): ScreenPoint[][] {
  const { direction } = createCameraRay(projection, projectPoint(projection, cell));
  return AXES.map((normalAxis) =>
    [0, 1, 3, 2].map((corner) => {
      const offsets = [Number(direction[normalAxis] < 0), corner & 1, corner >> 1];
      const point = mapAxes((axis) => cell[axis] + offsets[(axis + 3 - normalAxis) % 3]);
      return projectPoint(projection, point);
    }),
  );
}
