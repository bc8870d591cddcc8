// Filters and sorts a list of worlds.
import type { WorldSummary } from './summary';

interface Searchable {
  readonly name: string;
  readonly tags?: readonly string[];
  readonly notes?: string;
}

export const WORLD_SORT_KEYS = ['changed', 'created', 'name'] as const;
export type WorldSortKey = (typeof WORLD_SORT_KEYS)[number];

/** Normalizing 10,000 texts on every keystroke would make typing lag. */
const searchTextCache = new WeakMap<Searchable, string>();

function normalizeText(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toUpperCase();
}

function getSearchText(world: Searchable): string {
  const text =
    searchTextCache.get(world) ?? normalizeText([world.name, ...(world.tags ?? []), world.notes].join('\n'));
  searchTextCache.set(world, text);
  return text;
}

/** Returns the worlds whose name, tags or notes contain every word of `query`, ignoring case and accents. */
export function filterWorldsByQuery<Item extends Searchable>(
  worlds: readonly Item[],
  query: string,
): readonly Item[] {
  const words = normalizeText(query).match(/\S+/g);
  return words
    ? worlds.filter((world) => words.every((word) => getSearchText(world).includes(word)))
    : worlds;
}

const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** Times sort newest first. Names sort numerically, so “hill 2” precedes “hill 10”. */
export function sortWorldSummaries(worlds: readonly WorldSummary[], sortKey: WorldSortKey): WorldSummary[] {
  const collator = sortKey === 'name' ? new Intl.Collator(undefined, { numeric: true }) : null;
  return worlds.toSorted(
    (a, b) =>
      (collator ? collator.compare(a.name, b.name) : compareText(b[sortKey], a[sortKey])) ||
      compareText(a.file, b.file),
  );
}
