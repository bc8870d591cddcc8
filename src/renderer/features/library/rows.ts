// The rows of the library list: autosaves, saved worlds and built-in worlds.
import { filterWorldsByQuery } from '#core/world/query';
import { DEFAULT_VOCABULARY, type Vocabulary } from '#core/vocabulary/vocabulary';
import type { AutosaveInfo, WorldSummary } from '#main/api/types';
import { useLibraryFilterStore } from '../../stores/library/filter';
import { useCatalogStore } from '../../stores/library/catalog';
import { useDocumentStore } from '../../stores/document/document';
import { useLibraryStore } from '../../stores/library/library';
import { useAutosaveStore } from '../../stores/library/autosave';
import { type BuiltInWorld, BUILT_IN_WORLDS } from './built-in-worlds';
import { formatFullTime, formatShortTime } from './labels';

export type LibraryWorldRow = { key: string } & (
  | { kind: 'saved'; world: WorldSummary }
  | { kind: 'kept'; world: AutosaveInfo }
  | { kind: 'starter'; world: BuiltInWorld }
);
export type LibraryRow =
  | LibraryWorldRow
  | { key: string; kind: 'heading' | 'note'; text: string; countText?: string; title?: string };

interface RowDisplay {
  readonly world: { message: string | null; vocabulary: Vocabulary };
  readonly label: string;
  readonly detail: string;
  readonly title: string;
  readonly isCurrent: boolean;
  readonly flag?: string;
}

const MAX_TOOLTIP_NOTES_LENGTH = 300;

function createSection(text: string, rows: LibraryRow[]): LibraryRow[] {
  return rows.length === 0 ? [] : [{ key: `/${text}`, kind: 'heading', text }, ...rows];
}

function listSavedRows(): LibraryRow[] {
  const filter = useLibraryFilterStore();
  const catalog = useCatalogStore();
  const worlds = filter.visibleWorlds;
  const isLibraryEmpty = filter.allWorlds.length === 0;
  const [matchCount, totalCount] = [worlds.length, filter.allWorlds.length].map((count) =>
    count.toLocaleString('en'),
  );
  const counts = isLibraryEmpty
    ? ''
    : matchCount === totalCount
      ? totalCount
      : `${matchCount} of ${totalCount}`;
  const countText = catalog.unreadCount > 0 ? `${counts} so far` : counts;
  const heading: LibraryRow = {
    key: '/library',
    kind: 'heading',
    text: 'Library',
    countText,
    title: catalog.listing?.directory,
  };
  if (worlds.length > 0)
    return [heading, ...worlds.map((world): LibraryRow => ({ key: world.file, kind: 'saved', world }))];
  if (catalog.errorMessage) return [heading];
  const emptyText = isLibraryEmpty ? 'Worlds that you save appear here.' : 'None of yours match.';
  return [
    heading,
    {
      key: '/empty',
      kind: 'note',
      text: catalog.listing && catalog.unreadCount === 0 ? emptyText : 'Reading…',
    },
  ];
}

export function listLibraryRows(): LibraryRow[] {
  const filter = useLibraryFilterStore();
  const { search } = filter;
  const autosaves = filterWorldsByQuery(useAutosaveStore().orphans?.autosaves ?? [], search);
  const builtInRows = Object.entries(filter.requiredTags.length > 0 ? {} : BUILT_IN_WORLDS).flatMap(
    ([text, worlds]) => {
      const matches = filterWorldsByQuery(
        worlds.map((world) => ({ ...world, notes: world.why })),
        search,
      );
      return createSection(
        text,
        matches.map((world) => ({ key: `/${text}/${world.name}`, kind: 'starter', world })),
      );
    },
  );
  const autosaveRows = createSection(
    'Unsaved work',
    autosaves.map((world) => ({ key: `/kept/${world.file}`, kind: 'kept', world })),
  );
  return [...autosaveRows, ...listSavedRows(), ...builtInRows];
}

export function getRowDisplay({ kind, world }: LibraryWorldRow): RowDisplay {
  const { origin, base, content } = useDocumentStore();
  const { name } = world;
  if (kind === 'starter') {
    const isCurrent = !origin && !base && content.message === world.message;
    const thumbnailSource = { message: world.message, vocabulary: DEFAULT_VOCABULARY };
    return {
      world: thumbnailSource,
      label: name,
      detail: world.why,
      title: `${name}\n${world.why}`,
      isCurrent,
    };
  }
  if (kind === 'kept') {
    const detail = world.isOwnedByOtherProcess ? 'From another Ninety' : formatShortTime(world.modified);
    return {
      world,
      label: `${name}, unsaved`,
      detail,
      title: `${name}\n${formatFullTime(world.modified)}`,
      isCurrent: false,
    };
  }
  const { conflicts, sortKey: order } = useLibraryFilterStore();
  const tags = world.tags.join(', ');
  const time = order === 'created' ? world.created : world.changed;
  return {
    world,
    label: name,
    detail: [formatShortTime(time), tags].filter(Boolean).join(' · '),
    title: [name, tags, world.notes.slice(0, MAX_TOOLTIP_NOTES_LENGTH), formatFullTime(time), world.file]
      .filter(Boolean)
      .join('\n'),
    isCurrent: origin?.file === world.file,
    flag: conflicts.has(world.id) ? 'Conflict' : undefined,
  };
}

export function openRow({ kind, world }: LibraryWorldRow): Promise<void> {
  const library = useLibraryStore();
  if (kind === 'starter') return library.openMessage(world.message, world.name, world.source);
  return kind === 'kept' ? library.openAutosave(world) : library.openSaved(world.file);
}
