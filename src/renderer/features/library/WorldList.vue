<script setup lang="ts">
import { useVirtualList } from '@vueuse/core';
import {
  ContextMenuContent,
  ContextMenuItem,
  ContextMenuPortal,
  ContextMenuRoot,
  ContextMenuTrigger,
} from 'reka-ui';
import { computed, watch } from 'vue';
import { useLibraryFilterStore } from '../../stores/library/filter';
import { listSelectionActions } from './actions';
import { listLibraryRows, type LibraryRow } from './rows';
import { useListCursor } from './use-list-cursor';
import WorldRow from './WorldRow.vue';

const filter = useLibraryFilterStore();
const rows = computed(listLibraryRows);
const getRowHeight = (row?: LibraryRow): number => (row?.kind === 'heading' ? 28 : 42);
const { list, containerProps, wrapperProps, scrollTo } = useVirtualList(rows, {
  itemHeight: (index) => getRowHeight(rows.value[index]),
  overscan: 2,
});
const { cursor, onClick, onContextClick, onKey } = useListCursor(rows, scrollToRow);
const isCursorRendered = computed(() => list.value.some(({ data }) => data === cursor.value));

function scrollToRow(row: LibraryRow): void {
  const container = containerProps.ref.value;
  if (!container) return;
  const top = rows.value
    .slice(0, rows.value.indexOf(row))
    .reduce((sum, rowAbove) => sum + getRowHeight(rowAbove), 0);
  // Leaves one row's height above, so that the first row's heading stays visible.
  container.scrollTop = Math.max(
    Math.min(container.scrollTop, top - getRowHeight()),
    top + getRowHeight() - container.clientHeight,
  );
  containerProps.onScroll();
}

/** The container holds the focus, because a virtualized row is unmounted when it scrolls out of view. */
function focusList(): void {
  containerProps.ref.value?.focus({ preventScroll: true });
}

watch(
  () => [filter.search, filter.sortKey, filter.requiredTags, filter.onlyConflicts],
  () => scrollTo(0),
);

function focusWithKey(event: KeyboardEvent): void {
  focusList();
  onKey(event);
}

defineExpose({ focusWithKey });
</script>

<template>
  <ContextMenuRoot :modal="false">
    <ContextMenuTrigger as-child :disabled="filter.selection.length === 0"
      ><div class="frame">
        <div
          v-bind="containerProps"
          class="rows"
          role="grid"
          tabindex="0"
          aria-label="Worlds"
          aria-multiselectable="true"
          :aria-rowcount="rows.length"
          :aria-activedescendant="isCursorRendered ? 'world-cursor' : undefined"
          @keydown="onKey"
          @focusin="focusList"
        >
          <div v-bind="wrapperProps" role="rowgroup">
            <template v-for="{ data: row, index } in list" :key="row.key">
              <WorldRow
                v-if="'world' in row"
                :id="row === cursor ? 'world-cursor' : undefined"
                :row="row"
                :aria-rowindex="index + 1"
                @choose="onClick(row, $event)"
                @pointerdown.right="onContextClick(row)"
              />
              <div
                v-else
                role="row"
                :aria-rowindex="index + 1"
                :class="row.kind"
                class="muted"
                :title="row.title"
              >
                <span :role="row.kind === 'heading' ? 'rowheader' : 'gridcell'">{{ row.text }}</span>
                <span v-if="row.countText" role="gridcell" class="count" data-test="world-count">{{
                  row.countText
                }}</span>
              </div>
            </template>
          </div>
        </div>
      </div></ContextMenuTrigger
    >
    <ContextMenuPortal>
      <ContextMenuContent class="menu library-menu">
        <ContextMenuItem v-for="{ label, key, run } in listSelectionActions()" :key="label" @select="run">
          {{ label }}<kbd v-if="key" aria-hidden="true">{{ key }}</kbd>
        </ContextMenuItem>
      </ContextMenuContent>
    </ContextMenuPortal>
  </ContextMenuRoot>
</template>

<style scoped>
.frame {
  flex: 1;
  min-height: 0;
}
.rows {
  height: 100%;
  user-select: none;
}
.rows[aria-activedescendant] {
  outline: none;
}
.rows:focus-visible #world-cursor {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}
.heading {
  display: flex;
  justify-content: space-between;
  height: 28px;
  padding: 9px 10px 0;
  font-size: 11px;
  font-weight: 600;
}
.count {
  font-weight: 400;
}
.note {
  height: 42px;
  padding: 3px 10px;
  font-size: 11px;
}
</style>
