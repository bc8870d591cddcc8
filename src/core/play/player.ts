// The player's pose and movement state.
import type { Vec3 } from '#core/util/vec3';

export interface PlayerPose {
  readonly position: Vec3;
  /** In radians, as in `computeDirection`. Increasing `yaw` turns right. */
  readonly yaw: number;
  readonly pitch: number;
}

export interface Player extends PlayerPose {
  /** In cells per second. */
  readonly velocity: Vec3;
  readonly flying: boolean;
  /** How far the eye is below its normal height after a step up. It decays to 0, which smooths the step. */
  readonly eyeLag: number;
}

export const EYE_HEIGHT = 1.6;
/** The replay log's schema has the same limit. */
const MAX_PITCH = 1.56;

export function createPlayerAtPose(pose: PlayerPose): Player {
  return { ...pose, velocity: [0, 0, 0], flying: false, eyeLag: 0 };
}

export function getEyePosition({ position: [x, y, z], eyeLag }: Player): Vec3 {
  return [x, y, z + EYE_HEIGHT - eyeLag];
}

export function rotatePlayer(player: Player, deltaYaw: number, deltaPitch: number): Player {
  const pitch = Math.max(-MAX_PITCH, Math.min(MAX_PITCH, player.pitch + deltaPitch));
  return { ...player, yaw: (player.yaw + deltaYaw) % (2 * Math.PI), pitch };
}
