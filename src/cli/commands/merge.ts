import { createReadStream } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import {
  assignMergedNames,
  planShardedBatch,
  mergeShardReports,
  listShardReports,
} from '#batch/report/merge';
import { OutputDirectory } from '#batch/output/directory';
import { toStoredBatchReport } from '#batch/report/report';
import type { StoredJob } from '#batch/schemas/records';
import { prefixError, createSuccess, createFailure, type Result } from '#core/input/result';
import { ExportDirectory } from '#main/export/export-directory';
import { setHandler } from '../command';
import { createOverwriteOption } from '../options/common';
import { formatBatchReport } from '../output/reports';
import type { CommandResult } from '../output/result';

interface MergeOptions {
  readonly out?: string;
  readonly overwrite?: boolean;
}

export function defineMergeCommand(command: Command): void {
  command
    .argument('<folders...>', 'the shards’ folders')
    .option('--out <folder>', 'where to gather them (default, with one folder: that one)')
    .addOption(createOverwriteOption());
  setHandler(command, runMergeCommand);
}

async function runMergeCommand(shardPaths: string[], options: MergeOptions): Promise<CommandResult> {
  const { out = shardPaths.length === 1 ? shardPaths[0] : '', overwrite = false } = options;
  if (out === '')
    return createFailure('bad-usage', '--out must specify the directory to merge the shards into.');
  const target = new ExportDirectory(out);
  const output = await OutputDirectory.open(target, overwrite);
  if (!output.ok) return output;
  const sources: { directory: ExportDirectory; output: OutputDirectory }[] = [];
  for (const path of shardPaths) {
    const directory = new ExportDirectory(path);
    const opened = prefixError(path, await OutputDirectory.open(directory, true));
    if (!opened.ok) return opened;
    if (listShardReports(opened.value).length === 0)
      return createFailure('no-shards', `${path} has no shard report, such as report-1-of-4.json.`);
    sources.push({ directory, output: opened.value });
  }
  const shards = sources.flatMap((source) => listShardReports(source.output));
  const batch = planShardedBatch(shards);
  if (!batch.ok) return batch;
  const plan = assignMergedNames(batch.value.plan, shards, output.value);
  if (!plan.ok) return plan;

  try {
    for (const source of sources) {
      for (const [name, { jobs }] of listShardReports(source.output)) {
        const needsCopy = resolve(source.directory.path) !== resolve(out);
        const fileCheck = await verifyShardFiles(jobs, source.output, name);
        const copied =
          fileCheck.ok && needsCopy
            ? await copyShard(name, jobs, source.directory, target, output.value)
            : fileCheck;
        if (!copied.ok) return { ...copied, status: 1 };
      }
    }
    const report = await mergeShardReports(output.value, plan.value, batch.value.count);
    if (!report.ok) return { ...report, status: 1 };
    return createSuccess({
      failed: report.value.cancelled || report.value.failures.length > 0,
      json: () => ({ ...toStoredBatchReport(report.value), jobs: report.value.jobs.values() }),
      lines: () => formatBatchReport(report.value, out),
    });
  } finally {
    await target.discard('all');
  }
}

async function verifyShardFiles(
  jobs: readonly StoredJob[],
  output: OutputDirectory,
  reportName: string,
): Promise<Result<void>> {
  for (const file of jobs.flatMap(({ files }) => files)) {
    if (!(await output.areIntact([file])))
      return createFailure(
        'missing-file',
        `${file.name} is missing or differs from its record in ${reportName}.`,
      );
  }
  return createSuccess(undefined);
}

/** The report is copied last, so that it never lists a missing file. */
async function copyShard(
  reportName: string,
  jobs: readonly StoredJob[],
  sourceDirectory: ExportDirectory,
  targetDirectory: ExportDirectory,
  output: OutputDirectory,
): Promise<Result<unknown>> {
  for (const name of [...jobs.flatMap(({ files }) => files.map((file) => file.name)), reportName]) {
    const copied = await targetDirectory.stagePart(
      name,
      createReadStream(join(sourceDirectory.path, name)),
      'first',
    );
    const staged = copied.ok ? await targetDirectory.seal(name) : copied;
    if (!staged.ok) return staged;
    const allowed = name === reportName ? staged : await output.checkPublishable([staged.value]);
    const published = allowed.ok ? await targetDirectory.publish([name]) : allowed;
    if (!published.ok) return published;
  }
  return createSuccess(undefined);
}
