<script setup lang="ts">
import { useFileDialog } from '@vueuse/core';
import { computed } from 'vue';
import { serializeRecipe } from '#batch/plan/recipe';
import { pluralize } from '#core/util/strings';
import { slugifyName } from '#core/util/slug';
import { useBatchStore } from '../../stores/batch/batch';
import { useBatchFormStore } from '../../stores/batch/form';
import { useLibraryStore } from '../../stores/library/library';
import { downloadFile } from '../../ui/files';
import DraftInput from '../../ui/DraftInput.vue';
import BatchResults from './BatchResults.vue';
import FormatPicker from './FormatPicker.vue';
import RunForm from './RunForm.vue';
import SizeFields from './SizeFields.vue';
import WorldSourceSelect from './WorldSourceSelect.vue';

const batch = useBatchStore();
const batchForm = useBatchFormStore();
const { form } = batchForm;
const unfinishedBatches = computed(() =>
  batch.destination.batches.slice(0, 3).filter(({ finished }) => !finished),
);
const library = useLibraryStore();
const unreadableFileCount = computed(
  () =>
    (batchForm.recipe.ok && batchForm.recipe.value.tags.length > 0 && library.listing?.problems.length) || 0,
);
const recipeDialog = useFileDialog({ accept: '.json', multiple: false, reset: true });
recipeDialog.onChange((files) => files?.length && void batch.openRecipeFile(files[0]));
void batch.refreshDestination();

function saveRecipe(): void {
  if (!batchForm.recipe.ok) return;
  const { worlds, tags } = batchForm.recipe.value;
  downloadFile(`${slugifyName(tags.at(0) ?? worlds[0].name)}-recipe.json`, [
    serializeRecipe(batchForm.recipe.value),
  ]);
}
</script>

<template>
  <RunForm submit-label="Build and export" writes-files :runner="batch" @start="batch.startBatch()">
    <WorldSourceSelect />
    <SizeFields v-model:flat="form.flat" v-model:solid="form.solid" v-model:seeds="form.seeds">
      <label title="Pictures of each world’s glow, such as 1920x1080, 512">
        Glow sizes <input v-model="form.glow" class="input" size="6" placeholder="none" />
      </label>
    </SizeFields>
    <FormatPicker v-model="form.formats" />
    <label title="Remove stray single cells. Without it the files are exact.">
      <input v-model="form.tidy" type="checkbox" />Tidy
    </label>
    <label title="Write each cell this many times along every axis: the very same map, bigger">
      Enlarge × <DraftInput v-model.number="form.enlarge" class="input narrow" type="number" min="1" />
    </label>
    <label title="The width of a written cell, in the formats that have lengths">
      Cell size
      <DraftInput v-model.number="form.cellSize" class="input narrow" type="number" min="0" step="any" /> m
    </label>
    <label :title="batch.destination.directory ?? undefined">
      Into
      <select v-model="batch.targetBatch" class="input">
        <option :value="undefined">A new folder</option>
        <option
          v-for="{ directoryName } in batch.destination.batches"
          :key="directoryName"
          :value="directoryName"
        >
          {{ directoryName }} (update it)
        </option>
      </select>
    </label>
    <button
      v-if="batch.destination.choosable"
      type="button"
      class="button"
      @click="batch.refreshDestination(true)"
    >
      Choose where…
    </button>
    <template #secondary-actions>
      <button type="button" class="button" :disabled="batch.progress !== null" @click="recipeDialog.open()">
        Open recipe…
      </button>
      <button type="button" class="button" :disabled="!batch.estimate.ok" @click="saveRecipe">
        Save recipe…
      </button>
    </template>
  </RunForm>
  <template v-if="batch.progress === null">
    <p v-if="unreadableFileCount > 0" class="warning unfinished">
      {{ pluralize(unreadableFileCount, 'file') }} in the library cannot be read, and may have the tag.
    </p>
    <p v-for="{ directoryName } in unfinishedBatches" :key="directoryName" class="warning unfinished">
      {{ directoryName }} was not finished.
      <button class="link" @click="batch.resumeBatch(directoryName)">Resume</button>
    </p>
    <BatchResults v-if="batch.finished" v-bind="batch.finished" />
    <p v-else class="muted">
      Another size of a world has its hills elsewhere. To export the very map in the preview, give the
      preview’s size, and enlarge it.
      <template v-if="batch.destination.directory"
        >Folders are made in <code>{{ batch.destination.directory }}</code>.</template
      >
    </p>
  </template>
</template>

<style scoped>
.unfinished {
  margin-bottom: 6px;
}
code {
  overflow-wrap: anywhere;
}
</style>
