<script setup lang="ts">
import { ChevronLeft, ChevronRight } from '@lucide/vue';
import { computed } from 'vue';
import { useDocumentStore } from '../stores/document/document';
import { useSelectionStore } from '../stores/document/selection';
import IconButton from '../ui/IconButton.vue';
import LazyEditor from './LazyEditor.vue';
import { type HexPage, findPageAt } from './hex-layout';

const document = useDocumentStore();
const selection = useSelectionStore();

/** Follows the selection, except while the page holds typed text. */
const page = computed<HexPage>((previous) => {
  const { typedHex, bytes, outline } = document;
  const offset = selection.current?.offset ?? previous?.from ?? 0;
  const typedPage = typedHex && { from: typedHex.from, to: bytes.length - typedHex.tail };
  const next = typedPage ?? findPageAt(outline, offset);
  return previous?.from === next.from && previous.to === next.to ? previous : next;
});

function showPageAt(offset: number): void {
  document.setBytes(document.bytes);
  selection.selectTarget(offset);
}

async function loadEditor(): Promise<(container: HTMLElement) => void> {
  const { mountHexEditor } = await import('./hex-editor');
  return (container) => mountHexEditor(container, page);
}
</script>

<template>
  <div v-if="page.from > 0 || page.to < document.bytes.length" class="pager muted">
    Bytes {{ page.from.toLocaleString('en') }} to {{ (page.to - 1).toLocaleString('en') }}
    <IconButton
      label="Earlier bytes"
      :icon="ChevronLeft"
      :disabled="page.from === 0 || !!document.hexError"
      data-repeatable
      @click="showPageAt(page.from - 1)"
    />
    <IconButton
      label="Later bytes"
      :icon="ChevronRight"
      :disabled="page.to === document.bytes.length || !!document.hexError"
      data-repeatable
      @click="showPageAt(page.to)"
    />
  </div>
  <LazyEditor :load="loadEditor" />
</template>

<style scoped>
.pager {
  display: flex;
  align-items: center;
  padding: 0 10px;
  border-bottom: 1px solid var(--line);
}
</style>
