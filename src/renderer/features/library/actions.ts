// The actions that menus and shortcuts offer for the selected worlds.
import { useBatchFormStore } from '../../stores/batch/form';
import { useLibraryFilterStore } from '../../stores/library/filter';
import { useLibraryActionsStore } from '../../stores/library/actions';
import { usePanesStore } from '../../stores/window/panes';
import { downloadWorlds } from '../../stores/library/import-export';

export interface SelectionAction {
  readonly label: string;
  readonly key?: string;
  readonly run: () => unknown;
}

function showBatchForSelection(): void {
  useBatchFormStore().form.source = 'selection';
  usePanesStore().lowerTab = 'batch';
}

export function listSelectionActions(): SelectionAction[] {
  const { selection, conflicts } = useLibraryFilterStore();
  const libraryActions = useLibraryActionsStore();
  const isSingle = selection.length === 1;
  const actions: (SelectionAction | false)[] = [
    isSingle && { label: 'Rename…', key: 'F2', run: () => libraryActions.showDialog('rename') },
    { label: 'Tags…', run: () => libraryActions.showDialog('tags') },
    isSingle && { label: 'Revisions…', run: () => libraryActions.showDialog('revisions') },
    { label: 'Duplicate', run: () => libraryActions.duplicateWorlds(selection) },
    isSingle &&
      conflicts.has(selection[0].id) && {
        label: 'Keep as a separate world',
        run: () => libraryActions.editWorlds(selection, { separate: true }),
      },
    { label: isSingle ? 'Export world…' : 'Export worlds…', run: () => downloadWorlds(selection) },
    { label: 'Export maps…', run: showBatchForSelection },
    { label: 'Move to the trash', key: 'Delete', run: () => libraryActions.moveToTrash(selection) },
  ];
  return selection.length === 0 ? [] : actions.filter((action) => action !== false);
}
