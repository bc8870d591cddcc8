// The drift report's charts, as SVG that scales to its container. The surrounding HTML holds their labels.
import type { ComparisonRow } from '#core/measure/comparison';
import { PROFILE_BAND_COUNT } from '#core/measure/profile';
import { MAX_SAME_NOISE_FLOORS } from '#core/measure/equivalence';
import type { WorldComparison } from '../drift/comparisons';
import { type Html, html } from './page';

type Materials = WorldComparison['materials'];

function renderSvg(label: string, height: number, shapes: unknown): Html {
  return html`<svg viewBox="0 0 100 ${height}" preserveAspectRatio="none" role="img" aria-label="${label}">
    ${shapes}
  </svg>`;
}

function renderBar(x: number, y: number, width: number, fill: string, tooltip?: string): Html | false {
  const geometry = html`x="${x.toFixed(2)}" y="${y}" width="${width.toFixed(2)}" height="1"`;
  return (
    width >= 0.005 &&
    html`<rect ${geometry} fill="${fill}">${tooltip && html`<title>${tooltip}</title>`}</rect>`
  );
}

function renderStackedBar(shares: readonly number[], y: number, materials: Materials): (Html | false)[] {
  let x = 0;
  return shares.map((share, material) =>
    renderBar((x += share) - share, y, share, materials[material].colour),
  );
}

export function renderCompositionChart({ shares }: ComparisonRow, materials: Materials): Html {
  return renderSvg('Composition', 1, renderStackedBar(shares, 0, materials));
}

export function renderProfileChart({ profile }: ComparisonRow, materials: Materials): Html {
  return renderSvg(
    'Composition by height',
    PROFILE_BAND_COUNT,
    profile.map((shares, band) => renderStackedBar(shares, PROFILE_BAND_COUNT - 1 - band, materials)),
  );
}

/** Returns the smallest number of the form {1, 2, 3, 5} × 10ⁿ that is at least every value. */
export function chooseAxisMax(values: readonly number[]): number {
  const maxValue = Math.max(0.01, ...values);
  const power = 10 ** Math.floor(Math.log10(maxValue));
  return Number((power * ([1, 2, 3, 5].find((step) => step * power >= maxValue) ?? 10)).toPrecision(1));
}

/** One bar per band, for the material with the largest shift. A positive shift extends to the right. */
export function renderHeightShiftChart(
  { byHeight }: ComparisonRow,
  materials: Materials,
  axisMax: number,
): Html {
  const bars = byHeight.map(({ shift, material }, band) => {
    const length = (50 * shift) / axisMax;
    const heightRange = [band, band + 1]
      .map((edge) => Math.round((100 * edge) / PROFILE_BAND_COUNT))
      .join('–');
    const tooltip = `${heightRange}% of the height: ${materials[material].name} ${shift < 0 ? '−' : '+'}${Math.abs(shift).toFixed(2)} points`;
    return renderBar(
      50 + Math.min(0, length),
      PROFILE_BAND_COUNT - 1 - band,
      Math.abs(length),
      materials[material].colour,
      tooltip,
    );
  });
  const noiseOutlines = [-50, 50].map((side) => {
    const steps = byHeight.map(
      ({ chance }) => `H${(50 + side * Math.min(1, (chance ?? 0) / axisMax)).toFixed(2)}v-1`,
    );
    return html`<path class="chance" d="M50 ${PROFILE_BAND_COUNT}${steps.join('')}" />`;
  });
  return renderSvg('Difference from the reference by height', PROFILE_BAND_COUNT, [
    bars,
    noiseOutlines,
    html`<path class="axis" d="M50 0V${PROFILE_BAND_COUNT}" />`,
  ]);
}

/** The shift and its range, over one noise floor (dark) and three (light). */
export function renderShiftChart(
  { shift, shiftRange, noiseFloor, verdict }: ComparisonRow,
  axisMax: number,
): Html {
  const toX = (points: number): number => Math.min(100, (100 * points) / axisMax);
  const noiseFloorBars = [MAX_SAME_NOISE_FLOORS, 1].map((count) =>
    renderBar(0, 0, toX(count * (noiseFloor ?? 0)), '#8883'),
  );
  const [minX, maxX, shiftX] = [...(shiftRange ?? [shift, shift]), shift].map((points) =>
    toX(points).toFixed(2),
  );
  const rangeMarker = html`<g class="${verdict}"
    ><path class="range" d="M${minX} .5H${maxX}" /><path class="point" d="M${shiftX} .5h0"
  /></g>`;
  return renderSvg('Shift against the noise floor', 1, [noiseFloorBars, rangeMarker]);
}
