// The glow's orthographic camera: ray origins and direction, panning and zooming.
import { mat4d, vec3d } from 'wgpu-matrix';
import type { Vec3 } from '#core/util/vec3';
import { roundToFloat32, type GlowParameters, type GlowScene } from './glow-parameters';

/** A ray through (u, v) is at u × right + v × up + depth × forward. */
export type CameraAxes = readonly [right: Vec3, up: Vec3, forward: Vec3];

/** Rounded to float32, as in the shader. That also removes differences in the last bit of `Math.sin` between machines. */
export function computeGlowCameraAxes({ knobs, time }: GlowScene): CameraAxes {
  const angle = knobs.tilt - knobs.swing * Math.sin(knobs.drift * time);
  const rotation = mat4d.axisRotation(vec3d.length(knobs.axis) > 0 ? knobs.axis : [0, 1, 0], -angle);
  const getColumn = (offset: number): Vec3 => [
    roundToFloat32(rotation[offset]),
    roundToFloat32(rotation[offset + 1]),
    roundToFloat32(rotation[offset + 2]),
  ];
  return [getColumn(0), getColumn(4), getColumn(8)];
}

/** The period of the swing in seconds, or null if the camera is static. */
export function getSwingPeriod({ swing, drift }: GlowParameters): number | null {
  return swing === 0 || drift === 0 ? null : (2 * Math.PI) / Math.abs(drift);
}

/** Relative to the image's centre, in units of its height. x points right, and y up. */
export type GlowImagePoint = readonly [number, number];

const MIN_ZOOM = 0.001;
const MAX_ZOOM = 200;

/** Pans so that the content at `from` moves to `to`, and zooms around that point. */
export function panAndZoomGlow(
  knobs: GlowParameters,
  from: GlowImagePoint,
  to: GlowImagePoint,
  magnification = 1,
): GlowParameters {
  const clampedZoom =
    Math.sign(knobs.zoom || 1) * Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, Math.abs(knobs.zoom) / magnification));
  const zoom = magnification === 1 ? knobs.zoom : Number(clampedZoom.toPrecision(4));
  const decimals = Math.min(9, Math.max(0, 4 - Math.floor(Math.log10(Math.abs(zoom)))));
  const getPan = (axis: 0 | 1): number =>
    roundToFloat32(Number((knobs.pan[axis] + from[axis] * knobs.zoom - to[axis] * zoom).toFixed(decimals)));
  return { ...knobs, zoom, pan: [getPan(0), getPan(1)] };
}
