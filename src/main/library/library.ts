// A directory of saved worlds, one JSON file each. The directory is the only state, so users may sync or edit it.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { checkFileSize } from '#core/input/limits';
import { prefixError, createSuccess, createFailure, type Result } from '#core/input/result';
import { MAX_WORLD_NAME_LENGTH, type WorldDocument, type WorldContent } from '#core/world/schema';
import type { FileOrigin } from '#core/world/summary';
import { applyTagChanges } from '#core/world/tags';
import { serializeWorld } from '#core/world/stored-world';
import {
  sanitizeWorldName,
  extractWorldContent,
  createWorldDocument,
  applyRevision,
} from '#core/world/world';
import { tryFileOperation } from '../files';
import { Catalog, type LibraryListing } from './catalog';
import { writeIfUnchanged } from './compare-and-swap';
import { Trash } from './trash';
import { type LibraryEntry, createWorldFileName, hashContents, readEntry } from './world-file';

export interface SaveResult extends LibraryEntry {
  /** The file changed after it was read, so it was left unchanged and this is a new file. */
  readonly conflict: boolean;
  /** Another revision would exceed the size limit, so the file was left unchanged and this is a new world. */
  readonly exceededSizeLimit?: true;
}

export interface MetadataEdit {
  readonly name?: string;
  readonly addTags?: string[];
  readonly removeTags?: string[];
  /** Assigns a new id, so that the world is no longer one side of a conflict. */
  readonly separate?: boolean;
}

/** Well below the maximum file size, because a save request also carries the base world. */
const MAX_LENGTH_WITH_REVISIONS = 64 * 2 ** 20;
const MAX_WRITE_ATTEMPTS = 100;
const COPY_SUFFIX = ' copy';
/** Concurrent file operations, so that their fsync calls overlap. */
export const FILE_CONCURRENCY = 32;

const getTimestamp = (): string => new Date().toISOString();

export class Library {
  readonly directory: string;
  readonly catalog: Catalog;
  readonly trash: Trash;

  constructor(directory: string) {
    this.directory = directory;
    this.catalog = new Catalog(directory);
    this.trash = new Trash(directory);
  }

  list(): Promise<Result<LibraryListing>> {
    return this.catalog.list();
  }

  read(file: string): Promise<Result<LibraryEntry>> {
    return Promise.resolve(readEntry(this.directory, file));
  }

  /** Overwrites `origin` if its hash is unchanged. Otherwise creates a new file with the revisions of `base`. */
  async save(
    content: WorldContent,
    origin: FileOrigin | null,
    base: WorldDocument | null = null,
  ): Promise<Result<SaveResult>> {
    const current = origin && (await this.read(origin.file));
    const currentEntry = current?.ok ? current.value : null;
    if (currentEntry && isDeepStrictEqual(extractWorldContent(currentEntry.world), content))
      return createSuccess({ ...currentEntry, conflict: false });
    const unchangedEntry = currentEntry?.hash === origin?.hash ? currentEntry : null;
    const previous = unchangedEntry?.world ?? (base && (origin ? base : { ...base, id: randomUUID() }));
    const world = previous
      ? applyRevision(previous, content, getTimestamp())
      : createWorldDocument(content, randomUUID(), getTimestamp());
    const text = serializeWorld(world);
    if (
      text.length > MAX_LENGTH_WITH_REVISIONS &&
      previous &&
      world.revisions.length > previous.revisions.length
    ) {
      const added = await this.add({ ...world, id: randomUUID(), revisions: [] });
      return added.ok ? createSuccess({ ...added.value, conflict: false, exceededSizeLimit: true }) : added;
    }
    const isDeleted = current?.ok === false && current.error.code === 'not-found';
    const replaced =
      origin && (unchangedEntry || isDeleted)
        ? await this.#tryWrite(origin.file, world, unchangedEntry?.hash ?? null, text)
        : createSuccess(null);
    if (!replaced.ok) return replaced;
    if (replaced.value) return createSuccess({ ...replaced.value, conflict: false });
    const copy = await this.add(world);
    return copy.ok ? createSuccess({ ...copy.value, conflict: origin !== null }) : copy;
  }

  /** Writes `world` unchanged to a new file. */
  add(world: WorldDocument): Promise<Result<LibraryEntry>> {
    return this.#retryWrite(world.name, () => this.#tryWrite(createWorldFileName(world.name), world, null));
  }

  /** Applies the edit to the file's current contents, so that concurrent changes are preserved. */
  edit(
    file: string,
    { name, addTags = [], removeTags, separate }: MetadataEdit,
  ): Promise<Result<LibraryEntry>> {
    return this.#retryWrite(file, async () => {
      const entry = await this.read(file);
      if (!entry.ok) return prefixError(file, entry);
      const { world, hash } = entry.value;
      const edited = {
        ...world,
        id: separate ? randomUUID() : world.id,
        name: name === undefined ? world.name : sanitizeWorldName(name),
        tags: applyTagChanges(world.tags, addTags, removeTags),
      };
      return isDeepStrictEqual(edited, world)
        ? entry
        : this.#tryWrite(file, { ...edited, changed: getTimestamp() }, hash);
    });
  }

  async duplicate(file: string): Promise<Result<LibraryEntry>> {
    const entry = await this.read(file);
    if (!entry.ok) return prefixError(file, entry);
    const { world } = entry.value;
    const name =
      sanitizeWorldName(world.name.slice(0, MAX_WORLD_NAME_LENGTH - COPY_SUFFIX.length)) + COPY_SUFFIX;
    return this.add({ ...world, id: randomUUID(), name, created: getTimestamp(), changed: getTimestamp() });
  }

  /** Moves `file` to the trash, and returns its name there. */
  remove(file: string): Promise<Result<string>> {
    return this.trash.put(file);
  }

  /** Returns null unless the file has `expectedHash`, or is absent and `expectedHash` is null. */
  async #tryWrite(
    file: string,
    world: WorldDocument,
    expectedHash: string | null,
    text = serializeWorld(world),
  ): Promise<Result<LibraryEntry | null>> {
    const size = prefixError(world.name, checkFileSize(Buffer.byteLength(text)));
    if (!size.ok) return size;
    const path = join(this.directory, file);
    const written = await tryFileOperation(`write ${path}`, () => writeIfUnchanged(path, text, expectedHash));
    return written.ok
      ? createSuccess(written.value ? { file, hash: hashContents(text), world } : null)
      : written;
  }

  async #retryWrite(
    name: string,
    tryWrite: () => Promise<Result<LibraryEntry | null>>,
  ): Promise<Result<LibraryEntry>> {
    for (let attempt = 0; attempt < MAX_WRITE_ATTEMPTS; attempt++) {
      const written = await tryWrite();
      if (!written.ok) return written;
      if (written.value) return createSuccess(written.value);
    }
    return createFailure(
      'busy',
      `Could not write ${name} in ${MAX_WRITE_ATTEMPTS} attempts: another program keeps changing it.`,
    );
  }
}
