// The state of the field tree: its open sections and its selected row.
import { computed, type ComputedRef, reactive, watch } from 'vue';
import type { MessageSection } from '#core/message/outline';
import { useDocumentStore } from '../../stores/document/document';
import { getSelectionPath, useSelectionStore } from '../../stores/document/selection';
import { isOpenByDefault, type FieldTreeRow, listTreeRows } from './tree';

export interface FieldTreeState {
  readonly rows: ComputedRef<FieldTreeRow[]>;
  /** −1 when nothing is selected. */
  readonly activeIndex: ComputedRef<number>;
  readonly isSelected: (row: FieldTreeRow) => boolean;
  readonly select: (row: FieldTreeRow) => void;
  readonly setOpen: (row: FieldTreeRow, open: boolean) => void;
}

export function useFieldTree(): FieldTreeState {
  const document = useDocumentStore();
  const selection = useSelectionStore();
  const openOverrides = reactive(new Map<string, boolean>());
  const isOpen = (section: MessageSection): boolean =>
    openOverrides.get(getSelectionPath(section)) ?? isOpenByDefault(section, document.outline);
  const rows = computed(() => listTreeRows(document.outline, document.names, isOpen));

  const isSelected = (row: FieldTreeRow): boolean => selection.isPathSelected(row.path);

  watch(
    () => document.openCount,
    () => openOverrides.clear(),
  );
  watch(
    () => selection.lastRequest,
    () => {
      if (!selection.current) return;
      const { part, path } = selection.current;
      if (path !== getSelectionPath(part)) openOverrides.set(getSelectionPath(part), true);
      if (part.type === 'mark') openOverrides.set(getSelectionPath({ ...part, type: 'stage' }), true);
    },
  );

  return {
    rows,
    activeIndex: computed(() => rows.value.findIndex(isSelected)),
    isSelected,
    select: ({ path }) => selection.selectTarget(path),
    setOpen: (row, open) => {
      if (row.section) openOverrides.set(row.path, open);
    },
  };
}
