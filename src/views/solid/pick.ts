// Finds the cell of a solid that is visible at a point of its image.
import { castRay, type RayHit } from '#core/play/ray';
import { AXES, mapAxes } from '#core/util/vec3';
import { getGridBounds } from './bricks';
import { createProjection, type ScreenPoint, createCameraRay } from './camera';
import { type SolidScene, getVisibleVocabulary } from './scene';

/** Keeps a ray's ends off the cutting planes, which touch the cells on both sides. */
const INSET = 1e-4;

/** The first visible cell. In an X-ray, the first cell of the rarest material on the ray, which emits most. */
export function pickCell(scene: SolidScene, point: ScreenPoint): RayHit | null {
  const { field, camera, xray } = scene;
  const { low, high } = scene.clipBox ?? getGridBounds(field);
  const { origin, direction } = createCameraRay(createProjection(camera, field), point);
  const planeDistances = AXES.map((axis) =>
    [low[axis] + INSET, high[axis] - INSET].map((plane) => (plane - origin[axis]) / direction[axis]),
  );
  const entry = Math.max(0, ...planeDistances.map((distances) => Math.min(...distances)));
  const exit = Math.min(...planeDistances.map((distances) => Math.max(...distances)));
  if (!(entry < exit)) return null;

  const ray = {
    origin: mapAxes((axis) => origin[axis] + entry * direction[axis]),
    direction,
    maxDistance: (exit - entry) * Math.hypot(...direction),
    wraps: false,
  };
  const visibleMaterials = getVisibleVocabulary(scene).flatMap(({ opacity }, material) =>
    opacity > 0 ? material : [],
  );
  if (!xray) return castRay(field, ray, (material) => visibleMaterials.includes(material));
  for (const candidate of visibleMaterials.sort((a, b) => xray.counts[a] - xray.counts[b])) {
    const hit = castRay(field, ray, (material) => material === candidate);
    if (hit) return hit;
  }
  return null;
}
