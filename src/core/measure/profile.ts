// Composition by height, in bands that cover the same fraction of the height at every size.
import { MATERIAL_COUNT } from '#core/message/model';
import type { CellGrid } from '#core/receiver/field';
import { countLayerCells, getLayerHeight } from '#core/receiver/grid';
import {
  computePooledNoiseFloor,
  findMaxDifference,
  computeMeanComposition,
  computeComposition,
} from './drift';

export const PROFILE_BAND_COUNT = 16;

/** Each band's composition, from the floor up. */
export type HeightProfile = number[][];

export interface BandShift {
  /** The mean percentage of `material` in the band minus the reference's, for the material that differs most. */
  readonly shift: number;
  readonly material: number;
  /** The shift that seed noise alone would cause. Null with one seed. */
  readonly expectedNoise: number | null;
}

export function computeHeightProfile(field: CellGrid): HeightProfile {
  const { cells, height } = field;
  const layerLength = countLayerCells(field);
  const bands = Array.from({ length: PROFILE_BAND_COUNT }, () => new Array<number>(MATERIAL_COUNT).fill(0));
  const counts = new Uint32Array(MATERIAL_COUNT);
  for (let layer = 0; layer < height; layer++) {
    counts.fill(0);
    for (let index = layer * layerLength; index < (layer + 1) * layerLength; index++) counts[cells[index]]++;
    const bottom = PROFILE_BAND_COUNT * getLayerHeight(layer, field);
    // A layer that straddles two bands is split between them.
    for (let band = Math.floor(bottom / height); band * height < bottom + PROFILE_BAND_COUNT; band++) {
      const overlap =
        Math.min(bottom + PROFILE_BAND_COUNT, (band + 1) * height) - Math.max(bottom, band * height);
      counts.forEach((count, material) => (bands[band][material] += overlap * count));
    }
  }
  return bands.map((band) =>
    computeComposition(band).map((percentage) => Math.round(100 * percentage) / 100),
  );
}

function getBandCompositions(profiles: readonly HeightProfile[], band: number): number[][] {
  return profiles.map((profile) => profile[band]);
}

export function computeMeanProfile(profiles: readonly HeightProfile[]): HeightProfile {
  return profiles[0].map((_, band) => computeMeanComposition(getBandCompositions(profiles, band)));
}

export function computeBandShifts(
  profiles: readonly HeightProfile[],
  reference: readonly HeightProfile[],
): BandShift[] {
  const mean = computeMeanProfile(profiles);
  const referenceMean = computeMeanProfile(reference);
  const seedCount = Math.min(profiles.length, reference.length);
  return mean.map((composition, band) => {
    const { material } = findMaxDifference(composition, referenceMean[band]);
    const noiseFloor = computePooledNoiseFloor(
      getBandCompositions(profiles, band),
      getBandCompositions(reference, band),
    );
    const shift = composition[material] - referenceMean[band][material];
    return { shift, material, expectedNoise: noiseFloor === null ? null : noiseFloor / Math.sqrt(seedCount) };
  });
}
