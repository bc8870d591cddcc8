// Applies the replace rule to the files of commands that have no report. Their hashes go to a per-user output log.
import { createHash } from 'node:crypto';
import { appendFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { checkReplaceable, type HashCheck } from '#batch/output/replace-rule';
import { createSuccess, type Result } from '#core/input/result';
import { hashFile } from '#main/export/export-directory';
import { isRegularFile, tryFileOperation, readTextFile, writeFileOrStream } from '#main/files';
import { getOutputLogPath } from '#main/paths';
import { ensureDirectory } from '#main/staging';

type OutputCommandName = 'realize' | 'replay' | 'batch' | 'drift' | 'glow' | 'vectors-page';

export interface OutputFileOptions {
  readonly command: OutputCommandName;
  readonly overwrite?: boolean;
}

/** The check passes for a file whose content equals the chunks. */
export function createContentCheck(getChunks: () => Iterable<Uint8Array>): HashCheck {
  return (expectedHash) => {
    const hash = createHash('sha256');
    for (const chunk of getChunks()) hash.update(chunk);
    return hash.digest('hex') === expectedHash;
  };
}

/** `fallbackChecks` run for a file that the output log does not list. A pipe or a device always passes. */
export async function checkOutput(
  path: string,
  { command, overwrite }: OutputFileOptions,
  fallbackChecks: readonly HashCheck[] = [],
): Promise<Result<void>> {
  if (overwrite || !isRegularFile(path)) return createSuccess(undefined);
  const currentHash = await tryFileOperation(`read ${path}`, () => hashFile(path));
  if (!currentHash.ok) return currentHash;
  const log = await readTextFile(getOutputLogPath(command, basename(path)));
  const isLogged: HashCheck = (hash) => log.ok && log.value.includes(hash);
  return checkReplaceable(path, currentHash.value, `“ninety ${command}”`, [isLogged, ...fallbackChecks]);
}

/** Call `checkOutput` first. If `chunks` throws, the file is discarded. */
export async function writeOutput(
  path: string,
  command: OutputCommandName,
  chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
): Promise<Result<void>> {
  async function* logChunks(): AsyncGenerator<Uint8Array> {
    const hash = createHash('sha256');
    for await (const chunk of chunks) {
      hash.update(chunk);
      yield chunk;
    }
    // Logged before the rename, so that a kill leaves no unlisted file. A read-only home directory must not fail
    // the export: without the entry, the next run keeps the file.
    const logPath = getOutputLogPath(command, basename(path));
    await tryFileOperation(`write ${logPath}`, async () => {
      await ensureDirectory(dirname(logPath));
      await appendFile(logPath, `${hash.digest('hex')}\n`);
    });
  }
  return writeFileOrStream(path, logChunks());
}
