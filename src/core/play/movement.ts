// Walking, jumping, swimming and flying. Lengths are in cells and times in seconds.
import { computeDirection, type Axis, Z_AXIS, type Vec3, mapAxes } from '#core/util/vec3';
import { isStanding, isSwimming, moveAlongAxis, type AxisMove } from './collision';
import { type Player, rotatePlayer } from './player';
import type { Terrain } from './terrain';

/** Each number is from −1 to 1. */
export interface MovementInput {
  readonly forward: number;
  readonly right: number;
  readonly up: number;
  readonly yaw: number;
  readonly pitch: number;
  readonly sprint: boolean;
}

export const NO_MOVEMENT_INPUT: MovementInput = {
  forward: 0,
  right: 0,
  up: 0,
  yaw: 0,
  pitch: 0,
  sprint: false,
};

const MOVEMENT_MODES = {
  walking: { speed: 4.5, acceleration: 50 },
  falling: { speed: 4.5, acceleration: 20 },
  swimming: { speed: 3, acceleration: 40 },
  flying: { speed: 12, acceleration: 80 },
};
export type MovementMode = keyof typeof MOVEMENT_MODES;

const SPRINT_FACTOR = 1.8;
const GRAVITY = 28;
/** Gives a jump of 2.2 cells. A ledge of one cell is climbed without jumping. */
const JUMP_SPEED = 11;
const MAX_FALL_SPEED = 40;
const RADIANS_PER_SECOND = 1.9;
const EYE_RECOVERY_SPEED = 9;
/** Keeps the eye inside the collision box. */
const MAX_EYE_LAG = 1.55;
/** The ceiling above the block, as a fraction of its height. */
const MAX_ALTITUDE_FRACTION = 0.5;
export const MAX_TICK_SECONDS = 1 / 120;

export function getMovementMode(terrain: Terrain, { position, flying }: Player): MovementMode {
  if (flying) return 'flying';
  if (isSwimming(terrain, position)) return 'swimming';
  return isStanding(terrain, position) ? 'walking' : 'falling';
}

/** Whether the state stays constant without input. A swimmer neither sinks nor rises. */
export function isAtRest(terrain: Terrain, player: Player): boolean {
  const isStill = player.eyeLag === 0 && player.velocity.every((speed) => speed === 0);
  return isStill && getMovementMode(terrain, player) !== 'falling';
}

/** Simulates `seconds` of movement. The player must fit at their position. */
export function stepPlayer(terrain: Terrain, player: Player, input: MovementInput, seconds: number): Player {
  const tickCount = Math.ceil(seconds / MAX_TICK_SECONDS);
  let current = player;
  for (let index = 0; index < tickCount; index++)
    current = simulateTick(terrain, current, input, seconds / tickCount);
  return current;
}

function computeVelocity(player: Player, mode: MovementMode, input: MovementInput, seconds: number): Vec3 {
  const { speed, acceleration } = MOVEMENT_MODES[mode];
  const isFloating = mode === 'swimming' || mode === 'flying';
  const forward = computeDirection(player.yaw, mode === 'swimming' ? player.pitch : 0);
  const right: Vec3 = [-Math.sin(player.yaw), Math.cos(player.yaw), 0];
  const direction = mapAxes(
    (axis) =>
      input.forward * forward[axis] +
      input.right * right[axis] +
      (axis === Z_AXIS && isFloating ? input.up : 0),
  );
  const scale = (speed * (input.sprint ? SPRINT_FACTOR : 1)) / Math.max(1, Math.hypot(...direction));
  const velocityError = mapAxes((axis) =>
    axis !== Z_AXIS || isFloating ? scale * direction[axis] - player.velocity[axis] : 0,
  );
  // The last tick removes the whole error, so the velocity reaches exactly 0 without input.
  const fraction = Math.min(1, (acceleration * seconds) / Math.hypot(...velocityError));
  const [x, y, z] = mapAxes((axis) => player.velocity[axis] + fraction * velocityError[axis]);
  if (isFloating) return [x, y, z];
  if (mode === 'walking') return [x, y, input.up > 0 ? JUMP_SPEED : 0];
  return [x, y, Math.max(-MAX_FALL_SPEED, z - GRAVITY * seconds)];
}

/** Climbs a ledge of up to `maxRise` without a jump. A swimmer's z is fractional, so the first rise can be too. */
function tryStepUp(
  terrain: Terrain,
  position: Vec3,
  axis: Axis,
  distance: number,
  maxRise: number,
): AxisMove | null {
  for (let rise = Math.floor(position[Z_AXIS]) + 1 - position[Z_AXIS]; rise <= maxRise; rise++) {
    const upwardMove = moveAlongAxis(terrain, position, Z_AXIS, rise);
    const forwardMove = upwardMove.isBlocked
      ? upwardMove
      : moveAlongAxis(terrain, upwardMove.position, axis, distance);
    if (!forwardMove.isBlocked) return forwardMove;
  }
  return null;
}

function simulateTick(terrain: Terrain, previous: Player, input: MovementInput, seconds: number): Player {
  const angle = RADIANS_PER_SECOND * seconds;
  const player = rotatePlayer(previous, input.yaw * angle, input.pitch * angle);
  const mode = getMovementMode(terrain, player);
  const velocity: [number, number, number] = [...computeVelocity(player, mode, input, seconds)];
  let { position } = player;
  let eyeLag = Math.max(0, player.eyeLag - EYE_RECOVERY_SPEED * seconds);

  for (const axis of [0, 1] as const) {
    const distance = velocity[axis] * seconds;
    const levelMove = moveAlongAxis(terrain, position, axis, distance);
    const canClimb = levelMove.isBlocked && (mode === 'walking' || mode === 'swimming');
    const move =
      (canClimb && tryStepUp(terrain, position, axis, distance, MAX_EYE_LAG - eyeLag)) || levelMove;
    eyeLag += move.position[Z_AXIS] - position[Z_AXIS];
    position = move.position;
    if (move.isBlocked) velocity[axis] = 0;
  }

  const headroom = Math.max(0, (1 + MAX_ALTITUDE_FRACTION) * terrain.height - position[Z_AXIS]);
  const move = moveAlongAxis(terrain, position, Z_AXIS, Math.min(headroom, velocity[Z_AXIS] * seconds));
  if (move.isBlocked) velocity[Z_AXIS] = 0;
  return { ...player, position: move.position, velocity, eyeLag };
}
