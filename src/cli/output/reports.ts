// Formats drift and batch reports for a terminal.
import type { WorldComparison } from '#batch/drift/comparisons';
import { type BatchReport, summarizeBatch } from '#batch/report/report';
import { describeFindings, LAYOUT_NOTE, formatComparisonRowName, VERDICT_NAMES } from '#core/measure/format';
import { pluralize } from '#core/util/strings';
import { formatGrid, toGrid } from '#core/receiver/grid';
import { formatTable } from './table';

const formatPoints = (value: number | null): string => value?.toFixed(2) ?? '';

function formatComparisonRows(comparison: WorldComparison, dimension: 'sizes' | 'budgets'): string[] {
  const { shape, materials, [dimension]: rows } = comparison;
  const names = materials.map(({ name }) => name);
  const lines = rows.map((row) => {
    const isReference = row.verdict === 'reference';
    return [
      formatComparisonRowName(shape, dimension, row),
      ...row.shares.map((percentage) => `${percentage.toFixed(2)}%`),
      ...[isReference ? null : row.drift, row.noiseFloor, isReference ? null : row.shift].map(formatPoints),
      VERDICT_NAMES[row.verdict],
    ];
  });
  const header = ['', ...names, 'drift', 'noise', 'shift', ''];
  return [
    ...formatTable('rrrrrrrrrrl', [header, ...lines]),
    ...describeFindings(shape, dimension, rows, names).map((line) => `  ${line}`),
  ];
}

export function formatDriftReport(drift: readonly WorldComparison[]): string[] {
  const sections = drift.flatMap((comparison) => {
    const { world, shape, sizes, budgets, warnings } = comparison;
    return [
      `${world}, ${shape}, ${pluralize(Math.min(...sizes.map(({ seeds }) => seeds)), 'seed')}`,
      ...formatComparisonRows(comparison, 'sizes'),
      ...warnings.map(({ message }) => `  ${message}`),
      ...(budgets.length === 0
        ? []
        : [
            '',
            `${world}, budgets at ${formatGrid(toGrid({ shape, size: budgets[0].size }))}`,
            ...formatComparisonRows(comparison, 'budgets'),
          ]),
      '',
    ];
  });
  return drift.some(({ sizes }) => sizes.length > 1) ? [...sections, LAYOUT_NOTE] : sections;
}

export function formatBatchReport(report: BatchReport, outputDirectory: string, upToDateCount = 0): string[] {
  const { drift, failures, cancelled, shard, missingShards } = report;
  const wasStopped = cancelled && (shard !== null || missingShards.length === 0);
  const missingShardsLine = `report.json lacks ${missingShards.length === 1 ? 'shard' : 'shards'} ${missingShards.join(', ')}.`;
  return [
    ...formatDriftReport(drift),
    ...failures.map(({ job, error }) => `${job} failed: ${error.message}`),
    `${wasStopped ? 'Stopped after ' : ''}${summarizeBatch(report, upToDateCount).description} in ${outputDirectory}`,
    ...(wasStopped
      ? ['Run the same command again to resume.']
      : missingShards.length > 0
        ? [missingShardsLine]
        : []),
  ];
}
