// The summaries of a directory's worlds. Each scan reads only the files that changed since the previous scan.
import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import { getChosenGlowLink } from '#core/glow/link';
import { createSuccess, type InputError, type Result } from '#core/input/result';
import { sortWorldSummaries } from '#core/world/query';
import type { WorldSummary } from '#core/world/summary';
import { readIndex, writeIndex } from './index-cache';
import { type FileStat, scanDirectory } from './scan';
import { type LibraryEntry, type PathResolver, readEntry } from './world-file';

export interface LibraryListing {
  readonly directory: string;
  /** Most recently changed first. */
  readonly worlds: WorldSummary[];
  /** Files that could not be read. They are never modified. */
  readonly problems: { readonly file: string; readonly error: InputError }[];
}

/** `worlds` has only the new and changed worlds, unordered. */
export interface CatalogChanges extends LibraryListing {
  /** Files that were deleted or became unreadable. */
  readonly removedFiles: string[];
  /** The number of files that were not read before the timeout. */
  readonly unreadCount: number;
  /** Pass this as `sinceGeneration` in the next call. */
  readonly generation: number;
}

interface CacheEntry {
  readonly signature: string | null;
  /** The scan in which the entry last changed. */
  readonly generation: number;
  /** Null if the file was deleted. */
  readonly summary: Result<WorldSummary> | null;
}

const TIME_SLICE_MS = 15;
/** Below this count, reading the files again is faster than writing the index. */
const MIN_UNINDEXED_COUNT = 100;

export function summarizeWorld({ file, hash, world }: LibraryEntry): WorldSummary {
  const { id, name, notes, tags, message, vocabulary } = world;
  const [created, changed] = [world.created, world.changed].map((time) => new Date(time).toISOString());
  const revisions = world.revisions.length;
  const glowLink = getChosenGlowLink(world.glow);
  return { file, hash, id, name, notes, tags, created, changed, message, vocabulary, revisions, glowLink };
}

export class Catalog {
  readonly #mutex = pLimit(1);
  readonly #entries = new Map<string, CacheEntry>();
  #generation = 0;
  #unindexedCount = 0;

  constructor(
    readonly directory: string,
    private readonly resolvePath?: PathResolver,
  ) {}

  async list(): Promise<Result<LibraryListing>> {
    const changes = await this.getChanges(0);
    if (!changes.ok) return changes;
    return createSuccess({
      directory: this.directory,
      worlds: sortWorldSummaries(changes.value.worlds, 'changed'),
      problems: changes.value.problems,
    });
  }

  /** Reads the newest files first, and stops after about `timeoutMs`. */
  getChanges(sinceGeneration: number, timeoutMs = Infinity): Promise<Result<CatalogChanges>> {
    return this.#mutex(async () => {
      if (this.#generation++ === 0) {
        for (const { signature, summary } of readIndex(this.directory))
          this.#entries.set(summary.file, { signature, generation: 1, summary: createSuccess(summary) });
      }
      const stats = await scanDirectory(this.directory, this.resolvePath);
      if (!stats.ok) return stats;
      const unreadCount = await this.#readFiles(
        this.#findStaleFiles(stats.value),
        performance.now() + timeoutMs,
      );
      if (unreadCount === 0 && this.#unindexedCount >= MIN_UNINDEXED_COUNT) await this.#writeIndex();
      return createSuccess(this.#collectChanges(sinceGeneration, unreadCount));
    });
  }

  #findStaleFiles(stats: FileStat[]): FileStat[] {
    const existingFiles = new Set(stats.map(({ file }) => file));
    for (const [file, { summary }] of this.#entries)
      if (summary && !existingFiles.has(file))
        this.#entries.set(file, { signature: null, generation: this.#generation, summary: null });
    // Files without a signature are read in every scan, so they go last and cannot starve unread files.
    const getRetryOrder = ({ file }: FileStat): number => {
      const entry = this.#entries.get(file);
      return entry?.signature === null ? entry.generation : 0;
    };
    return stats
      .filter(({ file, signature }) => signature === null || signature !== this.#entries.get(file)?.signature)
      .sort((a, b) => getRetryOrder(a) - getRetryOrder(b) || b.modified - a.modified);
  }

  async #readFiles(staleFiles: FileStat[], deadline: number): Promise<number> {
    let sliceEndTime = performance.now() + TIME_SLICE_MS;
    for (const [readCount, { file, signature }] of staleFiles.entries()) {
      if (performance.now() > sliceEndTime) {
        if (sliceEndTime > deadline) return staleFiles.length - readCount;
        await setImmediate();
        sliceEndTime = performance.now() + TIME_SLICE_MS;
      }
      const entry = readEntry(this.directory, file, this.resolvePath);
      const summary = entry.ok ? createSuccess(summarizeWorld(entry.value)) : entry;
      const isTransientError = !summary.ok && ['disk-error', 'not-found'].includes(summary.error.code);
      this.#entries.set(file, {
        signature: isTransientError ? null : signature,
        generation: this.#generation,
        summary,
      });
      if (signature && summary.ok) this.#unindexedCount++;
    }
    return 0;
  }

  #writeIndex(): Promise<void> {
    this.#unindexedCount = 0;
    const entries = [...this.#entries.values()];
    return writeIndex(
      this.directory,
      entries.flatMap(({ signature, summary }) =>
        signature && summary?.ok ? [{ signature, summary: summary.value }] : [],
      ),
    );
  }

  #collectChanges(sinceGeneration: number, unreadCount: number): CatalogChanges {
    const changes: CatalogChanges = {
      directory: this.directory,
      worlds: [],
      problems: [],
      removedFiles: [],
      unreadCount,
      generation: this.#generation,
    };
    for (const [file, { generation, summary }] of this.#entries) {
      if (summary?.ok === false) changes.problems.push({ file, error: summary.error });
      if (generation <= sinceGeneration) continue;
      if (summary?.ok) changes.worlds.push(summary.value);
      else changes.removedFiles.push(file);
    }
    return changes;
  }
}
