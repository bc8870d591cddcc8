<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue';
import { listDifferingKeys } from '#core/world/world';
import { callApi } from '../../api-client';
import { toFileParam, libraryApi } from '../../stores/library/catalog';
import { useLibraryActionsStore } from '../../stores/library/actions';
import { useLibraryStore } from '../../stores/library/library';
import { useFixedHeightList } from '../../ui/use-fixed-height-list';
import ModalDialog from '../../ui/ModalDialog.vue';
import VersionComparison from './VersionComparison.vue';
import { formatFullTime, PART_NAMES, type WorldVersion, listVersions } from './labels';
import WorldCard from './WorldCard.vue';

const emit = defineEmits<{ close: [] }>();
const library = useLibraryStore();
const [{ file, name }] = useLibraryActionsStore().dialogWorlds;
/** The saved world, then its revisions, latest first. */
const versions = shallowRef<WorldVersion[]>([]);
const errorMessage = ref('');
const selectedIndex = ref(1);
const comparedIndex = ref(0);
const revisions = computed(() => versions.value.slice(1));
const { list, containerProps, wrapperProps } = useFixedHeightList(revisions, 42);
const description = computed(() =>
  revisions.value.length > 0
    ? 'Restoring one loses nothing: the world as it is saved now becomes a revision too.'
    : 'There are none yet. Each save that changes the message, source, materials or glow keeps one.',
);

function describeNextChanges(index: number): string {
  return listDifferingKeys(versions.value[index], versions.value[index - 1])
    .map((part) => PART_NAMES[part])
    .join(', ');
}

function restoreSelected(): void {
  emit('close');
  void library.restoreRevision(file, versions.value[selectedIndex.value]);
}

void callApi(libraryApi[':file'].$get(toFileParam(file))).then((entry) => {
  if (entry.ok) versions.value = listVersions(entry.value.world);
  else errorMessage.value = entry.error.message;
});
</script>

<template>
  <ModalDialog
    v-if="versions.length > 0 || errorMessage"
    :title="`Revisions of “${name}”`"
    :description="errorMessage || description"
    :width="revisions.length > 0 ? 810 : 400"
    @close="$emit('close')"
  >
    <div v-if="revisions.length > 0" class="body">
      <div v-bind="containerProps" class="rows" role="group" aria-label="Revisions">
        <div v-bind="wrapperProps">
          <button
            v-for="{ data: version, index } in list"
            :key="index"
            :aria-pressed="selectedIndex === index + 1"
            :title="`The next save changed: ${describeNextChanges(index + 1)}`"
            @click="selectedIndex = index + 1"
          >
            <WorldCard :world="version" :name="version.label" :detail="formatFullTime(version.changed)" />
          </button>
        </div>
      </div>
      <VersionComparison :before="versions[selectedIndex]" :after="versions[comparedIndex]">
        <select v-model="comparedIndex" class="input" aria-label="Compare the revision with">
          <option v-for="({ label }, index) in versions" :key="index" :value="index">{{ label }}</option>
        </select>
      </VersionComparison>
    </div>
    <template #buttons>
      <button v-if="revisions.length > 0" class="button primary" @click="restoreSelected">
        Restore {{ versions[selectedIndex].label.toLowerCase() }}
      </button>
      <button class="button" @click="$emit('close')">Close</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.body {
  display: grid;
  grid-template: minmax(0, 1fr) / 220px minmax(0, 1fr);
  gap: 16px;
  height: 500px;
  min-height: 0;
}
.rows {
  margin-left: -6px;
}
.rows button {
  display: block;
  width: 100%;
  border-radius: 6px;
}
.rows button:hover {
  background: var(--hover);
}
.rows button[aria-pressed='true'] {
  background: var(--selected);
}
</style>
