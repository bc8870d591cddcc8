// Stores the replay log of each play session, so that it survives a crash or a quit.
import { join } from 'node:path';
import { createSuccess, type Result } from '#core/input/result';
import { computeLogChecksum, type ReplayLog, parseReplayLog } from '#core/play/log';
import { getLibraryUnsavedDirectory } from '../paths';
import { SessionFiles } from './session-files';

export interface AutosavedLogInfo extends Pick<ReplayLog, 'name' | 'message' | 'size' | 'tidy'> {
  readonly file: string;
  readonly modified: number;
  readonly edits: number;
  /** Equal for logs with the same solid and the same edits. */
  readonly checksum: string;
  /** The id of the session that wrote the file. */
  readonly ownerId: string;
  /** Another Ninety process that is still running wrote the file, so its session may be active. */
  readonly isOwnedByOtherProcess: boolean;
}

export class ReplayLogStore {
  readonly #files: SessionFiles;

  constructor(libraryDirectory: string) {
    this.#files = new SessionFiles(join(getLibraryUnsavedDirectory(libraryDirectory), 'digging'));
  }

  /** `logs` are newest first. `problems` has an error message for each unreadable file. */
  async list(): Promise<Result<{ logs: AutosavedLogInfo[]; problems: string[] }>> {
    const files = await this.#files.list();
    if (!files.ok) return files;
    const logs: AutosavedLogInfo[] = [];
    const problems: string[] = [];
    for (const { file, ownerId, modified, isOwnedByOtherProcess } of files.value) {
      const text = this.read(file);
      const log = text.ok ? parseReplayLog(text.value) : text;
      if (log.ok) {
        const { name, message, size, tidy, edits } = log.value;
        logs.push({
          file,
          modified,
          name,
          message,
          size,
          tidy,
          ownerId,
          edits: edits.length,
          checksum: computeLogChecksum(log.value),
          isOwnedByOtherProcess,
        });
      } else if (log.error.code !== 'not-found')
        problems.push(`${join(this.#files.directory, file)}: ${log.error.message}`);
    }
    return createSuccess({ logs, problems });
  }

  read(file: string): Result<string> {
    return this.#files.read(file);
  }

  /** Validates `text` first. Returns the file name. */
  async write(ownerId: string, text: string): Promise<Result<string>> {
    const log = parseReplayLog(text);
    return log.ok ? this.#files.write(ownerId, text) : log;
  }

  remove(file: string): Promise<Result<null>> {
    return this.#files.remove(file);
  }
}
