// Formats the drift report as JSON, as CSV, or as an HTML page with embedded images.
import Papa from 'papaparse';
import type { ExportFile } from '#core/export/format';
import { type ComparedWorld, compareWorldBuilds } from './comparisons';
import { READING_GUIDE, renderComparisonSection } from '../pages/comparison-section';
import { type Html, renderPage } from '../pages/page';
import type { BatchPlan } from '../plan/plan';
import type { StoredComparison } from '../schemas/drift-report';
import { createDriftReport, type DriftMeasurements, toStoredDriftReport } from './measure';
import { createTextFile, formatJsonByLine } from '../output/text-file';

export const DRIFT_FORMATS = ['html', 'json', 'csv'] as const;
export type DriftFormat = (typeof DRIFT_FORMATS)[number];

function roundPoints(points: number | null | undefined): number | null {
  return typeof points === 'number' ? Number(points.toFixed(4)) : null;
}

function formatDriftCsv(comparisons: readonly StoredComparison[]): string {
  const rows = comparisons.flatMap((comparison) =>
    (['sizes', 'budgets'] as const).flatMap((across) =>
      comparison[across].map((row) => ({
        world: comparison.world,
        shape: comparison.shape,
        across,
        size: row.size,
        budget: row.budget,
        sweeps: row.sweeps,
        seeds: row.seeds,
        verdict: row.verdict,
        drift: roundPoints(row.drift),
        noise_floor: roundPoints(row.noiseFloor),
        shift: roundPoints(row.shift),
        shift_at_least: roundPoints(row.shiftRange?.[0]),
        shift_at_most: roundPoints(row.shiftRange?.[1]),
        ...Object.fromEntries(row.shares.map((share, index) => [`share_${index}`, roundPoints(share)])),
        ...Object.fromEntries(comparison.materials.map(({ name }, index) => [`material_${index}`, name])),
      })),
    ),
  );
  // Papa's default pattern does not match multi-line formulae.
  const csv = `${Papa.unparse(rows, { escapeFormulae: /^\s*[=+\-@\t\r]/ })}\r\n`;
  // Excel needs a byte order mark to read UTF-8. ASCII output omits it, because it breaks naive parsers.
  return /\P{ASCII}/u.test(csv) ? `\ufeff${csv}` : csv;
}

export function* renderDriftSections(
  comparedWorlds: readonly ComparedWorld[],
  measurements: DriftMeasurements,
): Generator<Html> {
  for (const comparedWorld of comparedWorlds) {
    yield renderComparisonSection(comparedWorld, ({ stem }) => {
      const image = measurements.get(stem)?.image;
      return image ? `data:image/png;base64,${image.toBase64()}` : undefined;
    });
  }
  yield READING_GUIDE;
}

export function createDriftFile(
  name: string,
  format: DriftFormat,
  plan: Pick<BatchPlan, 'jobs' | 'referenceSizes'>,
  measurements: DriftMeasurements,
): ExportFile {
  if (format === 'html') {
    const sections = renderDriftSections(compareWorldBuilds(plan, measurements), measurements);
    return createTextFile(name, renderPage('Drift report', sections));
  }
  const report = toStoredDriftReport(createDriftReport(plan, measurements));
  return createTextFile(name, format === 'json' ? formatJsonByLine(report) : [formatDriftCsv(report.drift)]);
}
