// The summary of a saved world that lists show. `ninety library list --json` prints its keys.
import type { Vocabulary } from '#core/vocabulary/vocabulary';
import type { WorldDocument } from './schema';

/** A library file's name, and its hash when it was read. */
export interface FileOrigin {
  readonly file: string;
  readonly hash: string;
}

/** The timestamps are in UTC, so they sort as text. */
export type WorldSummary = FileOrigin &
  Pick<WorldDocument, 'id' | 'name' | 'notes' | 'tags' | 'created' | 'changed' | 'message' | 'vocabulary'> & {
    readonly revisions: number;
    /** Absent when the glow is derived. */
    readonly glowLink?: string;
  };

/** Deduplicates vocabularies: most worlds share one, and it is more than half of a summary's size. */
export interface PackedSummaries {
  readonly vocabularies: Vocabulary[];
  readonly worlds: (Omit<WorldSummary, 'vocabulary'> & { readonly vocabulary: number })[];
}

export function packSummaries(summaries: readonly WorldSummary[]): PackedSummaries {
  const vocabularies: Vocabulary[] = [];
  const indexByText = new Map<string, number>();
  const indexByIdentity = new Map<Vocabulary, number>();
  const internVocabulary = (vocabulary: Vocabulary): number => {
    const text = JSON.stringify(vocabulary);
    const index = indexByText.get(text) ?? vocabularies.push(vocabulary) - 1;
    indexByText.set(text, index);
    indexByIdentity.set(vocabulary, index);
    return index;
  };
  const worlds = summaries.map((world) => ({
    ...world,
    vocabulary: indexByIdentity.get(world.vocabulary) ?? internVocabulary(world.vocabulary),
  }));
  return { vocabularies, worlds };
}

export function unpackSummaries({ vocabularies, worlds }: PackedSummaries): WorldSummary[] {
  return worlds.map((world) => ({ ...world, vocabulary: vocabularies[world.vocabulary] }));
}

/** Returns the ids that occur in several files: the sides of a conflict, from Ninety or from a sync tool. */
export function findDuplicateIds(worlds: readonly WorldSummary[]): Set<string> {
  const seenIds = new Set<string>();
  const duplicateIds = new Set<string>();
  for (const { id } of worlds) (seenIds.has(id) ? duplicateIds : seenIds).add(id);
  return duplicateIds;
}
