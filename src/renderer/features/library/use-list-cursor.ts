// Pointer and keyboard navigation and selection in the library list, with a file manager's conventions.
import { computed, type ComputedRef, type Ref, shallowRef } from 'vue';
import { useLibraryFilterStore } from '../../stores/library/filter';
import { listSelectionActions } from './actions';
import { openRow, type LibraryRow, type LibraryWorldRow } from './rows';

interface ListCursor {
  readonly cursor: ComputedRef<LibraryWorldRow | undefined>;
  readonly onClick: (row: LibraryWorldRow, event: MouseEvent) => void;
  /** Selects `row` for the context menu, unless it is already part of the selection. */
  readonly onContextClick: (row: LibraryWorldRow) => void;
  readonly onKey: (event: KeyboardEvent) => void;
}

const ROWS_PER_PAGE = 12;
const ROW_OFFSETS_BY_KEY: Record<string, number | undefined> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: ROWS_PER_PAGE,
  PageUp: -ROWS_PER_PAGE,
  End: Infinity,
  Home: -Infinity,
};

const hasToggleModifier = ({ ctrlKey, metaKey }: MouseEvent | KeyboardEvent): boolean => ctrlKey || metaKey;

export function useListCursor(
  rows: Ref<LibraryRow[]>,
  scrollToRow: (row: LibraryWorldRow) => void,
): ListCursor {
  const filter = useLibraryFilterStore();
  const worldRows = computed(() => rows.value.filter((row) => 'world' in row));
  const cursorKey = shallowRef<string | null>(null);
  const cursor = computed(() => worldRows.value.find((row) => row.key === cursorKey.value));
  /** The cursor's last index, from which navigation resumes if its row is removed. */
  let lastIndex = 0;

  function moveCursorTo(row: LibraryWorldRow, selectionMode: 'replace' | 'range' | 'toggle' | 'none'): void {
    cursorKey.value = row.key;
    lastIndex = worldRows.value.indexOf(row);
    if (row.kind !== 'saved') return selectionMode === 'replace' ? filter.selectFiles([]) : undefined;
    if (selectionMode === 'replace') filter.selectFiles([row.world.file]);
    if (selectionMode === 'range') filter.extendSelection(row.world.file);
    if (selectionMode === 'toggle') filter.toggleFile(row.world.file);
  }

  function moveCursorBy(rowOffset: number, event: KeyboardEvent): void {
    const startIndex = cursor.value
      ? worldRows.value.indexOf(cursor.value)
      : lastIndex - Math.max(0, Math.sign(rowOffset));
    const row = worldRows.value.at(Math.max(0, Math.min(worldRows.value.length - 1, startIndex + rowOffset)));
    if (!row) return;
    moveCursorTo(row, event.shiftKey ? 'range' : hasToggleModifier(event) ? 'none' : 'replace');
    scrollToRow(row);
  }

  function getKeyCommand(event: KeyboardEvent): (() => unknown) | undefined {
    const rowOffset = ROW_OFFSETS_BY_KEY[event.key];
    const row = cursor.value;
    if (rowOffset) return () => moveCursorBy(rowOffset, event);
    if (event.key === 'Enter') return row && (() => openRow(row));
    if (event.key === ' ') return row && (() => moveCursorTo(row, 'toggle'));
    if (event.key === 'Escape') return () => filter.selectFiles([]);
    if (hasToggleModifier(event) && event.key.toLowerCase() === 'a')
      return () => filter.selectFiles(filter.visibleWorlds.map(({ file }) => file));
    const shortcut = event.metaKey && event.key === 'Backspace' ? 'Delete' : event.key;
    return listSelectionActions().find((action) => action.key === shortcut)?.run;
  }

  return {
    cursor,
    onClick(row, event): void {
      moveCursorTo(row, event.shiftKey ? 'range' : hasToggleModifier(event) ? 'toggle' : 'replace');
      if (!event.shiftKey && !hasToggleModifier(event)) void openRow(row);
    },
    onContextClick: (row) =>
      moveCursorTo(
        row,
        row.kind === 'saved' && filter.selectedFiles.has(row.world.file) ? 'none' : 'replace',
      ),
    onKey(event): void {
      const command = getKeyCommand(event);
      if (!command) return;
      event.preventDefault();
      event.stopPropagation();
      command();
    },
  };
}
