// Creates, compares, revises and merges worlds.
import { DEFAULT_VOCABULARY } from '#core/vocabulary/vocabulary';
import { MAX_WORLD_NAME_LENGTH, type WorldDocument, type WorldContent } from './schema';
import { hasTag, applyTagChanges } from './tags';

export const UNTITLED = 'Untitled';

/** The part of a world that a revision stores. */
export type RevisionContent = Pick<WorldContent, 'message' | 'source' | 'vocabulary' | 'glow'>;
export type WorldMetadata = Pick<WorldContent, 'name' | 'notes' | 'tags'>;
export type EditableState = WorldMetadata & RevisionContent;

export function createWorldContent(name: string, message: string | null): WorldContent {
  return {
    name,
    notes: '',
    tags: [],
    message,
    source: null,
    vocabulary: DEFAULT_VOCABULARY,
    glow: { kind: 'derived' },
    previewSizes: { flat: 256, solid: 64 },
  };
}

export function extractWorldContent({
  name,
  notes,
  tags,
  message,
  source,
  vocabulary,
  glow,
  previewSizes,
}: WorldContent): WorldContent {
  return { name, notes, tags, message, source, vocabulary, glow, previewSizes };
}

export function createWorldDocument(content: WorldContent, id: string, timestamp: string): WorldDocument {
  return { id, created: timestamp, changed: timestamp, ...content, revisions: [] };
}

/** The id of a world from an export or a link, which has no id, timestamps or revisions of its own. */
export const TRANSIENT_WORLD_ID = 'never-saved';

export function createTransientWorld(content: WorldContent): WorldDocument {
  return createWorldDocument(content, TRANSIENT_WORLD_ID, '1970-01-01T00:00:00.000Z');
}

export function extractRevisionContent({
  message,
  source,
  vocabulary,
  glow,
}: RevisionContent): RevisionContent {
  return { message, source, vocabulary, glow };
}

function isDeepEqual(a: unknown, b: unknown): boolean {
  return a === b || (typeof a === 'object' && JSON.stringify(a) === JSON.stringify(b));
}

export function listDifferingKeys(a: RevisionContent, b: RevisionContent): (keyof RevisionContent)[] {
  return (['message', 'source', 'vocabulary', 'glow'] as const).filter(
    (part) => !isDeepEqual(a[part], b[part]),
  );
}

export function isSameRevisionContent(a: RevisionContent, b: RevisionContent): boolean {
  return listDifferingKeys(a, b).length === 0;
}

export function isSameEditableState(a: EditableState, b: EditableState): boolean {
  return (
    a.name === b.name && a.notes === b.notes && isDeepEqual(a.tags, b.tags) && isSameRevisionContent(a, b)
  );
}

export function hasSamePreviewSizes(
  { previewSizes: a }: WorldContent,
  { previewSizes: b }: WorldContent,
): boolean {
  return a.flat === b.flat && a.solid === b.solid;
}

/** Compares everything in a saved world that its author edits. */
export function isSameContent(a: WorldContent, b: WorldContent): boolean {
  return isSameEditableState(a, b) && hasSamePreviewSizes(a, b);
}

/** Trims `text`, and truncates it without splitting a surrogate pair. An empty name becomes `UNTITLED`. */
export function sanitizeWorldName(text: string): string {
  return (
    text
      .trim()
      .slice(0, MAX_WORLD_NAME_LENGTH)
      .replace(/[\ud800-\udbff]$/, '') || UNTITLED
  );
}

/** Appends the previous state as a revision, unless only the name, notes, tags or preview sizes change. */
export function applyRevision(world: WorldDocument, content: WorldContent, timestamp: string): WorldDocument {
  const previous = { changed: world.changed, ...extractRevisionContent(world) };
  const revisions = isSameRevisionContent(world, content) ? world.revisions : [...world.revisions, previous];
  return { ...world, ...content, changed: timestamp, revisions };
}

/**
 * A three-way merge. Returns a function that applies the changes from `base` to `external` to local metadata.
 * Returns null if both sides changed the name or the notes, or if `external` has new revision content.
 */
export function createMetadataMerger(
  base: EditableState,
  local: EditableState,
  external: EditableState,
): ((metadata: WorldMetadata) => WorldMetadata) | null {
  const hasConflict = (key: 'name' | 'notes'): boolean =>
    new Set([base[key], local[key], external[key]]).size === 3;
  if (hasConflict('name') || hasConflict('notes')) return null;
  if (!isSameRevisionContent(external, base) && !isSameRevisionContent(external, local)) return null;
  const addedTags = external.tags.filter((tag) => !hasTag(base, tag));
  const removedTags = base.tags.filter((tag) => !hasTag(external, tag));
  return ({ name, notes, tags }) => ({
    name: external.name === base.name ? name : external.name,
    notes: external.notes === base.notes ? notes : external.notes,
    tags: isDeepEqual(tags, base.tags) ? external.tags : applyTagChanges(tags, addedTags, removedTags),
  });
}
