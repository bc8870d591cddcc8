<script setup lang="ts">
import { GitMerge, TriangleAlert, X } from '@lucide/vue';
import { computed, useTemplateRef } from 'vue';
import { pluralize } from '#core/util/strings';
import { applyTagChanges } from '#core/world/tags';
import { useLibraryFilterStore } from '../../stores/library/filter';
import { useCatalogStore } from '../../stores/library/catalog';
import { useLibraryActionsStore } from '../../stores/library/actions';
import { useAutosaveStore } from '../../stores/library/autosave';
import './library.css';
import ListMenus from './ListMenus.vue';
import FileErrorsDialog from './FileErrorsDialog.vue';
import UnreadableFilesDialog from './UnreadableFilesDialog.vue';
import RenameDialog from './RenameDialog.vue';
import RevisionsDialog from './RevisionsDialog.vue';
import SelectionBar from './SelectionBar.vue';
import TagsDialog from './TagsDialog.vue';
import TrashDialog from './TrashDialog.vue';
import WorldList from './WorldList.vue';

const DIALOGS = {
  problems: UnreadableFilesDialog,
  rename: RenameDialog,
  revisions: RevisionsDialog,
  tags: TagsDialog,
  trash: TrashDialog,
};

const filter = useLibraryFilterStore();
const catalog = useCatalogStore();
const actions = useLibraryActionsStore();
const autosave = useAutosaveStore();
const list = useTemplateRef('list');
const unreadableCount = computed(
  () => (catalog.listing?.problems.length ?? 0) + (autosave.orphans?.problems.length ?? 0),
);
</script>

<template>
  <nav aria-label="Library">
    <div class="tools">
      <input
        v-model="filter.search"
        class="input"
        type="search"
        placeholder="Search"
        aria-label="Search worlds"
        title="Names, tags and notes"
        spellcheck="false"
        @keydown.down="list?.focusWithKey($event)"
      />
      <ListMenus />
    </div>
    <div v-if="filter.requiredTags.length > 0" class="chips">
      <button
        v-for="tag in filter.requiredTags"
        :key="tag"
        class="chip"
        :aria-label="`Stop filtering by ${tag}`"
        @click="filter.requiredTags = applyTagChanges(filter.requiredTags, [], [tag])"
      >
        <span class="clipped">{{ tag }}</span><X :size="12" />
      </button>
    </div>
    <p v-if="catalog.errorMessage" class="notice danger" role="alert">{{ catalog.errorMessage }}</p>
    <button v-if="unreadableCount > 0" class="notice" @click="actions.showDialog('problems')">
      <TriangleAlert :size="13" class="warning" />{{ pluralize(unreadableCount, 'file') }} cannot be read
    </button>
    <button
      v-if="filter.conflicts.size > 0"
      class="notice"
      title="Show only the sides of conflicts. Trash the side that you do not want, or keep it as a separate world."
      :aria-pressed="filter.onlyConflicts"
      @click="filter.onlyConflicts = !filter.onlyConflicts"
    >
      <GitMerge :size="13" class="warning" />{{ pluralize(filter.conflicts.size, 'conflict') }}
    </button>
    <WorldList ref="list" />
    <SelectionBar />
    <component :is="DIALOGS[actions.dialog]" v-if="actions.dialog" @close="actions.dialog = null" />
    <FileErrorsDialog />
  </nav>
</template>

<style scoped>
nav {
  display: flex;
  flex-direction: column;
  height: 100%;
}
.tools {
  display: flex;
  align-items: center;
  margin: 8px 4px 2px 8px;
}
input {
  flex: 1;
  min-width: 0;
  margin-right: 4px;
}
.chips {
  margin: 4px 8px 0;
}
.notice {
  display: flex;
  align-items: center;
  gap: 6px;
  min-height: 24px;
  margin: 2px 4px 0;
  padding: 0 6px;
  border-radius: 6px;
  font-size: 11px;
  text-align: left;
  overflow-wrap: anywhere;
}
button.notice:hover {
  background: var(--hover);
}
button.notice[aria-pressed='true'] {
  background: var(--selected);
}
</style>
