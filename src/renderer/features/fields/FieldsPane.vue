<script setup lang="ts">
import { ChevronRight } from '@lucide/vue';
import { useEventListener } from '@vueuse/core';
import { watch } from 'vue';
import { roundAndClamp } from '#core/util/round-and-clamp';
import { formatFieldBits } from '#core/message/bit-fields';
import { summarizeSection, getSectionTitle } from '#core/message/summaries';
import { useDocumentStore } from '../../stores/document/document';
import PaneFrame from '../../ui/PaneFrame.vue';
import { useFixedHeightList } from '../../ui/use-fixed-height-list';
import BitsBar from './BitsBar.vue';
import { formatTreeRow, type FieldTreeRow } from './tree';
import { useFieldTree } from './use-field-tree';

const ROW_HEIGHT = 21;
/** A byte holds up to three fields, and all of them should come into view. */
const SCROLL_MARGIN_ROWS = 2;
const document = useDocumentStore();
const { rows, activeIndex, isSelected, select, setOpen } = useFieldTree();
const { list, containerProps, wrapperProps } = useFixedHeightList(rows, ROW_HEIGHT);

watch(
  activeIndex,
  (index) => {
    const container = containerProps.ref.value;
    if (!container || index < 0) return;
    const minScrollTop = (index + 1 + SCROLL_MARGIN_ROWS) * ROW_HEIGHT - container.clientHeight;
    container.scrollTop = Math.min(index * ROW_HEIGHT, Math.max(container.scrollTop, minScrollTop));
  },
  { flush: 'post' },
);

function handleRowClick(row: FieldTreeRow): void {
  select(row);
  if (row.section) setOpen(row, !row.isOpen);
}

/** The tree has no text selection, so the browser sends `copy` to the body and has nothing to copy. */
function copyActiveRow(event: ClipboardEvent): void {
  const hasFocus = window.document.activeElement === containerProps.ref.value;
  if (!hasFocus || activeIndex.value < 0 || getSelection()?.toString()) return;
  event.clipboardData?.setData(
    'text/plain',
    formatTreeRow(rows.value[activeIndex.value], document.outline, document.names),
  );
  event.preventDefault();
}
useEventListener('copy', copyActiveRow);

function handleKeyDown(event: KeyboardEvent): void {
  const index = activeIndex.value;
  const lastIndex = rows.value.length - 1;
  const targetIndexByKey: Record<string, number> = {
    ArrowDown: index + 1,
    ArrowUp: index - 1,
    Home: 0,
    End: lastIndex,
  };
  if (event.key in targetIndexByKey)
    select(rows.value[roundAndClamp(targetIndexByKey[event.key], 0, lastIndex)]);
  else if (index >= 0 && ['ArrowLeft', 'ArrowRight'].includes(event.key))
    setOpen(rows.value[index], event.key === 'ArrowRight');
  else return;
  event.preventDefault();
}
</script>

<template>
  <PaneFrame title="Fields">
    <p v-if="document.content.message === null" class="muted alone">
      This is a glow alone. Paste a message above to give it a world.
    </p>
    <div
      v-else
      v-bind="containerProps"
      class="tree"
      role="tree"
      aria-label="Fields of the message"
      tabindex="0"
      :aria-activedescendant="activeIndex < 0 ? undefined : `row-${activeIndex}`"
      @keydown="handleKeyDown"
    >
      <div v-bind="wrapperProps">
        <div
          v-for="{ data: row, index } in list"
          :id="`row-${index}`"
          :key="row.path"
          class="row"
          role="treeitem"
          :aria-level="row.depth + 1"
          :aria-expanded="row.section && row.isOpen"
          :aria-selected="isSelected(row)"
          :style="{ height: `${ROW_HEIGHT}px`, '--depth': row.depth }"
          :title="row.field && `Byte ${row.offset}: ${formatFieldBits(row.field)}\n${row.field.meaning}`"
          @click="handleRowClick(row)"
        >
          <template v-if="row.section">
            <ChevronRight :size="12" :class="{ open: row.isOpen }" />
            <span class="title">{{ getSectionTitle(row.section) }}</span>
            <span class="clipped muted">{{
              summarizeSection(document.outline, row.section, document.names)
            }}</span>
            <span class="muted cost" title="What it costs in bytes"
              >{{ row.length.toLocaleString('en') }} B</span
            >
          </template>
          <template v-else>
            <span class="clipped label" :class="`field-${row.field.group}`">{{ row.field.label }}</span>
            <code>{{ row.field.raw }}</code>
            <span class="clipped muted">{{ row.field.meaning }}</span>
          </template>
        </div>
      </div>
    </div>
    <BitsBar />
  </PaneFrame>
</template>

<style scoped>
.alone {
  padding: 10px;
}
.tree {
  flex: 1;
}
.row {
  display: flex;
  align-items: center;
  gap: 8px;
  padding: 0 8px 0 calc(8px + var(--depth) * 16px);
  cursor: default;
  white-space: nowrap;
}
.row:hover {
  background: var(--hover);
}
.row[aria-selected='true'] {
  background: var(--selected);
}
svg {
  flex: none;
  margin-right: -4px;
  color: var(--muted);
}
svg.open {
  rotate: 90deg;
}
.title {
  font-weight: 600;
}
.cost {
  margin-left: auto;
  font-size: 11px;
}
.label {
  flex: 0 0 calc(136px - var(--depth) * 16px);
}
code {
  flex: none;
  min-width: 32px;
  margin-right: 6px;
  text-align: right;
}
</style>
