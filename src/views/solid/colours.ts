// The linear colours that the solid's shaders take: materials, backdrops and X-ray emissions.
import { EMPTY } from '#core/message/model';
import { getMaterialRgb, type Vocabulary } from '#core/vocabulary/vocabulary';

/** At the image's centre, and at its corners. */
const BACKDROPS = {
  light: ['#f8f9fb', '#d0d5e0'],
  dark: ['#3d4554', '#1a1d25'],
  xray: ['#0b0f1a', '#040509'],
};

/** Must equal STEPS_PER_SIDE in solid-xray.wgsl. */
const XRAY_STEPS_PER_SIDE = 40;
/** The emission along a whole side of the block, for a material whose fraction of the cells approaches 0. */
const MAX_EMISSION = 40;
/** Of a boundary between two materials, seen face-on. */
const BOUNDARY_EMISSION = 0.085;
/** Of a boundary between matter and empty space. */
const CAVE_WALL_EMISSION = 0.11;

/** solid-present.wgsl applies the inverse. */
export function toLinearRgb(colour: string): number[] {
  return getMaterialRgb({ colour }).map((value) => (value / 255) ** 2.2);
}

/** Two RGBA colours, both transparent without a `name`. */
export function getBackdropColours(name?: keyof typeof BACKDROPS): number[] {
  if (!name) return new Array<number>(8).fill(0);
  return BACKDROPS[name].flatMap((colour) => [...toLinearRgb(colour), 1]);
}

/**
 * The emission of one X-ray step for each pair of previous and current material, and then for a ray's first step.
 * Rarer materials emit more, so that a thin seam shows through a mountain.
 */
export function computeXrayEmissions(vocabulary: Vocabulary, counts: readonly number[]): number[] {
  const totalCount = counts.reduce((sum, count) => sum + count, 0);
  const intensities = vocabulary.map(({ opacity }, material) =>
    opacity === 0
      ? 0
      : MAX_EMISSION / (1 + 6 * Math.sqrt(counts[material] / totalCount)) ** 4 / XRAY_STEPS_PER_SIDE,
  );
  // Sums of light tend to grey, so hues are saturated and normalized.
  const hues = vocabulary.map(({ colour }, material) => {
    const saturated = toLinearRgb(colour).map((value) => value ** (material === EMPTY ? 3 : 1.6));
    return saturated.map((value) => value / (0.12 + Math.max(...saturated)));
  });
  const computeEmission = (previous: number, material: number): number[] => {
    const rarer = intensities[previous] > intensities[material] ? previous : material;
    const isCaveWall = Math.min(previous, material) === EMPTY;
    const boundaryHue = hues[isCaveWall ? EMPTY : rarer];
    const isBoundary = previous !== material && intensities[rarer] > 0;
    const boundaryIntensity = isBoundary ? (isCaveWall ? CAVE_WALL_EMISSION : BOUNDARY_EMISSION) : 0;
    const rgb = hues[material].map(
      (value, channel) => value * intensities[material] + boundaryIntensity * boundaryHue[channel],
    );
    return [...rgb, 0];
  };
  const materials = [...vocabulary.keys()];
  return [
    ...materials.flatMap((previous) => materials.flatMap((material) => computeEmission(previous, material))),
    ...materials.flatMap((material) => computeEmission(material, material)),
  ];
}
