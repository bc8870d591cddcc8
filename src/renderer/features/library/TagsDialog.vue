<script setup lang="ts">
import { computed } from 'vue';
import { pluralize } from '#core/util/strings';
import { useLibraryFilterStore } from '../../stores/library/filter';
import { useLibraryActionsStore } from '../../stores/library/actions';
import ModalDialog from '../../ui/ModalDialog.vue';
import TagEditor from './TagEditor.vue';

defineEmits<{ close: [] }>();
const filter = useLibraryFilterStore();
const actions = useLibraryActionsStore();
const targets = actions.dialogWorlds;
const files = new Set(targets.map(({ file }) => file));
const worlds = computed(() => filter.allWorlds.filter(({ file }) => files.has(file)));
</script>

<template>
  <ModalDialog
    :title="`Tags of ${targets.length === 1 ? `“${targets[0].name}”` : pluralize(targets.length, 'world')}`"
    description="Each change is saved at once."
    @close="$emit('close')"
  >
    <TagEditor
      :worlds="worlds"
      @add="actions.editWorlds(targets, { addTags: $event })"
      @remove="actions.editWorlds(targets, { removeTags: [$event] })"
    />
  </ModalDialog>
</template>
