<script setup lang="ts">
import { Ellipsis, Tag, X } from '@lucide/vue';
import { DropdownMenuItem } from 'reka-ui';
import { useLibraryFilterStore } from '../../stores/library/filter';
import { useLibraryActionsStore } from '../../stores/library/actions';
import IconButton from '../../ui/IconButton.vue';
import { listSelectionActions } from './actions';
import IconMenu from './IconMenu.vue';

const filter = useLibraryFilterStore();
const actions = useLibraryActionsStore();
</script>

<template>
  <p v-if="actions.lastTrashedFiles.length > 0" class="bar">
    <span class="clipped" role="status"
      >{{ actions.lastTrashedFiles.length.toLocaleString('en') }} trashed</span
    >
    <button class="link" @click="actions.restoreFiles(actions.lastTrashedFiles)">Put back</button>
    <IconButton label="Leave in the trash" :icon="X" @click="actions.lastTrashedFiles = []" />
  </p>
  <p v-if="filter.selection.length > 0" class="bar">
    <span class="clipped" role="status" data-test="selected"
      >{{ filter.selection.length.toLocaleString('en') }} selected</span
    >
    <IconButton label="Tag the selection" :icon="Tag" @click="actions.showDialog('tags')" />
    <IconMenu label="Selection menu" :icon="Ellipsis">
      <DropdownMenuItem v-for="{ label, key, run } in listSelectionActions()" :key="label" @select="run">
        {{ label }}<kbd v-if="key" aria-hidden="true">{{ key }}</kbd>
      </DropdownMenuItem>
    </IconMenu>
    <IconButton label="Select none" :icon="X" @click="filter.selectFiles([])" />
  </p>
</template>

<style scoped>
.bar {
  display: flex;
  flex: none;
  align-items: center;
  height: 32px;
  padding: 0 4px 0 10px;
  border-top: 1px solid var(--line);
}
span {
  flex: 1;
}
.link {
  height: 24px;
  padding: 0 4px;
  white-space: nowrap;
}
</style>
