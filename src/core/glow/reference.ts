// The reference ray march on the CPU. It is too slow for full images, but it meters the exposure without a GPU and
// identically on every machine.
import { type CameraAxes, computeGlowCameraAxes } from './camera';
import type { GlowParameters, GlowScene } from './glow-parameters';
import { computeAutoExposure, type RadianceBuffer } from './radiance';

const STEP_COUNT = 99;
/** 144 rays take 2 ms. */
const METERING_SIZE = 12;
/** As in glow-march.wgsl. */
const MAX_RADIANCE = 1e6;
const HUE_OFFSETS = [0, 2 / 3, 1 / 3];

function traceRay(knobs: GlowParameters, [right, up, forward]: CameraAxes, u: number, v: number): number[] {
  const { k, folds } = knobs;
  const [foldX, foldY, foldZ] = knobs.fold;
  const [offsetX, offsetY, offsetZ] = knobs.offset;
  const radiance = [0, 0, 0, 1];
  let depth = 0;
  for (let step = 0; step < STEP_COUNT; step++) {
    let x = u * right[0] + v * up[0] + depth * forward[0];
    let y = u * right[1] + v * up[1] + depth * forward[1];
    let z = u * right[2] + v * up[2] + depth * forward[2];
    let scale = 2;
    let inversion = 0;
    for (let fold = 0; fold < folds; fold++) {
      inversion = k / (x * x + y * y + z * z);
      scale *= inversion;
      x = offsetX - Math.abs(Math.abs(x) * inversion - foldX);
      y = offsetY - Math.abs(Math.abs(y) * inversion - foldY);
      z = offsetZ - Math.abs(Math.abs(z) * inversion - foldZ);
    }
    depth += y / scale;
    const saturation = knobs.depthSaturation * depth - knobs.inversionSaturation * inversion;
    const value = Math.log(scale) * Math.exp(-inversion);
    if (!Number.isFinite(Math.fround(saturation * value))) continue;
    for (let channel = 0; channel < 3; channel++) {
      const hue = knobs.hue + knobs.hueDrift * depth + HUE_OFFSETS[channel];
      const saturatedChannel = Math.min(1, Math.max(0, Math.abs(6 * (hue - Math.floor(hue)) - 3) - 1));
      radiance[channel] += value * (1 + saturation * (saturatedChannel - 1));
    }
  }
  return radiance.map((sum) => Math.min(MAX_RADIANCE, Math.max(-MAX_RADIANCE, sum)));
}

export function renderReferenceRadiance(scene: GlowScene, width: number, height: number): RadianceBuffer {
  const { zoom, pan } = scene.knobs;
  const axes = computeGlowCameraAxes(scene);
  const values = new Float32Array(4 * width * height);
  for (let index = 0; index < width * height; index++) {
    const x = (index % width) + 0.5 - width / 2;
    const y = Math.floor(index / width) + 0.5 - height / 2;
    const u = pan[0] + (x / height) * zoom;
    const v = pan[1] - (y / height) * zoom;
    values.set(traceRay(scene.knobs, axes, u, v), 4 * index);
  }
  return { width, height, values };
}

export function withAutomaticExposure(knobs: GlowParameters, time = 0): GlowParameters {
  const radiance = renderReferenceRadiance({ knobs, time }, METERING_SIZE, METERING_SIZE);
  return { ...knobs, exposure: computeAutoExposure(radiance, knobs.inverted) };
}
