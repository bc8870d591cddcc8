<script setup lang="ts">
import { computed } from 'vue';
import { printSource } from '#core/sender/source/print';
import { useDocumentStore } from '../stores/document/document';
import LazyEditor from './LazyEditor.vue';

/** About 20,000 lines. Each keystroke parses the whole text. */
const MAX_MESSAGE_LENGTH = 60_000;

const document = useDocumentStore();
const isTooLong = computed(() => document.bytes.length > MAX_MESSAGE_LENGTH);
const hasNoSource = computed(
  () => document.source === null && document.message === null && document.bytes.length > 0,
);
const text = computed(
  () =>
    document.source ??
    (document.message && !isTooLong.value ? printSource(document.message, document.names) : ''),
);
const sourceError = computed(() => document.sourceError?.message);

async function loadEditor(): Promise<(container: HTMLElement) => void> {
  const { mountSourceEditor } = await import('./source-editor');
  return (container) => mountSourceEditor(container, text);
}
</script>

<template>
  <p v-if="isTooLong" class="muted placeholder">
    This message is too long to edit as source here. <code>ninety decode</code> prints it.
  </p>
  <p v-else-if="hasNoSource" class="muted placeholder">
    The bytes are invalid, so there is no source. Fix them under Bytes.
  </p>
  <LazyEditor v-else :load="loadEditor" />
  <div v-if="document.sourceIsDraft && !isTooLong" class="draft" role="status" data-test="draft">
    <p>
      <b>This text is a draft.</b>
      {{
        sourceError ??
        (document.error
          ? 'The bytes were edited, and are refused.'
          : 'The bytes hold another message than it does.')
      }}
      <button v-if="!sourceError" class="link" @click="document.resolveDraft('text')">Use this text</button>
      <button v-if="document.message" class="link" @click="document.resolveDraft('bytes')">
        {{
          !sourceError
            ? 'Update it from the bytes'
            : document.hasLastValidSource
              ? 'Go back to the last text that worked'
              : 'Discard it, with its comments'
        }}
      </button>
    </p>
  </div>
</template>

<style scoped>
.placeholder {
  flex: 1;
  padding: 12px;
}
.draft {
  padding: 5px 10px;
  border-top: 1px solid var(--line);
  background: color-mix(in srgb, var(--warning) 12%, transparent);
  overflow-wrap: anywhere;
}
.link + .link {
  margin-left: 10px;
}
</style>
