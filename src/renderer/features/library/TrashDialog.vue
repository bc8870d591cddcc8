<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import { computed, ref, shallowRef } from 'vue';
import { pluralize } from '#core/util/strings';
import { filterWorldsByQuery } from '#core/world/query';
import type { WorldSummary } from '#main/api/types';
import { useTrashStore } from '../../stores/library/catalog';
import { useLibraryActionsStore } from '../../stores/library/actions';
import IconButton from '../../ui/IconButton.vue';
import { useFixedHeightList } from '../../ui/use-fixed-height-list';
import ModalDialog from '../../ui/ModalDialog.vue';
import { formatFullTime } from './labels';
import WorldCard from './WorldCard.vue';

defineEmits<{ close: [] }>();
const actions = useLibraryActionsStore();
const trash = useTrashStore();
const search = ref('');
const matches = computed(() => filterWorldsByQuery(trash.listing?.worlds ?? [], search.value));
const { list, containerProps, wrapperProps } = useFixedHeightList(matches, 42);
/** The worlds whose deletion awaits confirmation. */
const pendingDeletion = shallowRef<readonly WorldSummary[] | null>(null);
const description = computed(() => {
  const unreadableCount = trash.listing?.problems.length ?? 0;
  const note =
    unreadableCount > 0
      ? ` The folder also has ${pluralize(unreadableCount, 'file')} that cannot be read.`
      : '';
  return trash.errorMessage ?? `Worlds stay here until you delete them.${note}`;
});

function confirmDeletion(): void {
  void actions.deletePermanently(pendingDeletion.value ?? []);
  pendingDeletion.value = null;
}

void trash.refresh();
</script>

<template>
  <ModalDialog title="Trash" :description="description" :width="480" @close="$emit('close')">
    <input v-model="search" class="input" type="search" placeholder="Search" aria-label="Search the trash" />
    <div v-bind="containerProps" class="rows">
      <p v-if="trash.listing && matches.length === 0" class="muted">
        {{ search ? 'Nothing here matches.' : 'The trash is empty.' }}
      </p>
      <ul v-else v-bind="wrapperProps">
        <li v-for="{ data: world } in list" :key="world.file" data-test="trashed">
          <WorldCard
            class="face"
            :world="world"
            :name="world.name"
            :detail="`Changed ${formatFullTime(world.changed)}`"
          />
          <button
            class="button"
            :aria-label="`Restore ${world.name}`"
            @click="actions.restoreFiles([world.file])"
          >
            Restore
          </button>
          <IconButton
            :label="`Delete ${world.name} for good`"
            :icon="Trash2"
            @click="pendingDeletion = [world]"
          />
        </li>
      </ul>
    </div>
    <template #buttons>
      <button class="button close" @click="$emit('close')">Close</button>
      <button
        class="button"
        :disabled="matches.length === 0"
        @click="actions.restoreFiles(matches.map(({ file }) => file))"
      >
        Restore {{ search ? 'these' : 'all' }}
      </button>
      <button class="button danger" :disabled="matches.length === 0" @click="pendingDeletion = matches">
        Delete {{ search ? 'these' : 'all' }}…
      </button>
    </template>
    <ModalDialog
      v-if="pendingDeletion"
      :title="`Delete ${pendingDeletion.length === 1 ? `“${pendingDeletion[0].name}”` : pluralize(pendingDeletion.length, 'world')} for good?`"
      description="The revisions go too. This cannot be undone."
      @close="pendingDeletion = null"
    >
      <template #buttons>
        <button class="button" @click="pendingDeletion = null">Cancel</button>
        <button class="button danger" @click="confirmDeletion">Delete for good</button>
      </template>
    </ModalDialog>
  </ModalDialog>
</template>

<style scoped>
.rows {
  height: 294px;
  margin: 0 -6px;
}
ul {
  margin-bottom: 0;
  padding: 0;
}
li {
  display: flex;
  align-items: center;
  gap: 4px;
  padding-right: 6px;
}
.face {
  flex: 1;
}
p {
  padding-top: 120px;
  text-align: center;
}
.close {
  margin-right: auto;
}
</style>
