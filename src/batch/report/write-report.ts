// Writes a batch's report.json and report.html.
import { createSuccess, type Result } from '#core/input/result';
import { type BuildMeasurement, compareWorldBuilds } from '../drift/comparisons';
import type { OutputDirectory } from '../output/directory';
import { renderBatchPage } from '../pages/batch-page';
import type { BatchPlan } from '../plan/plan';
import { type BatchReport, toStoredBatchReport } from './report';
import { getReportFileName } from '../plan/shards';
import { formatJsonByLine } from '../output/text-file';

/** Writes report.json, or the report of `report.shard`. */
export function writeReportJson(report: BatchReport, directory: OutputDirectory): Promise<Result<unknown>> {
  return directory.writeReport(
    getReportFileName(report.shard),
    formatJsonByLine(toStoredBatchReport(report)),
  );
}

/** Adds the drift to the report of a whole batch, and writes report.json and report.html. */
export async function writeFinalReport(
  report: BatchReport,
  plan: BatchPlan,
  directory: OutputDirectory,
): Promise<Result<BatchReport>> {
  const measurements = new Map<string, BuildMeasurement>(
    report.jobs.map(({ job, sweeps, counts, profile }) => [job, { sweeps, counts, profile }]),
  );
  const comparedWorlds = compareWorldBuilds(plan, measurements);
  const finalReport = { ...report, drift: comparedWorlds.map(({ comparison }) => comparison) };
  const jsonWrite = await writeReportJson(finalReport, directory);
  if (!jsonWrite.ok) return jsonWrite;
  const pageWrite = await directory.writeReport('report.html', renderBatchPage(finalReport, comparedWorlds));
  return pageWrite.ok ? createSuccess(finalReport) : pageWrite;
}
