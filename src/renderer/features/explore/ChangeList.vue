<script setup lang="ts">
import { type SearchChange, formatChangeSubject } from '#core/search/changes';
import { useDocumentStore } from '../../stores/document/document';
import { getGroupColourClass } from './group-colour';

const MAX_LISTED_CHANGES = 60;

defineProps<{ changes: readonly SearchChange[] }>();
const document = useDocumentStore();
</script>

<template>
  <ul aria-label="Changes">
    <li v-for="(change, index) in changes.slice(0, MAX_LISTED_CHANGES)" :key="index">
      <span
        class="clipped"
        :class="getGroupColourClass(change.group)"
        :title="formatChangeSubject(change, document.names)"
      >
        {{ formatChangeSubject(change, document.names) }}
      </span>
      <span>{{ change.description }}</span>
    </li>
    <li v-if="changes.length > MAX_LISTED_CHANGES" class="muted">
      and {{ changes.length - MAX_LISTED_CHANGES }} more
    </li>
  </ul>
</template>

<style scoped>
ul {
  flex: 1;
  min-height: 0;
  margin: 0;
  padding: 0;
  overflow: auto;
  font-size: 11px;
  font-variant-ligatures: none;
}
li {
  display: flex;
  justify-content: space-between;
  gap: 8px;
  white-space: nowrap;
}
</style>
