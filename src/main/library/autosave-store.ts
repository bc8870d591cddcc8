// Stores each window's unsaved work, so that it survives a crash or a quit.
import { createSuccess, type Result } from '#core/input/result';
import type { UnsavedState, WorldContent } from '#core/world/schema';
import { parseUnsaved, serializeUnsaved } from '#core/world/stored-unsaved';
import { getLibraryUnsavedDirectory } from '../paths';
import type { LibraryListing } from './catalog';
import { SessionFiles } from './session-files';

export interface AutosaveInfo extends Pick<WorldContent, 'name' | 'message' | 'vocabulary'> {
  readonly file: string;
  /** The id of the window that wrote the file. */
  readonly window: string;
  readonly modified: number;
  /** Another Ninety process that is still running wrote the file, so its window may be open. */
  readonly isOwnedByOtherProcess: boolean;
}

export interface AutosaveListing extends Pick<LibraryListing, 'directory' | 'problems'> {
  /** Newest first. */
  readonly autosaves: AutosaveInfo[];
}

export class AutosaveStore {
  readonly directory: string;
  readonly #files: SessionFiles;

  constructor(libraryDirectory: string) {
    this.directory = getLibraryUnsavedDirectory(libraryDirectory);
    this.#files = new SessionFiles(this.directory);
  }

  async list(): Promise<Result<AutosaveListing>> {
    const files = await this.#files.list();
    if (!files.ok) return files;
    const listing: AutosaveListing = { directory: this.directory, autosaves: [], problems: [] };
    for (const { file, ownerId, modified, isOwnedByOtherProcess } of files.value) {
      const work = this.read(file);
      if (work.ok) {
        const { name, message, vocabulary } = work.value.content;
        listing.autosaves.push({
          file,
          window: ownerId,
          modified,
          isOwnedByOtherProcess,
          name,
          message,
          vocabulary,
        });
      } else if (work.error.code !== 'not-found') listing.problems.push({ file, error: work.error });
    }
    return createSuccess(listing);
  }

  read(file: string): Result<UnsavedState> {
    const text = this.#files.read(file);
    return text.ok ? parseUnsaved(text.value) : text;
  }

  /** Returns the file name. */
  write(windowId: string, work: UnsavedState): Promise<Result<string>> {
    return this.#files.write(windowId, serializeUnsaved(work));
  }

  remove(file: string): Promise<Result<null>> {
    return this.#files.remove(file);
  }
}
