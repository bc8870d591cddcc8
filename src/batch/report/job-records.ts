// Converts jobs and their results to the records that the journal and report.json store.
import type { ExportFormat } from '#core/export/formats';
import { type ExportOptions, listFilterNames } from '#core/export/options';
import { toGlowLink } from '#core/glow/link';
import { toBase64url } from '#core/message/text';
import { toResolution } from '#core/receiver/grid';
import { encodeMessage } from '#core/sender/encode';
import { version } from '../../../package.json';
import { hashJson } from '../schemas/hash';
import { toStoredOwner } from '../plan/identity';
import type { BuildJob } from '../plan/plan';
import type { GlowImageJob } from '../plan/glow-jobs';
import { toStoredMaterials } from '../plan/recipe';
import type { BuildRecord, FileRecord, GlowRecord } from '../schemas/records';
import type { StagedFile } from '../output/sink';
import type { JobResult } from '../jobs/process-build';

type BuildRecordWithoutFiles = Omit<BuildRecord, 'files' | 'formats'>;

interface GlowJobResult {
  readonly link: string;
  readonly adapterName: string;
  readonly elapsedSeconds: number;
  readonly files: readonly StagedFile[];
}

/**
 * Records store this hash, so its keys and their order are fixed. It covers the release version, because another
 * release may write a format differently.
 */
export function hashBuildInputs({ world, message, grid, stem }: BuildJob, options: ExportOptions): string {
  return hashJson([
    version,
    stem,
    world.name,
    toStoredMaterials(world.vocabulary),
    toBase64url(encodeMessage(message)),
    { shape: grid.shape, size: toResolution(grid).size },
    { tidy: options.tidy, enlarge: options.enlarge, cellSize: options.cellSize },
  ]);
}

/** The counterpart of `hashBuildInputs`. The stem contains the image size. */
export function hashGlowInputs({ stem, world, source }: GlowImageJob): string {
  return hashJson([
    version,
    stem,
    world,
    'knobs' in source ? toGlowLink(source) : toBase64url(encodeMessage(source)),
  ]);
}

export function createFileRecord(file: StagedFile, format: ExportFormat): FileRecord {
  return { name: file.name, sha256: file.sha256, bytes: file.bytes, format };
}

export function createBuildRecord(
  job: BuildJob,
  { report, engine, seconds, profile }: JobResult,
  options: ExportOptions,
): BuildRecordWithoutFiles {
  return {
    job: job.stem,
    world: job.world.name,
    owner: toStoredOwner(job.owner),
    message: toBase64url(encodeMessage(job.message)),
    shape: job.grid.shape,
    size: toResolution(job.grid).size,
    seed: job.message.seed,
    fingerprint: report.fingerprint,
    counts: report.counts,
    sweeps: report.sweeps,
    updates: report.updates,
    frozen: report.frozen,
    stages: report.stages.map(({ sweeps, frozen }) => ({ sweeps, frozen })),
    marks: report.marks.map(({ stage, mark, material, stamped, kept, held }) => ({
      stage,
      mark,
      material,
      stamped,
      kept,
      held,
    })),
    engine,
    seconds,
    profile,
    filters: listFilterNames(options),
    inputs: hashBuildInputs(job, options),
  };
}

/** Returns `record` with `files`, sorted into the order of `formats`. */
export function attachFiles(
  record: BuildRecordWithoutFiles,
  formats: readonly ExportFormat[],
  files: readonly FileRecord[],
): BuildRecord {
  const fileGroups = formats
    .map((format) => files.filter((file) => file.format === format))
    .filter((group) => group.length > 0);
  return {
    ...record,
    formats: Object.fromEntries(fileGroups.map((group) => [group[0].format, group.length])),
    files: fileGroups.flat(),
  };
}

export function createGlowRecord(job: GlowImageJob, result: GlowJobResult): GlowRecord {
  return {
    job: job.stem,
    world: job.world,
    message: 'knobs' in job.source ? null : toBase64url(encodeMessage(job.source)),
    shape: 'glow',
    width: job.width,
    height: job.height,
    link: result.link,
    adapter: result.adapterName,
    seconds: result.elapsedSeconds,
    inputs: hashGlowInputs(job),
    owner: toStoredOwner(job.owner),
    files: result.files.map((file) => createFileRecord(file, 'png')),
  };
}
