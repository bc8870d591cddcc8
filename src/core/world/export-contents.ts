// What a saved world's file discloses besides its message, so that an export can say so before it is shared.
import { pluralize } from '#core/util/strings';
import type { WorldSummary } from './summary';

export interface ExportContents {
  readonly worldsWithNotes: number;
  readonly tags: number;
  readonly revisions: number;
}

export function countExportContents(
  worlds: readonly Pick<WorldSummary, 'notes' | 'tags' | 'revisions'>[],
): ExportContents {
  return {
    worldsWithNotes: worlds.filter(({ notes }) => notes !== '').length,
    tags: new Set(worlds.flatMap(({ tags }) => tags)).size,
    revisions: worlds.reduce((sum, { revisions }) => sum + revisions, 0),
  };
}

export function describeExportContents({ worldsWithNotes, tags, revisions }: ExportContents): string {
  const parts = [
    worldsWithNotes > 0 &&
      (worldsWithNotes === 1 ? 'notes' : `the notes of ${pluralize(worldsWithNotes, 'world')}`),
    tags > 0 && pluralize(tags, 'tag'),
    revisions > 0 && pluralize(revisions, 'earlier revision'),
  ].filter((part) => part !== false);
  return parts.length === 0
    ? 'The file includes any source text, and has no notes, tags or revisions.'
    : `The file includes ${parts.join(', ')} and any source text. A link includes none of these.`;
}
