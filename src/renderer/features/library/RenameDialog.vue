<script setup lang="ts">
import { ref } from 'vue';
import { MAX_WORLD_NAME_LENGTH } from '#core/world/schema';
import { useLibraryActionsStore } from '../../stores/library/actions';
import ModalDialog from '../../ui/ModalDialog.vue';

const emit = defineEmits<{ close: [] }>();
const actions = useLibraryActionsStore();
const name = ref(actions.dialogWorlds[0].name);

function submitName(): void {
  if (name.value.trim() === '') return;
  void actions.editWorlds(actions.dialogWorlds, { name: name.value });
  emit('close');
}
</script>

<template>
  <ModalDialog
    title="Rename"
    :description="`Its file stays ${actions.dialogWorlds[0].file}.`"
    @close="$emit('close')"
  >
    <form id="rename" @submit.prevent="submitName">
      <input
        v-model="name"
        class="input"
        aria-label="New name"
        :maxlength="MAX_WORLD_NAME_LENGTH"
        spellcheck="false"
      />
    </form>
    <template #buttons>
      <button class="button primary" form="rename" :disabled="name.trim() === ''">Rename</button>
      <button class="button" @click="$emit('close')">Cancel</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
input {
  width: 100%;
}
</style>
