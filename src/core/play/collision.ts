// The player's collision box. Its position is the centre of its bottom face.
import { type Axis, type Vec3, mapAxes } from '#core/util/vec3';
import { isCollidableAt, isLiquidAt, type Terrain, wrapPosition } from './terrain';

/** The box's dimensions and every position are multiples of 2⁻¹⁶, so sums are exact and cannot round into a wall. */
const HALF_WIDTH = 0.3125;
const HEIGHT = 1.75;
const WAIST_HEIGHT = 0.5;
const LOW_OFFSET: Vec3 = [HALF_WIDTH, HALF_WIDTH, 0];
const HIGH_OFFSET: Vec3 = [HALF_WIDTH, HALF_WIDTH, HEIGHT];
/** Less than one cell, so that no wall is skipped. */
const MAX_STEP_LENGTH = 0.5;

export function quantizeLength(length: number): number {
  return Math.round(length * 2 ** 16) / 2 ** 16;
}

/** The cells that the box overlaps, not wrapped. Touching a face is no overlap. */
export function listBodyCells(position: Vec3): Vec3[] {
  const low = mapAxes((axis) => Math.floor(position[axis] - LOW_OFFSET[axis]));
  const high = mapAxes((axis) => Math.ceil(position[axis] + HIGH_OFFSET[axis]));
  const cells: Vec3[] = [];
  for (let z = low[2]; z < high[2]; z++) {
    for (let y = low[1]; y < high[1]; y++) {
      for (let x = low[0]; x < high[0]; x++) cells.push([x, y, z]);
    }
  }
  return cells;
}

export function canBodyFit(terrain: Terrain, position: Vec3): boolean {
  return !listBodyCells(position).some((cell) => isCollidableAt(terrain, cell));
}

export function isStanding(terrain: Terrain, [x, y, z]: Vec3): boolean {
  return Number.isInteger(z) && !canBodyFit(terrain, [x, y, z - MAX_STEP_LENGTH]);
}

export function isSwimming(terrain: Terrain, [x, y, z]: Vec3): boolean {
  return isLiquidAt(terrain, [Math.floor(x), Math.floor(y), Math.floor(z + WAIST_HEIGHT)]);
}

export interface AxisMove {
  readonly position: Vec3;
  readonly isBlocked: boolean;
}

/** Moves the box by `distance`, or until it collides. It must fit at `start`. */
export function moveAlongAxis(terrain: Terrain, start: Vec3, axis: Axis, distance: number): AxisMove {
  const getPosition = (coordinate: number): Vec3 =>
    wrapPosition(
      mapAxes((other) => (other === axis ? coordinate : start[other])),
      terrain,
    );
  let coordinate = start[axis];
  for (let remaining = quantizeLength(distance); remaining !== 0;) {
    const step = Math.max(-MAX_STEP_LENGTH, Math.min(MAX_STEP_LENGTH, remaining));
    if (!canBodyFit(terrain, getPosition(coordinate + step))) {
      const contact =
        step > 0
          ? Math.ceil(coordinate + HIGH_OFFSET[axis]) - HIGH_OFFSET[axis]
          : Math.floor(coordinate - LOW_OFFSET[axis]) + LOW_OFFSET[axis];
      return { position: getPosition(contact), isBlocked: true };
    }
    coordinate += step;
    remaining -= step;
  }
  return { position: getPosition(coordinate), isBlocked: false };
}
