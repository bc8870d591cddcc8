// The library list's search, filters, sort order and selection.
import { useLocalStorage } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { type WorldSortKey, sortWorldSummaries, filterWorldsByQuery } from '#core/world/query';
import { findDuplicateIds } from '#core/world/summary';
import { countTags, hasTag } from '#core/world/tags';
import { useCatalogStore } from './catalog';

export const useLibraryFilterStore = defineStore('browsing', () => {
  const catalog = useCatalogStore();
  const search = shallowRef('');
  const sortKey = useLocalStorage<WorldSortKey>('library-order', 'changed');
  /** A world must have every one of these tags to be listed. */
  const requiredTags = shallowRef<readonly string[]>([]);
  const onlyConflicts = shallowRef(false);
  const selectedFiles = shallowRef<ReadonlySet<string>>(new Set());
  let anchorFile: string | null = null;

  const allWorlds = computed(() => catalog.listing?.worlds ?? []);
  const conflicts = computed(() => findDuplicateIds(allWorlds.value));
  const sortedWorlds = computed(() =>
    sortKey.value === 'changed' ? allWorlds.value : sortWorldSummaries(allWorlds.value, sortKey.value),
  );
  const filteredWorlds = computed(() =>
    sortedWorlds.value.filter(
      (world) =>
        requiredTags.value.every((tag) => hasTag(world, tag)) &&
        (!onlyConflicts.value || conflicts.value.has(world.id)),
    ),
  );
  const visibleWorlds = computed(() => filterWorldsByQuery(filteredWorlds.value, search.value));
  /** Excludes selected worlds that the filters hide, so that no action applies to them. */
  const selection = computed(() => visibleWorlds.value.filter(({ file }) => selectedFiles.value.has(file)));

  watch(conflicts, ({ size }) => (onlyConflicts.value &&= size > 0));

  function selectFiles(files: readonly string[]): void {
    selectedFiles.value = new Set(files);
    anchorFile = files.at(0) ?? null;
  }

  function toggleFile(file: string): void {
    const files = new Set(selectedFiles.value);
    if (!files.delete(file)) files.add(file);
    selectedFiles.value = files;
    anchorFile = file;
  }

  /** Selects the range from the anchor, which is the last world selected or toggled, to `file`. */
  function extendSelection(file: string): void {
    const files = visibleWorlds.value.map((world) => world.file);
    const anchorIndex = files.indexOf(anchorFile ?? file);
    const fileIndex = files.indexOf(file);
    if (anchorIndex < 0 || anchorFile === null) return selectFiles([file]);
    selectedFiles.value = new Set(
      files.slice(Math.min(anchorIndex, fileIndex), Math.max(anchorIndex, fileIndex) + 1),
    );
  }

  return {
    search,
    sortKey,
    requiredTags,
    onlyConflicts,
    selectedFiles,
    allWorlds,
    conflicts,
    visibleWorlds,
    selection,
    tags: computed(() => countTags(allWorlds.value)),
    selectFiles,
    toggleFile,
    extendSelection,
  };
});
