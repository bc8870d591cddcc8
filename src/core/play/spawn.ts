// Finds positions at which the player fits: at the start, and after the terrain has changed.
import type { Field } from '#core/receiver/field';
import { type Grid, getCellIndex } from '#core/receiver/grid';
import { computeVisibleSurface } from '#core/receiver/surface';
import { isSolidMatter, type Vocabulary } from '#core/vocabulary/vocabulary';
import { computeDirection, Z_AXIS, type Vec3, mapAxes } from '#core/util/vec3';
import { quantizeLength, canBodyFit, isStanding, isSwimming, moveAlongAxis } from './collision';
import { EYE_HEIGHT, type PlayerPose } from './player';
import { castRay } from './ray';
import { type Terrain, wrapPosition } from './terrain';

const CANDIDATES_PER_AXIS = 12;
const CANDIDATE_YAWS = Array.from({ length: 8 }, (_, index) => (index * Math.PI) / 4);
/** In cells. More clearance in one direction does not raise a candidate's score. */
const SUFFICIENT_CLEARANCE = 6;
const SPAWN_PITCH = -0.15;

/** Sorted by distance from the centre. */
function listCandidateColumns({ width, depth }: Grid): [x: number, y: number][] {
  const sampleAxis = (extent: number): number[] =>
    Array.from({ length: CANDIDATES_PER_AXIS }, (_, index) =>
      Math.floor((index * extent) / CANDIDATES_PER_AXIS),
    );
  const getCentreDistance = ([x, y]: number[]): number => Math.hypot(x - width / 2, y - depth / 2);
  const columns = sampleAxis(depth).flatMap((y) => sampleAxis(width).map((x): [number, number] => [x, y]));
  return columns.sort((a, b) => getCentreDistance(a) - getCentreDistance(b));
}

/** The unobstructed distance at eye height, for each of `CANDIDATE_YAWS`. */
function measureViewDistances(terrain: Terrain, [x, y, z]: Vec3): number[] {
  const maxDistance = Math.min(terrain.width, terrain.depth) / 2;
  return CANDIDATE_YAWS.map((yaw) => {
    const ray = { origin: [x, y, z + EYE_HEIGHT] as const, direction: computeDirection(yaw, 0), maxDistance };
    const isHit = (material: number): boolean => isSolidMatter(terrain.vocabulary, material);
    return castRay(terrain, { ...ray, wraps: true }, isHit)?.distance ?? maxDistance;
  });
}

/**
 * Prefers dry ground with clearance, and faces the longest view. It always succeeds: a world of rock has its top, and a
 * world of air its floor.
 */
export function findSpawnPose(field: Field, vocabulary: Vocabulary): PlayerPose {
  const terrain = { ...field, vocabulary };
  const surface = computeVisibleSurface(field, vocabulary);
  const candidates = listCandidateColumns(field).map(([x, y]) => {
    const surfacePosition = findFreePosition(terrain, [
      x + 0.5,
      y + 0.5,
      surface[getCellIndex([x, y], field)],
    ]);
    const isDry = isStanding(terrain, surfacePosition) && !isSwimming(terrain, surfacePosition);
    const position = isDry ? surfacePosition : findLandingPosition(terrain, surfacePosition);
    const viewDistances = measureViewDistances(terrain, position);
    const clearance = viewDistances.reduce(
      (sum, distance) => sum + Math.min(SUFFICIENT_CLEARANCE, distance),
      0,
    );
    const yaw = CANDIDATE_YAWS[viewDistances.indexOf(Math.max(...viewDistances))];
    return { position, yaw, score: clearance + (isDry ? CANDIDATE_YAWS.length * SUFFICIENT_CLEARANCE : 0) };
  });
  const { position, yaw } = candidates.reduce((best, other) => (other.score > best.score ? other : best));
  return { position, yaw, pitch: SPAWN_PITCH };
}

/** Descends to the ground, or to just inside a liquid. */
function findLandingPosition(terrain: Terrain, start: Vec3): Vec3 {
  let position = start;
  while (!isSwimming(terrain, position) && !isStanding(terrain, position))
    position = moveAlongAxis(terrain, position, Z_AXIS, -1).position;
  return position;
}

const AXIS_OFFSETS = [0, 1, -1, 2, -2];
/** Sorted by distance, with up before down. */
const NEARBY_OFFSETS = AXIS_OFFSETS.flatMap((z) =>
  AXIS_OFFSETS.flatMap((y) => AXIS_OFFSETS.map((x): Vec3 => [x, y, z])),
).sort((a, b) => Math.hypot(...a) - Math.hypot(...b));

/** `requested` if the player fits there. Otherwise a position nearby or, failing that, the first one above it. */
export function findFreePosition(terrain: Terrain, requested: Vec3): Vec3 {
  const normalizePosition = (position: Vec3): Vec3 =>
    wrapPosition(
      mapAxes((axis) => quantizeLength(position[axis])),
      terrain,
    );
  if (canBodyFit(terrain, normalizePosition(requested))) return normalizePosition(requested);
  const cellCentre = mapAxes((axis) => Math.floor(requested[axis]) + (axis === Z_AXIS ? 0 : 0.5));
  const getOffsetPosition = (offset: Vec3): Vec3 =>
    normalizePosition(mapAxes((axis) => cellCentre[axis] + offset[axis]));
  const freeOffset = NEARBY_OFFSETS.find((offset) => canBodyFit(terrain, getOffsetPosition(offset)));
  if (freeOffset) return getOffsetPosition(freeOffset);
  let rise = 0;
  while (!canBodyFit(terrain, getOffsetPosition([0, 0, rise]))) rise++;
  return getOffsetPosition([0, 0, rise]);
}
