<script setup lang="ts">
import { Plus, X } from '@lucide/vue';
import { computed, onBeforeUnmount, ref, useTemplateRef } from 'vue';
import { filterWorldsByQuery } from '#core/world/query';
import { countTags, hasTag, parseTagList } from '#core/world/tags';
import { useLibraryFilterStore } from '../../stores/library/filter';

const MAX_SUGGESTION_COUNT = 8;

const { worlds } = defineProps<{ worlds: readonly { tags: string[] }[] }>();
const emit = defineEmits<{ add: [tags: string[]]; remove: [tag: string] }>();
const filter = useLibraryFilterStore();
const input = useTemplateRef('input');
const inputText = ref('');

const tagCounts = computed(() => countTags(worlds));
const suggestions = computed(() => {
  const tags = tagCounts.value.filter(({ count }) => count === worlds.length).map(({ tag }) => tag);
  const candidates = filter.tags
    .filter(({ tag }) => !hasTag({ tags }, tag))
    .map(({ tag }) => ({ name: tag }));
  return filterWorldsByQuery(candidates, inputText.value).slice(0, MAX_SUGGESTION_COUNT);
});

function addTags(tags = parseTagList(inputText.value)): void {
  inputText.value = '';
  if (tags.length > 0) emit('add', tags);
}

// Blur commits the typed tags, unless the focus moves to a suggestion that completes them.
function handleBlur({ relatedTarget }: FocusEvent): void {
  if (!(relatedTarget instanceof Element && relatedTarget.closest('.chips'))) addTags();
}
onBeforeUnmount(addTags);
</script>

<template>
  <div class="editor">
    <form @submit.prevent="addTags()">
      <input
        ref="input"
        v-model="inputText"
        class="input"
        aria-label="Add tags"
        placeholder="Add tags, with commas between"
        spellcheck="false"
        @blur="handleBlur"
      />
    </form>
    <div
      v-if="tagCounts.length + suggestions.length > 0"
      class="chips"
      @mousedown.prevent
      @click="input?.focus()"
    >
      <button
        v-for="{ tag, count } in tagCounts"
        :key="tag"
        class="chip"
        :aria-label="`Remove the tag ${tag}`"
        @click="emit('remove', tag)"
      >
        <span class="clipped">{{ tag }}</span>
        <span v-if="count < worlds.length" class="muted">{{ count }}/{{ worlds.length }}</span>
        <X :size="12" />
      </button>
      <button
        v-for="{ name } in suggestions"
        :key="`+${name}`"
        class="chip muted suggested"
        :aria-label="`Add the tag ${name}`"
        @click="addTags([name])"
      >
        <Plus :size="12" /><span class="clipped">{{ name }}</span>
      </button>
    </div>
  </div>
</template>

<style scoped>
.editor {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 8px;
}
input {
  width: 100%;
}
.chips {
  max-height: 200px;
  overflow-y: auto;
}
.suggested {
  border: 1px dashed var(--line);
  background: none;
}
</style>
