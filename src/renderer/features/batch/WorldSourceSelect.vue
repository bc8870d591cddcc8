<script setup lang="ts">
import { computed } from 'vue';
import { pluralize } from '#core/util/strings';
import { countTags } from '#core/world/tags';
import { useBatchFormStore } from '../../stores/batch/form';
import { useLibraryStore } from '../../stores/library/library';

const batchForm = useBatchFormStore();
const library = useLibraryStore();
const tagCounts = computed(() => countTags(batchForm.libraryWorlds));
const recipeLabel = computed(() => {
  const { worlds = [], tags = [] } = batchForm.openedRecipe ?? {};
  return [
    ...(worlds.length > 0 ? [worlds.length === 1 ? worlds[0].name : pluralize(worlds.length, 'world')] : []),
    ...tags.map((tag) => `#${tag}`),
  ].join(', ');
});
const selectionLabel = computed(() =>
  library.selection.length === 1 ? library.selection[0].name : library.selection.length,
);
</script>

<template>
  <label>
    Worlds
    <select v-model="batchForm.form.source" class="input">
      <option value="open">The open world</option>
      <option value="selection">The selection ({{ selectionLabel }})</option>
      <option v-if="batchForm.openedRecipe" value="recipe">The recipe’s: {{ recipeLabel }}</option>
      <option v-for="{ tag, count } in tagCounts" :key="tag" :value="`tag:${tag}`">
        Tagged {{ tag }} ({{ count }})
      </option>
    </select>
  </label>
</template>
