// Runs a batch into an output directory, for both the studio and the command line.
import type { GlowRenderer } from '#core/glow/renderer';
import {
  createSuccess,
  type InputError,
  type Result,
  catchCancellation,
  isCancelled,
  toJobError,
} from '#core/input/result';
import { scaleProgress, splitProgress, type TaskOptions } from '#core/util/task';
import { type SchedulerHost, runJobs } from './jobs/scheduler';
import { estimateGlowFraction } from './plan/estimate';
import { runGlowJob } from './jobs/render-glow';
import { attachFiles, createBuildRecord, createFileRecord } from './report/job-records';
import { mergeShardReports } from './report/merge';
import { OutputDirectory } from './output/directory';
import { assignFileNames, type BuildJob, type BatchPlan } from './plan/plan';
import type { GlowImageJob } from './plan/glow-jobs';
import { type BatchReport, createBatchReport, type JobFailure } from './report/report';
import { writeFinalReport, writeReportJson } from './report/write-report';
import { findCachedBuilds, findCachedGlows } from './output/result-cache';
import type { BuildRecord, FileRecord, GlowRecord } from './schemas/records';
import { getReportFileName, selectShardGlows, selectShardJobs, type Shard } from './plan/shards';
import type { OutputSink } from './output/sink';
import type { JobResult } from './jobs/process-build';

export interface BatchHost extends SchedulerHost {
  /** If absent, the glow jobs stay pending for a later run. */
  readonly glowRenderer?: GlowRenderer;
}

interface OpenBatchOptions {
  /** Also replace files that no batch wrote. */
  readonly overwrite?: boolean;
  readonly shard?: Shard | null;
}

export class Batch {
  /** The jobs that are not up to date, each with only its missing formats. */
  readonly pendingJobs: BuildJob[] = [];
  readonly pendingGlows: GlowImageJob[] = [];
  #upToDateCount = 0;
  #buildRecords = new Map<string, BuildRecord>();
  #glowRecords = new Map<string, GlowRecord>();
  readonly #failures: JobFailure[] = [];
  readonly #jobsByStem: Map<string, BuildJob>;

  /** Reads the output directory and writes nothing. */
  static async open(
    plan: BatchPlan,
    sink: OutputSink,
    { overwrite = false, shard = null }: OpenBatchOptions = {},
  ): Promise<Result<Batch>> {
    const directory = await OutputDirectory.open(sink, overwrite);
    if (!directory.ok) return directory;
    const namedPlan = assignFileNames(plan, directory.value.storedJobs, overwrite);
    if (!namedPlan.ok) return namedPlan;
    const batch = new Batch(namedPlan.value, directory.value, shard);
    await batch.#findPendingJobs();
    return createSuccess(batch);
  }

  private constructor(
    private readonly plan: BatchPlan,
    private readonly directory: OutputDirectory,
    private readonly shard: Shard | null,
  ) {
    const jobs = shard ? selectShardJobs(plan, shard) : plan.jobs;
    this.#jobsByStem = new Map(jobs.map((job) => [job.stem, job]));
  }

  get upToDateCount(): number {
    return this.#upToDateCount;
  }

