<script setup lang="ts">
import { FilePlus, FolderOpen, Link, Moon, Redo2, Save, Sun, Undo2 } from '@lucide/vue';
import { useFileDialog } from '@vueuse/core';
import { computed } from 'vue';
import { MAX_WORLD_NAME_LENGTH } from '#core/world/schema';
import { UNTITLED } from '#core/world/world';
import iconUrl from '../../../../build/icon.svg';
import { copyMessageAs } from '../../stores/window/clipboard';
import { useCommandsStore } from '../../stores/window/commands';
import { useDocumentStore } from '../../stores/document/document';
import { useLibraryStore } from '../../stores/library/library';
import { usePlayStore } from '../../stores/play/play';
import { isDark } from '../../ui/theme';
import DraftInput from '../../ui/DraftInput.vue';
import IconButton from '../../ui/IconButton.vue';
import NotesPopover from '../library/NotesPopover.vue';
import { openUserFile } from './open-input';

const commands = useCommandsStore();
const document = useDocumentStore();
const library = useLibraryStore();
const play = usePlayStore();
/** During play, undo applies to the cell edits. */
const history = computed(() => (play.isOpen ? play.history : document));
const { desktop } = window;
const fileDialog = useFileDialog({ multiple: false, reset: true });
fileDialog.onChange((selectedFiles) => void (selectedFiles?.[0] && openUserFile(selectedFiles[0])));

function renameWorld(text: string): void {
  document.applyChanges({ name: text.trim() || UNTITLED }, 'name');
}

const saveStatus = computed(() => {
  if (document.unsaved) return 'Unsaved changes';
  return document.origin ? 'Saved' : 'Not in your library';
});
</script>

<template>
  <header>
    <h1><img :src="iconUrl" alt="" width="20" height="20" />Ninety</h1>
    <DraftInput
      :key="document.openCount"
      :model-value="document.content.name"
      class="quiet-input name"
      aria-label="World name"
      :placeholder="UNTITLED"
      :maxlength="MAX_WORLD_NAME_LENGTH"
      spellcheck="false"
      @update:model-value="renameWorld"
    />
    <NotesPopover />
    <span class="save-status" :class="document.unsaved ? 'warning' : 'muted'" data-test="standing">{{
      saveStatus
    }}</span>
    <IconButton
      label="Undo"
      :icon="Undo2"
      :disabled="!history.canUndo"
      data-repeatable
      @click="commands.undo()"
    />
    <IconButton
      label="Redo"
      :icon="Redo2"
      :disabled="!history.canRedo"
      data-repeatable
      @click="commands.redo()"
    />
    <button class="button" @click="library.newWorld()"><FilePlus :size="14" />New</button>
    <button
      class="button"
      title="A message as text or raw bytes, or a saved world. You can also paste or drop one."
      @click="desktop ? desktop.chooseFiles('open') : fileDialog.open()"
    >
      <FolderOpen :size="14" />Open file
    </button>
    <button class="button" :disabled="!document.message" @click="copyMessageAs('a link')">
      <Link :size="14" />Copy link
    </button>
    <button class="button primary" title="Save to the library (Ctrl+S)" @click="commands.save()">
      <Save :size="14" />Save
    </button>
    <IconButton
      :label="isDark ? 'Light theme' : 'Dark theme'"
      :icon="isDark ? Sun : Moon"
      @click="isDark = !isDark"
    />
  </header>
</template>

<style scoped>
header,
h1 {
  display: flex;
  align-items: center;
  gap: 8px;
}
header {
  height: 40px;
  padding: 0 8px 0 10px;
}
h1 {
  margin-right: 10px;
  font-size: 14px;
  font-weight: 650;
  letter-spacing: -0.01em;
}
.name {
  min-width: 60px;
  max-width: 30vw;
  height: 26px;
  font-size: 13px;
  font-weight: 550;
  field-sizing: content;
}
.save-status {
  flex: 1;
}
</style>
