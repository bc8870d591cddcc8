// The directory that the user granted for exports. Each batch from the studio has a subdirectory in it.
import { mkdir, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { slugifyName } from '#core/util/slug';
import { isSafeFileName, tryFileOperation, readFileHeader } from '../files';
import { ensureDirectory } from '../staging';

export interface ExistingBatch {
  readonly directoryName: string;
  readonly finished: boolean;
  readonly changed: number;
}

/** The keys `format` and `cancelled` are within this many bytes of a report's start. */
const REPORT_HEADER_BYTES = 128;
const MAX_LISTED_BATCHES = 50;

async function readBatchInfo(rootDirectory: string, directoryName: string): Promise<ExistingBatch | null> {
  const path = join(rootDirectory, directoryName, 'report.json');
  const [header, stats] = await Promise.all([
    readFileHeader(path, REPORT_HEADER_BYTES),
    stat(path).catch(() => null),
  ]);
  return stats && header.ok && header.value.includes('"ninety-report"')
    ? { directoryName, finished: !header.value.includes('"cancelled": true'), changed: stats.mtimeMs }
    : null;
}

/** Newest first. */
export async function listExistingBatches(rootDirectory: string): Promise<ExistingBatch[]> {
  const names = await tryFileOperation(`list ${rootDirectory}`, () => readdir(rootDirectory));
  const batches = await pLimit(16).map(names.ok ? names.value.filter(isSafeFileName) : [], (name) =>
    readBatchInfo(rootDirectory, name),
  );
  return batches
    .filter((batch) => batch !== null)
    .sort((a, b) => b.changed - a.changed)
    .slice(0, MAX_LISTED_BATCHES);
}

/** Accepts only a directory that has a batch report, so that the studio cannot write to the user's other directories. */
export async function checkExistingBatch(
  rootDirectory: string,
  directoryName: string,
): Promise<Result<string>> {
  return isSafeFileName(directoryName) && (await readBatchInfo(rootDirectory, directoryName))
    ? createSuccess(directoryName)
    : createFailure('no-folder', `Directory “${directoryName}” contains no batch report.`);
}

export async function createNumberedDirectory(rootDirectory: string, name: string): Promise<Result<string>> {
  const createdRoot = await tryFileOperation(`create ${rootDirectory}`, () => ensureDirectory(rootDirectory));
  if (!createdRoot.ok) return createdRoot;
  for (let suffix = 1; ; suffix++) {
    const directoryName = `${slugifyName(name)}-${suffix}`;
    const created = await tryFileOperation(`create ${join(rootDirectory, directoryName)}`, () =>
      mkdir(join(rootDirectory, directoryName)).then(() => directoryName),
    );
    if (created.ok || created.error.code !== 'already-there') return created;
  }
}
