// Merges the shard reports in a directory into one report.
import { prefixError, createSuccess, createFailure, type Result } from '#core/input/result';
import type { OutputDirectory } from '../output/directory';
import { assignFileNames, type BatchPlan, planBatch } from '../plan/plan';
import { hashStoredRecipe, parseEmbeddedRecipe, toStoredRecipe } from '../plan/recipe';
import { type BatchReport, createBatchReport, type ExistingReport } from './report';
import { writeFinalReport } from './write-report';
import { isBuildRecord, isGlowRecord, type StoredJob } from '../schemas/records';
import { isShardReportName } from '../plan/shards';

type NamedReport = [fileName: string, report: ExistingReport];

export function listShardReports({ reports }: OutputDirectory): NamedReport[] {
  return [...reports].filter(([fileName, { shard }]) => isShardReportName(fileName) && shard);
}

/** Plans the batch that the shards belong to. `shardReports` must not be empty. */
export function planShardedBatch(
  shardReports: readonly NamedReport[],
): Result<{ plan: BatchPlan; count: number }> {
  const [[firstName, firstReport]] = shardReports;
  const getBatchKey = ({ storedRecipe, shard }: ExistingReport): string =>
    `${hashStoredRecipe(storedRecipe)}/${shard?.count}`;
  const mismatch = shardReports.find(([, report]) => getBatchKey(report) !== getBatchKey(firstReport));
  if (mismatch)
    return createFailure(
      'mixed-shards',
      `${firstName} and ${mismatch[0]} belong to different batches: their recipes or shard counts differ. Remove the reports of one batch.`,
    );
  const recipe = prefixError(firstName, parseEmbeddedRecipe(firstReport.storedRecipe));
  const plan = recipe.ok ? prefixError(firstName, planBatch(recipe.value, { maxUpdates: Infinity })) : recipe;
  return plan.ok ? createSuccess({ plan: plan.value, count: firstReport.shard?.count ?? 1 }) : plan;
}

/**
 * Returns the plan with the file names that it has in `target`. The shards' files must have those names already:
 * files refer to each other by name, so they cannot be renamed.
 */
export function assignMergedNames(
  plan: BatchPlan,
  shards: readonly NamedReport[],
  target: OutputDirectory,
): Result<BatchPlan> {
  // Each shard derived its own origins, so its jobs are matched by name and message.
  const shardJobs = shards
    .flatMap(([, { jobs }]) => jobs)
    .map((job): StoredJob => ({ ...job, owner: job.owner && { ...job.owner, alias: undefined } }));
  const shardStems = new Set(shardJobs.map(({ job }) => job));
  const shardPlan = assignFileNames(plan, shardJobs, true);
  const targetPlan = assignFileNames(plan, [...target.storedJobs, ...shardJobs], target.overwrite);
  if (!shardPlan.ok) return shardPlan;
  if (!targetPlan.ok) return targetPlan;
  const shardSlugs = shardPlan.value.owners.map(({ slug }) => slug);
  const conflictingSlug = targetPlan.value.owners
    .map(({ slug }, index) => (slug === shardSlugs[index] ? null : shardSlugs[index]))
    .find(Boolean);
  const plannedStems = new Set<unknown>(
    [...targetPlan.value.jobs, ...targetPlan.value.glows].map(({ stem }) => stem),
  );
  const conflict = conflictingSlug ?? [...shardStems.difference(plannedStems)].map(String).at(0);
  return conflict === undefined
    ? targetPlan
    : createFailure(
        'file-exists',
        `The shards name a world's files ${conflict}-*, but in the output directory or another shard that world has a different name or that name belongs to another world. Run the shards in empty directories and merge them into an empty one.`,
      );
}

/**
 * Shards can finish concurrently. Each rereads the directory after writing and repeats the merge if the set of
 * completed shards has changed, so the last write includes them all.
 */
export async function mergeShardReports(
  initialDirectory: OutputDirectory,
  plan: BatchPlan,
  shardCount: number,
): Promise<Result<BatchReport>> {
  const recipeHash = hashStoredRecipe(toStoredRecipe(plan.recipe));
  let lastWrite: { report: Result<BatchReport>; completedShards: string } | null = null;
  for (;;) {
    const reopened = await initialDirectory.reopen();
    if (!reopened.ok) return reopened;
    const directory = reopened.value;
    const shardReports = listShardReports(directory)
      .map(([, report]) => report)
      .filter(
        ({ shard, storedRecipe }) =>
          shard?.count === shardCount && hashStoredRecipe(storedRecipe) === recipeHash,
      );
    const hasAllFiles = ({ files }: StoredJob): boolean =>
      files.every(({ name }) => directory.fileNames.has(name));
    const completedShards = shardReports
      .filter(({ cancelled, jobs }) => !cancelled && jobs.every(hasAllFiles))
      .map(({ shard }) => shard?.index);
    if (lastWrite && (!lastWrite.report.ok || lastWrite.completedShards === String(completedShards)))
      return lastWrite.report;

    const records = shardReports.flatMap(({ jobs }) => jobs.filter(hasAllFiles));
    const missingShards = Array.from({ length: shardCount }, (_, index) => index + 1).filter(
      (shardIndex) => !completedShards.includes(shardIndex),
    );
    const outcomes = {
      buildRecords: new Map(records.filter(isBuildRecord).map((record) => [record.job, record])),
      glowRecords: new Map(records.filter(isGlowRecord).map((record) => [record.job, record])),
      failures: shardReports.flatMap(({ failures }) => failures),
    };
    const mergedReport = {
      ...createBatchReport(plan, outcomes, directory.storedJobs),
      cancelled: missingShards.length > 0,
      missingShards,
    };
    lastWrite = {
      report: await writeFinalReport(mergedReport, plan, directory),
      completedShards: String(completedShards),
    };
  }
}
