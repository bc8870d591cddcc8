// Three-dimensional vectors and boxes. z is up.
export type Vec3 = readonly [x: number, y: number, z: number];

export const AXES = [0, 1, 2] as const;
export type Axis = (typeof AXES)[number];
export const Z_AXIS = 2;

/** From `low` (inclusive) to `high` (exclusive). */
export interface Box3 {
  readonly low: Vec3;
  readonly high: Vec3;
}

export function mapAxes(getComponent: (axis: Axis) => number): Vec3 {
  return [getComponent(0), getComponent(1), getComponent(2)];
}

/** A missing z is 0. */
export function toVec3([x, y, z = 0]: readonly number[]): Vec3 {
  return [x, y, z];
}

export function computeDotProduct(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** A unit vector. `yaw` is 0 along +x and π/2 along +y, and `pitch` is above the xy plane. */
export function computeDirection(yaw: number, pitch: number): Vec3 {
  return [Math.cos(yaw) * Math.cos(pitch), Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch)];
}

/** The equivalent coordinate from 0 (inclusive) to `period` (exclusive). */
export function wrapCoordinate(coordinate: number, period: number): number {
  return ((coordinate % period) + period) % period;
}
