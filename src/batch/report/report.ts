// A batch's report: its assembly from job records, its conversion to and from report.json, and its summary.
import prettyBytes from 'pretty-bytes';
import { createSuccess, type InputError, type Result } from '#core/input/result';
import { parseStoredText } from '#core/input/stored-format';
import { decodeText } from '#core/input/text';
import { pluralize } from '#core/util/strings';
import { toStoredComparison, type WorldComparison } from '../drift/comparisons';
import { describeJobCounts } from '../plan/estimate';
import type { BatchPlan } from '../plan/plan';
import { type Recipe, toStoredRecipe } from '../plan/recipe';
import type { BuildRecord, GlowRecord, StoredJob } from '../schemas/records';
import { BATCH_REPORT_FORMAT, BATCH_REPORT_HEADER, type StoredBatchReport } from '../schemas/report';
import type { Shard } from '../plan/shards';

export interface JobFailure {
  readonly job: string;
  readonly error: InputError;
}

/** Its records have their stored form already, because each is written to the journal when its job ends. */
export interface BatchReport {
  /** Some jobs have not run: the batch was stopped, is still running, or lacks shards. */
  readonly cancelled: boolean;
  readonly recipe: Recipe;
  readonly shard: Shard | null;
  readonly missingShards: number[];
  readonly jobs: BuildRecord[];
  readonly glows: GlowRecord[];
  readonly failures: JobFailure[];
  readonly drift: WorldComparison[];
  /** Records of earlier batches in the same directory, with only the files that this batch did not rewrite. */
  readonly earlierJobs: StoredJob[];
}

/** A report that was read from an output directory. Any release may have written it. */
export interface ExistingReport {
  readonly cancelled: boolean;
  /** Not validated: only a merge parses it. */
  readonly storedRecipe: unknown;
  readonly shard: Shard | null;
  /** Builds, then glows. */
  readonly jobs: StoredJob[];
  readonly failures: JobFailure[];
  readonly earlierJobs: StoredJob[];
}

export interface BatchOutcomes {
  /** By file stem. */
  readonly buildRecords: ReadonlyMap<string, BuildRecord>;
  readonly glowRecords: ReadonlyMap<string, GlowRecord>;
  readonly failures: readonly JobFailure[];
}

export interface BatchSummary extends Pick<BatchReport, 'cancelled' | 'failures' | 'drift'> {
  /** Such as "5 builds (2 up to date), 10 files (1.2 MB)". */
  readonly description: string;
}

/** Lists records and failures in plan order, regardless of completion order. `writeFinalReport` adds the drift. */
export function createBatchReport(
  plan: BatchPlan,
  { buildRecords, glowRecords, failures }: BatchOutcomes,
  storedJobs: readonly StoredJob[],
): BatchReport {
  const jobs = plan.jobs.flatMap(({ stem }) => buildRecords.get(stem) ?? []);
  const glows = plan.glows.flatMap(({ stem }) => glowRecords.get(stem) ?? []);
  const indexByStem = new Map(
    failures.length > 0 ? [...plan.jobs, ...plan.glows].map(({ stem }, index) => [stem, index]) : [],
  );
  return {
    cancelled: false,
    recipe: plan.recipe,
    shard: null,
    missingShards: [],
    jobs,
    glows,
    failures: failures.toSorted((a, b) => (indexByStem.get(a.job) ?? 0) - (indexByStem.get(b.job) ?? 0)),
    drift: [],
    earlierJobs: removeRewrittenFiles(storedJobs, [...jobs, ...glows]),
  };
}

/** Returns `storedJobs` without duplicate files, files that `records` list, and jobs that then have no files. */
function removeRewrittenFiles(
  storedJobs: readonly StoredJob[],
  records: readonly (BuildRecord | GlowRecord)[],
): StoredJob[] {
  const writtenNames = new Set(records.flatMap(({ files }) => files.map(({ name }) => name)));
  const seenKeys = new Set<string>();
  const addIfNew = (key: string): boolean => !seenKeys.has(key) && Boolean(seenKeys.add(key));
  return storedJobs
    .map((job) => ({
      ...job,
      files: job.files.filter(({ name, sha256 }) => !writtenNames.has(name) && addIfNew(sha256 + name)),
    }))
    .filter(({ files }) => files.length > 0);
}

/** The content of report.json, and of the `--json` output of `batch` and `merge`. */
export function toStoredBatchReport(report: BatchReport): StoredBatchReport {
  return {
    ...BATCH_REPORT_HEADER,
    cancelled: report.cancelled,
    recipe: toStoredRecipe(report.recipe),
    shard: report.shard && { index: report.shard.index, count: report.shard.count },
    missingShards: report.missingShards,
    jobs: report.jobs,
    glows: report.glows,
    failures: report.failures.map(({ job, error }) => ({
      job,
      error: { code: error.code, offset: error.offset, message: error.message },
    })),
    drift: report.drift.map(toStoredComparison),
    earlierJobs: report.earlierJobs,
  };
}

export function parseBatchReport(bytes: Uint8Array): Result<ExistingReport> {
  const text = decodeText(bytes);
  const stored = text.ok ? parseStoredText(text.value, BATCH_REPORT_FORMAT) : text;
  if (!stored.ok) return stored;
  const { cancelled, recipe, shard, jobs, glows, failures, earlierJobs } = stored.value;
  return createSuccess<ExistingReport>({
    cancelled,
    storedRecipe: recipe,
    shard: shard ? { index: shard.index, count: shard.count } : null,
    jobs: [...jobs, ...glows],
    failures: failures.map(({ job, error }) => ({
      job,
      error: { code: error.code, offset: error.offset, message: error.message },
    })),
    earlierJobs,
  });
}

export function summarizeBatch(
  { jobs, glows, cancelled, failures, drift }: BatchReport,
  upToDateCount: number,
): BatchSummary {
  const files = [...jobs, ...glows].flatMap((job) => job.files);
  const totalSize = prettyBytes(files.reduce((sum, file) => sum + file.bytes, 0));
  const upToDateText = upToDateCount > 0 ? ` (${upToDateCount.toLocaleString('en')} up to date)` : '';
  const jobsText = describeJobCounts(jobs.length, glows.length) + upToDateText;
  return {
    cancelled,
    failures,
    drift,
    description: `${jobsText}, ${pluralize(files.length, 'file')} (${totalSize})`,
  };
}
