<script setup lang="ts">
import { CircleX, TriangleAlert } from '@lucide/vue';
import { pluralize } from '#core/util/strings';
import { NOTICE_FIX_LABELS, fixNotice } from '#core/sender/edits';
import { useDocumentStore } from '../stores/document/document';
import { useSelectionStore } from '../stores/document/selection';

const MAX_LISTED_WARNINGS = 50;
const document = useDocumentStore();
const selection = useSelectionStore();

function selectByte(offset: number | null): void {
  if (offset !== null && !document.hexError) selection.selectTarget(offset);
}
</script>

<template>
  <div v-if="document.error || document.warnings.length > 0" class="problems">
    <button
      v-if="document.error"
      class="refusal"
      data-test="refusal"
      @click="selectByte(document.error.offset)"
    >
      <CircleX :size="14" />
      <span role="alert">
        {{ document.error.message }}
        <code v-if="!document.hexError">{{ document.error.code }} at byte {{ document.error.offset }}</code>
      </span>
    </button>
    <template v-if="!document.hexError">
      <div
        v-for="warning in document.warnings.slice(0, MAX_LISTED_WARNINGS)"
        :key="warning.code + warning.offset"
        class="notice"
        data-test="notice"
      >
        <button @click="selectByte(warning.offset)">
          <TriangleAlert :size="14" />
          <span
            >{{ warning.message }} <code>byte {{ warning.offset }}</code></span
          >
        </button>
        <button
          v-if="document.message"
          class="link"
          @click="document.setMessage(fixNotice(document.message, warning))"
        >
          {{ NOTICE_FIX_LABELS[warning.code] }}
        </button>
      </div>
      <p v-if="document.warnings.length > MAX_LISTED_WARNINGS" class="muted">
        And {{ pluralize(document.warnings.length - MAX_LISTED_WARNINGS, 'more notice') }}, which
        <code>ninety inspect</code> lists.
      </p>
    </template>
  </div>
</template>

<style scoped>
.problems {
  max-height: 30%;
  overflow: auto;
  border-top: 1px solid var(--line);
}
button,
p {
  display: flex;
  gap: 7px;
  width: 100%;
  padding: 5px 10px;
  text-align: left;
}
.notice {
  display: flex;
}
.link {
  flex: none;
  width: auto;
}
button:hover {
  background: var(--hover);
}
svg {
  flex: none;
  margin-top: 2px;
  color: var(--warning);
}
.refusal {
  background: color-mix(in srgb, var(--danger) 11%, transparent);
}
.refusal svg {
  color: var(--danger);
}
code {
  color: var(--muted);
  white-space: nowrap;
}
</style>
