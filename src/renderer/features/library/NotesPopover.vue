<script setup lang="ts">
import { NotebookPen } from '@lucide/vue';
import { PopoverContent, PopoverPortal, PopoverRoot, PopoverTrigger } from 'reka-ui';
import { computed } from 'vue';
import { applyTagChanges } from '#core/world/tags';
import { useDocumentStore } from '../../stores/document/document';
import TagEditor from './TagEditor.vue';

const document = useDocumentStore();
const notes = computed({
  get: () => document.content.notes,
  set: (text) => document.applyChanges({ notes: text }, 'notes'),
});
const summary = computed(
  () => document.content.tags.join(', ') || notes.value.trim().split('\n', 1)[0].slice(0, 100),
);

function updateTags(addedTags: string[], removedTags: string[]): void {
  document.applyChanges({ tags: applyTagChanges(document.content.tags, addedTags, removedTags) });
}
</script>

<template>
  <PopoverRoot>
    <PopoverTrigger
      class="trigger muted"
      :aria-label="summary ? `Notes and tags: ${summary}` : 'Notes and tags'"
      title="Notes and tags"
    >
      <NotebookPen :size="14" /><span v-if="summary" class="clipped">{{ summary }}</span>
    </PopoverTrigger>
    <PopoverPortal>
      <PopoverContent
        class="menu"
        align="start"
        :side-offset="6"
        :collision-padding="8"
        aria-label="Notes and tags"
      >
        <div class="fields">
          <textarea
            v-model="notes"
            class="input"
            aria-label="Notes"
            placeholder="Notes"
            data-undoes-document
          />
          <TagEditor
            :worlds="[document.content]"
            @add="updateTags($event, [])"
            @remove="updateTags([], [$event])"
          />
        </div>
      </PopoverContent>
    </PopoverPortal>
  </PopoverRoot>
</template>

<style scoped>
.trigger {
  display: flex;
  align-items: center;
  gap: 6px;
  min-width: 24px;
  max-width: 200px;
  height: 24px;
  padding: 0 5px;
  border-radius: 5px;
}
.trigger:hover {
  background: var(--hover);
}
.trigger svg {
  flex: none;
}
.fields {
  display: grid;
  grid-template-columns: 340px;
  gap: 8px;
  padding: 6px;
}
.fields :deep(.input) {
  background: var(--panel);
}
textarea {
  height: 140px;
  padding: 6px 9px;
  color: inherit;
  font: inherit;
  resize: vertical;
}
</style>
