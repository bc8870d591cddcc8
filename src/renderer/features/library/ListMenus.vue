<script setup lang="ts">
import { Ellipsis, ListFilter } from '@lucide/vue';
import { useFileDialog } from '@vueuse/core';
import {
  DropdownMenuCheckboxItem,
  DropdownMenuItem,
  DropdownMenuLabel,
  DropdownMenuRadioGroup,
  DropdownMenuRadioItem,
  DropdownMenuSeparator,
} from 'reka-ui';
import type { WorldSortKey } from '#core/world/query';
import { hasTag, applyTagChanges } from '#core/world/tags';
import { useLibraryFilterStore } from '../../stores/library/filter';
import { useLibraryActionsStore } from '../../stores/library/actions';
import { useLibraryStore } from '../../stores/library/library';
import IconMenu from './IconMenu.vue';

const SORT_KEY_LABELS: Record<WorldSortKey, string> = {
  changed: 'Last changed',
  created: 'Last created',
  name: 'Name',
};
/** Further tags can be found with the search. */
const MAX_LISTED_TAGS = 200;

const filter = useLibraryFilterStore();
const actions = useLibraryActionsStore();
const library = useLibraryStore();
const fileDialog = useFileDialog({ multiple: true, reset: true });
fileDialog.onChange(
  (selectedFiles) => void (selectedFiles?.length && library.importFiles([...selectedFiles])),
);

function setTagRequired(tag: string, isRequired: boolean): void {
  filter.requiredTags = applyTagChanges(filter.requiredTags, isRequired ? [tag] : [], [tag]);
}
</script>

<template>
  <IconMenu label="Sort and filter" :icon="ListFilter">
    <DropdownMenuLabel class="label">Sort by</DropdownMenuLabel>
    <DropdownMenuRadioGroup v-model="filter.sortKey">
      <DropdownMenuRadioItem v-for="(name, sortKey) in SORT_KEY_LABELS" :key="sortKey" :value="sortKey">{{
        name
      }}</DropdownMenuRadioItem>
    </DropdownMenuRadioGroup>
    <template v-if="filter.tags.length > 0">
      <DropdownMenuSeparator />
      <DropdownMenuLabel class="label">Only with the tag</DropdownMenuLabel>
      <DropdownMenuCheckboxItem
        v-for="{ tag, count } in filter.tags.slice(0, MAX_LISTED_TAGS)"
        :key="tag"
        :model-value="hasTag({ tags: filter.requiredTags }, tag)"
        @update:model-value="setTagRequired(tag, $event)"
      >
        <span class="clipped">{{ tag }}</span> <span class="count">{{ count.toLocaleString('en') }}</span>
      </DropdownMenuCheckboxItem>
    </template>
  </IconMenu>
  <IconMenu label="Library menu" :icon="Ellipsis">
    <DropdownMenuItem @select="fileDialog.open()">Import…</DropdownMenuItem>
    <DropdownMenuItem @select="library.exportOpenWorld()">Export the open world…</DropdownMenuItem>
    <DropdownMenuItem @select="library.exportAll()">Export all…</DropdownMenuItem>
    <DropdownMenuSeparator />
    <DropdownMenuItem @select="actions.showDialog('trash')">Trash…</DropdownMenuItem>
  </IconMenu>
</template>
