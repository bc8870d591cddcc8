// Finds the files of earlier batches that are up to date, so that a repeated batch skips their jobs or formats.
import type { ExportOptions } from '#core/export/options';
import { toStoredOwner } from '../plan/identity';
import { attachFiles, hashBuildInputs, hashGlowInputs } from '../report/job-records';
import type { OutputDirectory } from './directory';
import type { BuildJob } from '../plan/plan';
import type { GlowImageJob } from '../plan/glow-jobs';
import {
  type BuildRecord,
  type FileRecord,
  type GlowRecord,
  isBuildRecord,
  isGlowRecord,
} from '../schemas/records';

/** Returns earlier records by file stem, each reduced to the requested formats whose files are all intact. */
export async function findCachedBuilds(
  jobs: Iterable<BuildJob>,
  options: ExportOptions,
  directory: OutputDirectory,
): Promise<Map<string, BuildRecord>> {
  const cachedRecords = new Map<string, BuildRecord>();
  const recordsByInputs = Map.groupBy(directory.storedJobs.filter(isBuildRecord), ({ inputs }) => inputs);
  if (recordsByInputs.size === 0) return cachedRecords;
  for (const job of jobs) {
    const records = recordsByInputs.get(hashBuildInputs(job, options));
    if (!records) continue;
    const record = { ...records[0], owner: toStoredOwner(job.owner) };
    const files = await findIntactFiles(job, records, directory);
    cachedRecords.set(job.stem, attachFiles(record, job.formats, files));
  }
  return cachedRecords;
}

async function findIntactFiles(
  { formats }: BuildJob,
  records: readonly BuildRecord[],
  directory: OutputDirectory,
): Promise<FileRecord[]> {
  const intactFiles: FileRecord[] = [];
  for (const format of formats) {
    for (const record of records) {
      const files = record.files.filter((file) => file.format === format);
      if (files.length !== record.formats[format] || !(await directory.areIntact(files))) continue;
      intactFiles.push(...files);
      break;
    }
  }
  return intactFiles;
}

/** Returns, by file stem, the earlier records whose image is intact. */
export async function findCachedGlows(
  jobs: readonly GlowImageJob[],
  directory: OutputDirectory,
): Promise<Map<string, GlowRecord>> {
  const cachedRecords = new Map<string, GlowRecord>();
  if (jobs.length === 0 || directory.storedJobs.length === 0) return cachedRecords;
  const jobsByInputs = new Map(jobs.map((job) => [hashGlowInputs(job), job]));
  for (const record of directory.storedJobs.filter(isGlowRecord)) {
    const job = jobsByInputs.get(record.inputs);
    if (!job || cachedRecords.has(record.job) || record.files.length !== 1) continue;
    if (await directory.areIntact(record.files))
      cachedRecords.set(record.job, { ...record, owner: toStoredOwner(job.owner) });
  }
  return cachedRecords;
}
