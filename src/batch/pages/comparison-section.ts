// Renders the comparison of one world and shape, for both the exported pages and the studio.
import type { ComparisonRow } from '#core/measure/comparison';
import { MAX_SAME_NOISE_FLOORS, MAX_SAME_SHIFT } from '#core/measure/equivalence';
import { describeFindings, LAYOUT_NOTE, formatComparisonRowName, VERDICT_NAMES } from '#core/measure/format';
import { pluralize } from '#core/util/strings';
import { formatGrid, toGrid } from '#core/receiver/grid';
import { type ComparedWorld, findRowJob, type WorldComparison } from '../drift/comparisons';
import type { BuildJob } from '../plan/plan';
import {
  renderCompositionChart,
  renderHeightShiftChart,
  renderProfileChart,
  chooseAxisMax,
  renderShiftChart,
} from './charts';
import { type Html, html } from './page';

type ComparisonAxis = 'sizes' | 'budgets';
type ImageUrlResolver = (job: BuildJob) => string | undefined;

export const READING_GUIDE = html`<details class="key">
  <summary>How to read this</summary>
  <p>
    <b>Drift</b> is the largest difference in any material’s share between a build and the reference, in
    percentage points, averaged over the seeds. The <b>noise floor</b> is the drift that a change of seed
    makes by itself.
  </p>
  <p>
    The <b>shift</b> is the drift between the mean compositions, in which that noise partly cancels. Its chart
    shows the range that holds the true shift with 98% confidence, over one noise floor (dark) and
    ${MAX_SAME_NOISE_FLOORS} (light). <b>Adrift</b> means that some material’s share differs by more than
    chance allows, and by over one noise floor, over one point or severalfold. <b>Same composition</b> means
    that every difference is surely under both ${MAX_SAME_NOISE_FLOORS} noise floors and ${MAX_SAME_SHIFT}
    points.
  </p>
  <p>
    Under each picture, the left chart is the composition from the floor up. The right one has, for each
    height, the material that differs most from the reference: to the right if there is more of it. The dotted
    lines are what chance alone would give.
  </p>
</details>`;

const formatPoints = (value: number | null): string => value?.toFixed(2) ?? '–';

function renderFigures(
  comparedWorld: ComparedWorld,
  across: ComparisonAxis,
  getImageUrl: ImageUrlResolver,
): Html {
  const { shape, materials, [across]: rows } = comparedWorld.comparison;
  const axisMax = chooseAxisMax(rows.flatMap(({ byHeight }) => byHeight.map(({ shift }) => Math.abs(shift))));
  const imageUrls = rows.map((row) => findRowJob(comparedWorld, row)).map((job) => job && getImageUrl(job));
  const renderFigure = (row: ComparisonRow, index: number): Html => {
    const name = formatComparisonRowName(shape, across, row);
    return html`<figure>
      <figcaption>
        <b>${name}</b> <span class="${row.verdict}">${VERDICT_NAMES[row.verdict]}</span>
      </figcaption>
      ${imageUrls[index] && html`<div class="view" tabindex="0"><img src="${imageUrls[index]}" alt="The world at ${name}" draggable="false" loading="lazy" /></div>`}
      <div class="heights">
        ${renderProfileChart(row, materials)}
        ${row.verdict === 'reference' ? html`<span></span>` : renderHeightShiftChart(row, materials, axisMax)}
        <small>By height</small>${row.verdict !== 'reference' && html`<small>±${axisMax} points</small>`}
      </div>
    </figure>`;
  };
  const zoomControl = html`<label
    >Zoom <input type="range" min="0" max="6" step="0.05" value="0" />
    <span>or double-click, and drag to move. All the pictures follow.</span></label
  >`;
  return html`<div class="strip">
    <div class="figures" style="--count: ${rows.length}">${rows.map(renderFigure)}</div>
    ${imageUrls.some(Boolean) && zoomControl}
  </div>`;
}

function renderTable({ shape, materials, ...comparison }: WorldComparison, across: ComparisonAxis): Html {
  const rows = comparison[across];
  const comparedRows = rows.filter(({ verdict }) => verdict !== 'reference');
  const axisMax = chooseAxisMax(
    comparedRows.flatMap(({ shift, noiseFloor }) => [1.5 * shift, MAX_SAME_NOISE_FLOORS * (noiseFloor ?? 0)]),
  );
  const renderRow = (row: ComparisonRow): Html => {
    const isCompared = row.verdict !== 'reference';
    const range = row.shiftRange && html` <small>${row.shiftRange.map(formatPoints).join('–')}</small>`;
    return html`<tr>
      <th scope="row">${formatComparisonRowName(shape, across, row)}</th>
      <td>${row.sweeps.toLocaleString('en')}</td>
      <td class="chart">${renderCompositionChart(row, materials)}</td>
      ${row.shares.map((share) => html`<td>${share.toFixed(2)}%</td>`)}
      <td class="drift">${isCompared && formatPoints(row.drift)}</td>
      <td>${formatPoints(row.noiseFloor)}</td>
      <td>${isCompared && [formatPoints(row.shift), range]}</td>
      <td class="chart wide">${isCompared && renderShiftChart(row, axisMax)}</td>
    </tr>`;
  };
  return html`<div class="scroll" tabindex="0">
    <table>
      <thead>
        <tr>
          <th>${across === 'sizes' ? 'Size' : 'Budget'}</th>
          <th>Sweeps</th>
          <td></td>
          ${materials.map(({ name, colour }) => html`<th><i style="background: ${colour}"></i>${name}</th>`)}
          <th>Drift</th>
          <th>Noise</th>
          <th>Shift</th>
          <td>${comparedRows.length > 0 && html`<small>0 to ${axisMax}</small>`}</td>
        </tr>
      </thead>
      <tbody>
        ${rows.map(renderRow)}
      </tbody>
    </table>
  </div>`;
}

/** Without `getImageUrl`, the section has tables and no figures. */
export function renderComparisonSection(comparedWorld: ComparedWorld, getImageUrl?: ImageUrlResolver): Html {
  const { comparison } = comparedWorld;
  const { world, shape, materials, sizes, budgets, warnings } = comparison;
  const renderAxis = (across: ComparisonAxis): Html => {
    const findings = describeFindings(
      shape,
      across,
      comparison[across],
      materials.map(({ name }) => name),
    );
    return html`<p class="findings">${findings.join(' ')}</p>
      ${getImageUrl && comparison[across].length > 1 && renderFigures(comparedWorld, across, getImageUrl)}
      ${renderTable(comparison, across)}`;
  };
  const seedCountText = pluralize(Math.min(...sizes.map((row) => row.seeds)), 'seed');
  return html`<section class="comparison" data-test="drift-${shape}">
    <h2>${world}, ${shape} <small>${seedCountText}</small></h2>
    ${renderAxis('sizes')} ${sizes.length > 1 && html`<p class="remark">${LAYOUT_NOTE}</p>`}
    ${warnings.map(({ message }) => html`<p class="caution">${message}</p>`)}
    ${
      budgets.length > 0 &&
      html`<h3>Budgets at ${formatGrid(toGrid({ shape, size: budgets[0].size }))}</h3>
        ${renderAxis('budgets')}`
    }
  </section>`;
}
