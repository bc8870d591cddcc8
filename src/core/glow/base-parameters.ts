// Almost all of the parameter space renders as fog or as nothing, so new glows start from a list of base parameters
// whose neighbourhoods are known to score well. docs/glow.md describes how they were found.
import { roundToFloat32, type GlowParameters } from './glow-parameters';
import baseParameters from './base-parameters.json';

/** Returns a value from −1 to 1 on each call. */
export type SignedSampler = () => number;

export const BASE_PARAMETER_COUNT = baseParameters.length;

/** `sample` chooses the hue and its drift. */
export function getBaseParameters(index: number, sample: SignedSampler): GlowParameters {
  const [
    fx,
    fy,
    fz,
    ox,
    oy,
    oz,
    k,
    folds,
    zoom,
    u,
    v,
    tilt,
    ax,
    az,
    depthSaturation,
    inversionSaturation,
    invertedFlag,
  ] = baseParameters[index];
  return {
    fold: [fx, fy, fz],
    offset: [ox, oy, oz],
    k,
    folds,
    zoom,
    pan: [u, v],
    tilt,
    axis: [ax, 8, az],
    swing: 0.04,
    drift: 0.5,
    hue: sample() / 2,
    hueDrift: 0.05 * sample(),
    depthSaturation,
    inversionSaturation,
    exposure: 0.005,
    inverted: invertedFlag === 1,
  };
}

/** A `stepSize` of 1 preserves the type of landscape. The y components move least, as the usable region is narrow along them. */
export function perturbGlowParameters(
  knobs: GlowParameters,
  sample: SignedSampler,
  stepSize: number,
): GlowParameters {
  const perturb = (value: number, scale: number): number =>
    roundToFloat32(Math.round(1e4 * (value + scale * stepSize * sample())) / 1e4);
  const { fold, offset, pan, axis, zoom } = knobs;
  const hue = perturb(knobs.hue, 0.04);
  return {
    ...knobs,
    fold: [perturb(fold[0], 0.08), perturb(fold[1], 0.03), perturb(fold[2], 0.08)],
    offset: [perturb(offset[0], 0.08), perturb(offset[1], 0.03), perturb(offset[2], 0.08)],
    k: perturb(knobs.k, 0.25),
    zoom: perturb(zoom, 0.06 * zoom) || zoom,
    pan: [perturb(pan[0], 0.06 * zoom), perturb(pan[1], 0.025 * zoom)],
    tilt: perturb(knobs.tilt, 0.1),
    axis: [perturb(axis[0], 0.2), axis[1], perturb(axis[2], 0.2)],
    hue: roundToFloat32(Math.round(1e4 * (hue - Math.floor(hue))) / 1e4),
    hueDrift: perturb(knobs.hueDrift, 0.006),
  };
}
