// Atomic writes: a temporary file is written beside the target, flushed, and then renamed.
import { randomBytes } from 'node:crypto';
import { mkdir, open, realpath, stat, unlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import stubbornFs from 'stubborn-fs';

/** Hides temporary files, and identifies those that a killed process left behind. */
export const TEMP_FILE_PREFIX = '.ninety-';

export type FileData = string | Uint8Array | Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** Retries, because a virus scanner or a sync tool on Windows may lock the file briefly. */
export const rename: (from: string, to: string) => Promise<void> = stubbornFs.retry.rename({ timeout: 1000 });

/** A recursive mkdir of a Windows drive's root throws EPERM although the directory exists. */
export async function ensureDirectory(path: string): Promise<void> {
  try {
    await mkdir(path, { recursive: true });
  } catch (error) {
    if (!(await stat(path).catch(() => null))?.isDirectory()) throw error;
  }
}

/** A rename is durable only after its directory is flushed. Windows and some network shares do not support this. */
export async function fsyncDirectory(directory: string): Promise<void> {
  const handle = await open(directory, 'r').catch(() => null);
  await handle?.sync().catch(() => undefined);
  await handle?.close();
}

/** Deletes the temporary file unless `publish` renames it. Follows a symlink at `path`, and preserves the file mode. */
export async function withTemporaryFile<T>(
  path: string,
  data: FileData,
  publish: (temporaryPath: string, targetPath: string) => Promise<T>,
): Promise<T> {
  const targetPath = await realpath(path).catch(() => path);
  const mode = (await stat(targetPath).catch(() => null))?.mode;
  const temporaryPath = join(dirname(targetPath), `${TEMP_FILE_PREFIX}${randomBytes(8).toString('hex')}.tmp`);
  await ensureDirectory(dirname(targetPath));
  try {
    await writeFile(temporaryPath, data, { flag: 'wx', flush: true, mode });
    return await publish(temporaryPath, targetPath);
  } finally {
    await unlink(temporaryPath).catch(() => undefined);
  }
}
