<script setup lang="ts">
import { useDocumentStore } from '../../stores/document/document';
import { useLibraryStore } from '../../stores/library/library';
import ModalDialog from '../../ui/ModalDialog.vue';

const [document, library] = [useDocumentStore(), useLibraryStore()];
</script>

<template>
  <ModalDialog
    v-if="library.isPromptOpen"
    :title="`Save “${document.content.name}”?`"
    description="It has changes that are not in your library."
    :width="420"
    @close="library.cancelPrompt()"
  >
    <template #buttons>
      <button class="button primary" @click="library.answerPrompt('save')">Save</button>
      <button class="button" title="Listed under Unsaved work" @click="library.answerPrompt('keep')">
        Keep for later
      </button>
      <button class="button" @click="library.answerPrompt('discard')">Discard changes</button>
      <button class="button" @click="library.cancelPrompt()">Cancel</button>
    </template>
  </ModalDialog>
</template>
