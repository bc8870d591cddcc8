// A directory of autosave files. A session writes only its own file, OWNER.PID.json, so sessions never overwrite each other.
import { rm } from 'node:fs/promises';
import { uptime } from 'node:os';
import { createSuccess, type Result } from '#core/input/result';
import { tryFileOperation, readRegularTextFile, writeFileAtomic } from '../files';
import { scanDirectory } from './scan';
import { resolveLibraryFile } from './world-file';

export interface SessionFile {
  readonly file: string;
  /** The id of the window or play session that wrote the file. */
  readonly ownerId: string;
  /** The mtime, in milliseconds. */
  readonly modified: number;
  /** Another Ninety process that is still running wrote the file, so its session may be active. */
  readonly isOwnedByOtherProcess: boolean;
}

function isOtherProcessRunning(pid: number, modifiedMs: number): boolean {
  // Process ids are reused after a reboot.
  if (!(pid > 0) || pid === process.pid || modifiedMs < Date.now() - 1000 * uptime()) return false;
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export class SessionFiles {
  constructor(readonly directory: string) {}

  /** Newest first. */
  async list(): Promise<Result<SessionFile[]>> {
    const stats = await scanDirectory(this.directory);
    if (!stats.ok) return stats;
    const files = stats.value.map(({ file, modified }) => {
      const [ownerId, pid] = file.split('.');
      return { file, ownerId, modified, isOwnedByOtherProcess: isOtherProcessRunning(Number(pid), modified) };
    });
    return createSuccess(files.sort((a, b) => b.modified - a.modified));
  }

  read(file: string): Result<string> {
    const path = resolveLibraryFile(this.directory, file);
    return path.ok ? readRegularTextFile(path.value, file) : path;
  }

  /** Returns the file name. */
  async write(ownerId: string, text: string): Promise<Result<string>> {
    const file = `${ownerId}.${process.pid}.json`;
    const path = resolveLibraryFile(this.directory, file);
    const written = path.ok ? await writeFileAtomic(path.value, text) : path;
    return written.ok ? createSuccess(file) : written;
  }

  async remove(file: string): Promise<Result<null>> {
    const path = resolveLibraryFile(this.directory, file);
    if (!path.ok) return path;
    return tryFileOperation(`delete ${path.value}`, () => rm(path.value, { force: true }).then(() => null));
  }
}