  /** Errors are listed in the report's `failures`. Only a full disk stops the remaining jobs. */
  async run(host: BatchHost): Promise<BatchReport> {
    const { directory } = this;
    await directory.sink.discard('staged');
    // The initial report stores the recipe for a resume, and detects an unwritable directory before any build.
    const initialWrite =
      this.pendingJobs.length + this.pendingGlows.length > 0
        ? await writeReportJson(this.#createReport(true, directory), directory)
        : createSuccess(null);
    const isComplete = initialWrite.ok && (await this.#runPendingJobs(host));
    await directory.sink.discard('staged');

    const finalReport = initialWrite.ok ? await this.#writeFinalReport(!isComplete) : initialWrite;
    // The journals may be deleted only after a report lists their jobs.
    await directory.sink.discard(finalReport.ok ? 'all' : 'staged');
    if (finalReport.ok) return finalReport.value;
    const report = this.#createReport(!isComplete, directory);
    return { ...report, failures: [...report.failures, { job: 'report', error: finalReport.error }] };
  }

  async #findPendingJobs(): Promise<void> {
    const { plan, directory, shard } = this;
    this.#buildRecords = await findCachedBuilds(this.#jobsByStem.values(), plan.options, directory);
    for (const job of this.#jobsByStem.values()) {
      const record = this.#buildRecords.get(job.stem);
      const formats = job.formats.filter((format) => !record?.formats[format]);
      if (!record || formats.length > 0) this.pendingJobs.push({ ...job, formats });
    }
    const glows = shard ? selectShardGlows(plan, shard) : plan.glows;
    this.#glowRecords = await findCachedGlows(glows, directory);
    this.pendingGlows.push(...glows.filter(({ stem }) => !this.#glowRecords.has(stem)));
    this.#upToDateCount = this.#jobsByStem.size - this.pendingJobs.length + this.#glowRecords.size;
  }

  /** Resolves to false if the run was stopped. */
  async #runPendingJobs(host: BatchHost): Promise<boolean> {
    const exportOptions = this.plan.options;
    const onJobEnd = async (job: BuildJob, result: Result<JobResult>): Promise<boolean> =>
      this.#recordErrors(job.stem, result.ok ? await this.#publishBuild(job, result.value) : [result.error]);
    const glowFraction = await estimateGlowFraction(
      this.pendingJobs,
      exportOptions,
      this.pendingGlows,
      host.glowRenderer,
    );
    const areBuildsComplete = await runJobs(
      { jobs: this.pendingJobs, exportOptions, stager: this.directory.sink, onJobEnd },
      { ...host, ...scaleProgress(host, 0, 1 - glowFraction) },
    );
    return (
      areBuildsComplete && this.#runGlowJobs(host.glowRenderer, scaleProgress(host, 1 - glowFraction, 1))
    );
  }

  /** Sequential, because there is one GPU. Resolves to false if the run was stopped. */
  async #runGlowJobs(renderer: GlowRenderer | undefined, options: TaskOptions): Promise<boolean> {
    for (const [index, job] of this.pendingGlows.entries()) {
      if (!renderer) return false;
      const jobOptions = splitProgress(options, index, this.pendingGlows.length);
      const task = runGlowJob(job, renderer, this.directory, jobOptions);
      const record = await catchCancellation(task, jobOptions).catch(toJobError);
      if (record.ok) this.#glowRecords.set(job.stem, record.value);
      else if (isCancelled(record) || !this.#recordErrors(job.stem, [record.error])) return false;
    }
    return true;
  }

  /** Returns whether the batch can continue. */
  #recordErrors(stem: string, errors: readonly InputError[]): boolean {
    this.#failures.push(...errors.map((error) => ({ job: stem, error })));
    return !errors.some(({ code }) => code === 'disk-full');
  }

  /** Publishes each format that succeeded, and resolves to the errors of the others. */
  async #publishBuild(job: BuildJob, result: JobResult): Promise<InputError[]> {
    const { directory } = this;
    const newFiles: FileRecord[] = [];
    const errors: InputError[] = [];
    for (const [index, format] of job.formats.entries()) {
      const stagedFiles = result.stagedFiles[index];
      const checkedFiles = stagedFiles.ok ? await directory.checkPublishable(stagedFiles.value) : stagedFiles;
      if (checkedFiles.ok) newFiles.push(...checkedFiles.value.map((file) => createFileRecord(file, format)));
      else errors.push(checkedFiles.error);
    }
    const cachedFiles = this.#buildRecords.get(job.stem)?.files ?? [];
    const requestedFormats = (this.#jobsByStem.get(job.stem) ?? job).formats;
    const record = attachFiles(createBuildRecord(job, result, this.plan.options), requestedFormats, [
      ...cachedFiles,
      ...newFiles,
    ]);
    const publication = await directory.publishJob(record, newFiles);
    if (publication.ok) this.#buildRecords.set(job.stem, record);
    return publication.ok ? errors : [...errors, publication.error];
  }

  async #writeFinalReport(cancelled: boolean): Promise<Result<BatchReport>> {
    const { plan, directory, shard } = this;
    if (!shard) {
      // A concurrent batch may have written to the directory since it was opened.
      const reopened = await directory.reopen();
      if (!reopened.ok) return reopened;
      return writeFinalReport(this.#createReport(cancelled, reopened.value), plan, directory);
    }
    const shardReport = this.#createReport(cancelled, directory);
    const shardWrite = await writeReportJson(shardReport, directory);
    if (!shardWrite.ok) return shardWrite;
    const merged = await mergeShardReports(directory, plan, shard.count);
    return merged.ok ? createSuccess({ ...shardReport, missingShards: merged.value.missingShards }) : merged;
  }

  #createReport(cancelled: boolean, { reports, storedJobs }: OutputDirectory): BatchReport {
    const { plan, shard } = this;
    const previousReport = reports.get(getReportFileName(shard));
    // A shard carries over only the jobs of its own previous report. The merged report lists all the others.
    const earlierJobs = shard
      ? [...(previousReport?.jobs ?? []), ...(previousReport?.earlierJobs ?? [])]
      : storedJobs;
    const outcomes = {
      buildRecords: this.#buildRecords,
      glowRecords: this.#glowRecords,
      failures: this.#failures,
    };
    return { ...createBatchReport(plan, outcomes, earlierJobs), cancelled, shard };
  }
}
