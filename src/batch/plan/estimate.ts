// Estimates a batch's duration and disk usage.
import prettyBytes from 'pretty-bytes';
import { FORMATS } from '#core/export/formats';
import type { ExportOptions } from '#core/export/options';
import { estimatePoster, POSTER_DEFAULTS } from '#core/export/poster';
import type { GlowRenderer } from '#core/glow/renderer';
import { GLOW_PRESETS } from '#core/glow/presets';
import { pluralize } from '#core/util/strings';
import { countGridCells, type Shape, toResolution } from '#core/receiver/grid';
import { formatDuration } from '#core/util/duration';
import type { BuildJob } from './plan';
import type { GlowImageJob } from './glow-jobs';

/** The unit is the time of one cell update in a large flat field on one thread. */
export interface JobCost {
  readonly buildCost: number;
  readonly writeCost: number;
}

interface Throughput {
  /** Of the engine, summed over its threads. */
  readonly updatesPerSecond: number;
  readonly threads: number;
}

/** These keys are printed by `--dry-run --json`. */
export interface BatchEstimate {
  readonly builds: number;
  readonly glows: number;
  readonly seconds: number;
  readonly bytes: number;
}

/** Fitted to the CPU engine, which builds one table per layer and grain level, regardless of the layer's area. */
const COST_PER_UPDATE: Record<Shape, number> = { flat: 1, solid: 1.4 };
const COST_PER_TABLE: Record<Shape, number> = { flat: 500, solid: 2000 };
/** Seeding, counting and fingerprinting. */
const COST_PER_CELL = 20;
/** Flushing and hashing the files. */
const WRITE_COST_PER_JOB = 3e6;
const WRITE_COST_PER_BYTE = 3;
const WRITE_COST_PER_THREAD_SECOND = 1e9;
const RECORD_BYTES = { perJob: 1200, perFile: 170, perMark: 85, perPosition: 4 };
/** Accurate enough to split a progress bar between builds and glows. */
const TYPICAL_THROUGHPUT: Throughput = { updatesPerSecond: 4e9, threads: 4 };

const markBytesCache = new WeakMap<BuildJob['world'], number>();

/** A job's record in report.json contains its message, one entry per mark, and one entry per file. */
export function estimateRecordBytes({ world, grid, formats }: BuildJob): number {
  const markBytes = markBytesCache.getOrInsertComputed(world, () =>
    world.message.stages
      .flatMap(({ marks }) => marks)
      .reduce(
        (sum, { positions }) => sum + RECORD_BYTES.perMark + RECORD_BYTES.perPosition * positions.length,
        0,
      ),
  );
  const fileCount = formats.length + (formats.includes('slices') ? grid.height : 0);
  return RECORD_BYTES.perJob + markBytes + RECORD_BYTES.perFile * fileCount;
}

export function estimateJobCost(
  { message, grid, formats, cost: work }: BuildJob,
  options: ExportOptions,
): JobCost {
  const maxLevelsPerStage = 2 * toResolution(grid).size;
  const levelCount = message.stages.reduce(
    (sum, { grain }) => sum + Math.min(grain + 1, maxLevelsPerStage),
    0,
  );
  return {
    buildCost:
      COST_PER_UPDATE[grid.shape] * work +
      COST_PER_TABLE[grid.shape] * levelCount * grid.height +
      COST_PER_CELL * countGridCells(grid),
    writeCost: formats
      .map((format) => FORMATS[format].estimate(message, grid, options))
      .reduce((sum, cost) => sum + cost.work + WRITE_COST_PER_BYTE * cost.bytes, WRITE_COST_PER_JOB),
  };
}

export function estimateBuildJobs(
  jobs: readonly BuildJob[],
  options: ExportOptions,
  throughput: Throughput,
): BatchEstimate {
  const writeCostPerSecond = WRITE_COST_PER_THREAD_SECOND * Math.min(throughput.threads, jobs.length);
  let seconds = 0;
  let bytes = 0;
  for (const job of jobs) {
    const { buildCost, writeCost } = estimateJobCost(job, options);
    seconds += buildCost / throughput.updatesPerSecond + writeCost / writeCostPerSecond;
    bytes += estimateRecordBytes(job);
    for (const format of job.formats) bytes += FORMATS[format].estimate(job.message, job.grid, options).bytes;
  }
  return { builds: jobs.length, glows: 0, seconds, bytes: Math.round(bytes) };
}

export function addGlowEstimate(
  buildEstimate: BatchEstimate,
  glows: readonly GlowImageJob[],
  workPerSecond: number,
): BatchEstimate {
  let { seconds, bytes } = buildEstimate;
  for (const { source, width, height } of glows) {
    // A derived glow's parameters are not known yet, so assume a preset with a typical fold count.
    const knobs = 'knobs' in source ? source.knobs : GLOW_PRESETS.lotus;
    const posterEstimate = estimatePoster(
      { knobs, time: 0, width, height, ...POSTER_DEFAULTS },
      workPerSecond,
    );
    seconds += posterEstimate.seconds;
    bytes += posterEstimate.bytes;
  }
  return { builds: buildEstimate.builds, glows: glows.length, seconds, bytes };
}

/** Returns the fraction of a batch's duration that is spent on glows. */
export async function estimateGlowFraction(
  jobs: readonly BuildJob[],
  options: ExportOptions,
  glows: readonly GlowImageJob[],
  renderer?: GlowRenderer,
): Promise<number> {
  if (!renderer || glows.length === 0) return 0;
  if (jobs.length === 0) return 1;
  const buildEstimate = estimateBuildJobs(jobs, options, TYPICAL_THROUGHPUT);
  return (
    1 -
    buildEstimate.seconds /
      addGlowEstimate(buildEstimate, glows, await renderer.measureWorkPerSecond()).seconds
  );
}

export function describeCost({ seconds, bytes }: { seconds: number; bytes?: number }): string {
  const sizeText = bytes === undefined ? '' : ` and ${prettyBytes(Number(bytes.toPrecision(2)))}`;
  return `about ${formatDuration(Math.max(1, seconds), 'whole')}${sizeText}`;
}

export function describeJobCounts(buildCount: number, glowCount: number): string {
  if (glowCount === 0) return pluralize(buildCount, 'build');
  return `${buildCount > 0 ? `${pluralize(buildCount, 'build')} and ` : ''}${pluralize(glowCount, 'glow')}`;
}

export function describeEstimate(
  { builds, glows, seconds, bytes }: BatchEstimate,
  writesFiles: boolean,
): string {
  return builds + glows === 0
    ? 'Nothing to build'
    : `${describeJobCounts(builds, glows)}, ${describeCost({ seconds, bytes: writesFiles ? bytes : undefined })}`;
}
