// Finds the cell that the player looks at, and the edit that a tool makes there.
import { isSolidMatter } from '#core/vocabulary/vocabulary';
import { computeDirection, mapAxes, Z_AXIS } from '#core/util/vec3';
import { listBodyCells } from './collision';
import type { FieldEdit } from './edits';
import { getEyePosition, type Player } from './player';
import { castRay, type RayHit } from './ray';
import { getWrappedIndex, type Terrain, wrapPosition } from './terrain';

export type PlayTool = FieldEdit[0];

/** In cells. */
const TOOL_RANGES: Readonly<Record<PlayTool, number>> = { mine: 8, blast: 32, build: 8 };
const BLAST_RADIUS = 3;

/** The ray passes through liquids and materials of opacity 0. */
export function findTargetCell(
  terrain: Terrain,
  player: Player,
  maxDistance = TOOL_RANGES.mine,
): RayHit | null {
  const ray = {
    origin: getEyePosition(player),
    direction: computeDirection(player.yaw, player.pitch),
    maxDistance,
    wraps: true,
  };
  return castRay(terrain, ray, (material) => isSolidMatter(terrain.vocabulary, material));
}

/** Null if no cell is in range, or if the cell to build in is occupied. `material` applies only to `build`. */
export function createToolEdit(
  tool: PlayTool,
  terrain: Terrain,
  player: Player,
  material: number,
): FieldEdit | null {
  const hit = findTargetCell(terrain, player, TOOL_RANGES[tool]);
  if (tool === 'mine') return hit && ['mine', ...hit.cell];
  if (tool === 'blast') return hit && ['blast', ...hit.cell, BLAST_RADIUS];

  const eye = getEyePosition(player);
  const direction = computeDirection(player.yaw, player.pitch);
  const floorDistance = direction[Z_AXIS] < 0 ? -eye[Z_AXIS] / direction[Z_AXIS] : Infinity;
  if (!hit && floorDistance > TOOL_RANGES.build) return null;
  const cell = mapAxes((axis) => {
    if (hit) return hit.cell[axis] + hit.face[axis];
    return axis === Z_AXIS ? 0 : Math.floor(eye[axis] + floorDistance * direction[axis]);
  });
  const index = getWrappedIndex(cell, terrain);
  const isOccupied = listBodyCells(player.position).some(
    (bodyCell) => getWrappedIndex(bodyCell, terrain) === index,
  );
  return cell[Z_AXIS] >= terrain.height || isOccupied
    ? null
    : ['build', ...wrapPosition(cell, terrain), material];
}
