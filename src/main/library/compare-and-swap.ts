// Compare-and-swap for files: replaces a file only if it has the expected hash, also with concurrent processes.
import { linkSync, lstatSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { rm, stat, unlink } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readRegularFile } from '../files';
import { fsyncDirectory, rename, TEMP_FILE_PREFIX, withTemporaryFile } from '../staging';
import { createWorldFileName, hashContents, createRandomSuffix } from './world-file';

/** A lock is held for one read and one rename, so an older lock belongs to a dead process. */
const STALE_LOCK_AGE_MS = 2000;
const TEMP_FILE_MAX_AGE_MS = 3_600_000;

/**
 * Locks one version of a file, and returns the release function. A stale lock is skipped in favour of the next index
 * and not deleted, because two processes could both delete it and then both acquire the lock.
 */
async function acquireLock(path: string, version: string | null): Promise<() => void> {
  const lockPrefix = join(
    dirname(path),
    TEMP_FILE_PREFIX + hashContents(`${basename(path)}/${version}`).slice(0, 16),
  );
  for (let lockIndex = 0; ;) {
    const lockPath = `${lockPrefix}-${lockIndex}.lock`;
    try {
      writeFileSync(lockPath, '', { flag: 'wx' });
      return () => rmSync(lockPath, { force: true });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
    const lockStats = statSync(lockPath, { throwIfNoEntry: false });
    if (lockStats && Math.abs(Date.now() - lockStats.mtimeMs) > STALE_LOCK_AGE_MS) lockIndex++;
    else await sleep(5);
  }
}

function hasHash(path: string, hash: string): boolean {
  const bytes = readRegularFile(path);
  return bytes.ok && hashContents(bytes.value) === hash;
}

function isSameFile(firstPath: string, secondPath: string): boolean {
  const [first, second] = [firstPath, secondPath].map((path) =>
    statSync(path, { bigint: true, throwIfNoEntry: false }),
  );
  return first?.ino === second?.ino;
}

/** Returns false on any failure. FAT and some network shares have no hard links. */
function tryHardLink(existingPath: string, newPath: string): boolean {
  try {
    linkSync(existingPath, newPath);
    return true;
  } catch {
    return false;
  }
}

/** Moves `sourcePath` to `path`. Returns false if `path` exists. */
export async function moveIfAbsent(sourcePath: string, path: string): Promise<boolean> {
  {
    using lock = new DisposableStack();
    lock.defer(await acquireLock(path, null));
    // Unlike rename(2), link(2) never replaces a file. On macOS it follows a symlink, so a symlink is renamed.
    if (!lstatSync(sourcePath).isSymbolicLink() && tryHardLink(sourcePath, path)) await unlink(sourcePath);
    else if (lstatSync(path, { throwIfNoEntry: false })) return false;
    else await rename(sourcePath, path);
  }
  await fsyncDirectory(dirname(path));
  return true;
}

/**
 * Moves `sourcePath`, whose hash is `sourceHash`, onto `path`. Returns false unless `path` has `expectedHash`.
 * Other programs ignore the lock, so the replaced file is kept by a hard link and checked again after the rename.
 * If it was written to in the meantime, it is moved back.
 */
async function replaceIfUnchanged(
  sourcePath: string,
  sourceHash: string,
  path: string,
  expectedHash: string,
): Promise<boolean> {
  const directory = dirname(path);
  const backupPath = join(directory, `${TEMP_FILE_PREFIX}${createRandomSuffix()}${createRandomSuffix()}.tmp`);
  await using cleanup = new AsyncDisposableStack();
  cleanup.defer(() => unlink(backupPath).catch(() => undefined));
  let hasBackup: boolean;
  {
    using lock = new DisposableStack();
    lock.defer(await acquireLock(path, expectedHash));
    hasBackup = tryHardLink(path, backupPath);
    if (!hasHash(path, expectedHash)) return false;
    if (hasBackup && !isSameFile(path, backupPath)) return false;
    await rename(sourcePath, path);
  }
  await fsyncDirectory(directory);
  if (!hasBackup || hasHash(backupPath, expectedHash)) return true;

  // From here the backup is the only copy of the other program's write, so it gets a visible name first.
  cleanup.move();
  const recoveredPath = join(directory, createWorldFileName('recovered'));
  await rename(backupPath, recoveredPath);
  const recovered = readRegularFile(recoveredPath);
  // If `path` has changed yet again, the recovered file stays, and the library lists it as a conflict.
  if (recovered.ok) await replaceIfUnchanged(recoveredPath, hashContents(recovered.value), path, sourceHash);
  return false;
}

/** Writes `path` if it has `expectedHash`, or if it is absent and `expectedHash` is null. */
export function writeIfUnchanged(path: string, text: string, expectedHash: string | null): Promise<boolean> {
  return withTemporaryFile(path, text, (stagedPath, targetPath) =>
    expectedHash === null
      ? moveIfAbsent(stagedPath, targetPath)
      : replaceIfUnchanged(stagedPath, hashContents(text), targetPath, expectedHash),
  );
}

/** Deletes the temporary files and locks among `files` that killed processes left. Ignores failures. */
export async function removeStaleTempFiles(directory: string, files: readonly string[]): Promise<void> {
  for (const file of files.filter(
    (name) => name.startsWith(TEMP_FILE_PREFIX) && /\.(?:tmp|lock)$/.test(name),
  )) {
    const stats = await stat(join(directory, file)).catch(() => null);
    // A new hard link has its file's old mtime, but a new ctime.
    if (stats && Date.now() - stats.ctimeMs > TEMP_FILE_MAX_AGE_MS)
      await rm(join(directory, file)).catch(() => undefined);
  }
}
