// Two tags are the same when they differ only in case, Unicode form or spacing.
interface Tagged {
  readonly tags: readonly string[];
}

function normalizeSpaces(tag: string): string {
  return tag.trim().replace(/\s+/g, ' ');
}

function getTagKey(tag: string): string {
  // Upper case first, so that ß equals SS.
  return normalizeSpaces(tag.normalize('NFKC')).toUpperCase().toLowerCase();
}

export function hasTag({ tags }: Tagged, tag: string): boolean {
  const key = getTagKey(tag);
  return tags.some((candidate) => getTagKey(candidate) === key);
}

/** Parses a comma-separated list. */
export function parseTagList(text: string): string[] {
  return text
    .split(/[,，、]/)
    .map(normalizeSpaces)
    .filter(Boolean);
}

/** A tag that is already present keeps its spelling. */
export function applyTagChanges(
  tags: readonly string[],
  addedTags: readonly string[],
  removedTags: readonly string[] = [],
): string[] {
  const remainingTags = tags.filter((tag) => !hasTag({ tags: removedTags }, tag));
  const keys = new Set(remainingTags.map(getTagKey));
  return [
    ...remainingTags,
    ...addedTags.filter((tag) => !keys.has(getTagKey(tag)) && keys.add(getTagKey(tag))),
  ];
}

/** Returns each tag's first spelling and its number of worlds, in descending order of that number. */
export function countTags(worlds: readonly Tagged[]): { tag: string; count: number }[] {
  const counts = new Map<string, { tag: string; count: number }>();
  for (const { tags } of worlds) {
    for (const [key, tag] of new Map(tags.map((tag) => [getTagKey(tag), tag]))) {
      const entry = counts.get(key) ?? { tag, count: 0 };
      entry.count++;
      counts.set(key, entry);
    }
  }
  return [...counts.values()].sort((a, b) => b.count - a.count || a.tag.localeCompare(b.tag));
}
