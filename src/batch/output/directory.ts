// A batch's output directory: the reports and journals of earlier batches, and which files may be replaced.
import { prefixError, createSuccess, type Result } from '#core/input/result';
import { decodeText } from '#core/input/text';
import { PAGE_PREFIX } from '../pages/page';
import { appendChecksum, checkReplaceable, hasValidChecksum } from './replace-rule';
import { type ExistingReport, parseBatchReport } from '../report/report';
import {
  type BuildRecord,
  type FileRecord,
  formatJournalLine,
  type GlowRecord,
  parseJournalLine,
  type StoredJob,
} from '../schemas/records';
import { isShardReportName } from '../plan/shards';
import type { OutputSink, StagedFile } from './sink';
import { createTextFile } from './text-file';

const WRITER_NAME = 'a batch';

/** A drift report has the same prefix and a different title. */
function isUnmodifiedBatchPage(bytes: Uint8Array): boolean {
  const page = decodeText(bytes);
  return (
    page.ok &&
    page.value.startsWith(PAGE_PREFIX) &&
    /<title>(?:Ninety b|B)atch report</.test(page.value.slice(0, 500)) &&
    hasValidChecksum(page.value)
  );
}

/** Returns the reports by file name. Fails if a file has a report's name and may not be replaced. */
async function readReports(
  sink: OutputSink,
  overwrite: boolean,
): Promise<Result<Map<string, ExistingReport>>> {
  const fileNames = await sink.list();
  if (!fileNames.ok) return fileNames;
  const reports = new Map<string, ExistingReport>();
  for (const name of fileNames.value.sort()) {
    if (!/^report\.(json|html)$/.test(name) && !isShardReportName(name)) continue;
    const bytes = await sink.read(name);
    const report =
      bytes.ok && name.endsWith('.json') ? prefixError(name, parseBatchReport(bytes.value)) : null;
    if (report?.ok) reports.set(name, report.value);
    else if (overwrite) continue;
    else if (!bytes.ok) return bytes;
    else if (report?.error.code === 'newer-format') return report;
    else {
      const hashes = await sink.hashFiles([name]);
      const replaceable = hashes.ok
        ? await checkReplaceable(name, hashes.value[0], WRITER_NAME, [
            () => isUnmodifiedBatchPage(bytes.value),
          ])
        : hashes;
      if (!replaceable.ok) return replaceable;
    }
  }
  return createSuccess(reports);
}

export class OutputDirectory {
  /** The SHA-256 and name, concatenated, of each file in `storedJobs`. */
  readonly #recordedFileKeys: Set<string>;

  /** Fails if writing a report would replace another program's file. */
  static async open(sink: OutputSink, overwrite: boolean): Promise<Result<OutputDirectory>> {
    // Read the journals first: a concurrent batch writes its report before it deletes its journal.
    const journalLines = await sink.readJournals();
    if (!journalLines.ok) return journalLines;
    const reports = await readReports(sink, overwrite);
    if (!reports.ok) return reports;
    const listing = await sink.list();
    if (!listing.ok) return listing;
    const fileNames = new Set(listing.value);
    const reportedJobs = reports.value.values().flatMap(({ jobs, earlierJobs }) => [...jobs, ...earlierJobs]);
    const journalJobs = journalLines.value.flatMap((line) => parseJournalLine(line) ?? []);
    const storedJobs = [...reportedJobs, ...journalJobs].map((job) => ({
      ...job,
      files: job.files.filter(({ name }) => fileNames.has(name)),
    }));
    return createSuccess(new OutputDirectory(sink, overwrite, reports.value, storedJobs, fileNames));
  }

  private constructor(
    readonly sink: OutputSink,
    readonly overwrite: boolean,
    readonly reports: ReadonlyMap<string, ExistingReport>,
    /** Every job in the directory's reports and journals, with only the files that still exist. */
    readonly storedJobs: readonly StoredJob[],
    readonly fileNames: ReadonlySet<string>,
  ) {
    this.#recordedFileKeys = new Set(
      storedJobs.flatMap(({ files }) => files.map(({ name, sha256 }) => sha256 + name)),
    );
  }

  reopen(): Promise<Result<OutputDirectory>> {
    return OutputDirectory.open(this.sink, this.overwrite);
  }

  async areIntact(files: readonly Pick<FileRecord, 'name' | 'sha256'>[]): Promise<boolean> {
    const actualHashes = await this.sink.hashFiles(files.map(({ name }) => name));
    return actualHashes.ok && files.every(({ sha256 }, index) => actualHashes.value[index] === sha256);
  }

  /** Fails if any of `files` would replace a file that is not an unmodified output of a batch. */
  async checkPublishable(files: readonly StagedFile[]): Promise<Result<readonly StagedFile[]>> {
    if (this.overwrite) return createSuccess(files);
    const currentHashes = await this.sink.hashFiles(files.map(({ name }) => name));
    if (!currentHashes.ok) return currentHashes;
    for (const [index, { name, sha256 }] of files.entries()) {
      const replaceable = await checkReplaceable(name, currentHashes.value[index], WRITER_NAME, [
        (hash) => hash === sha256 || this.#recordedFileKeys.has(hash + name),
      ]);
      if (!replaceable.ok) return replaceable;
    }
    return createSuccess(files);
  }

  /** The journal is written first, so a kill at any point leaves no published file without a record. */
  async publishJob(
    record: BuildRecord | GlowRecord,
    newFiles: readonly FileRecord[],
  ): Promise<Result<unknown>> {
    const journalWrite = await this.sink.appendJournal(formatJournalLine(record));
    return journalWrite.ok ? this.sink.publish(newFiles.map(({ name }) => name)) : journalWrite;
  }

  async writeReport(name: string, fragments: Iterable<string>): Promise<Result<unknown>> {
    const stagedFile = await this.sink.stage(
      createTextFile(name, name.endsWith('.html') ? appendChecksum(fragments) : fragments),
    );
    return stagedFile.ok ? this.sink.publish([name]) : stagedFile;
  }
}
