// The commands behind the shortcuts, the menu and the title bar's buttons.
import { defineStore } from 'pinia';
import { alignMarks } from '#core/message/align';
import { diffMessages } from '#core/message/diff';
import type { MenuCommand } from '#main/api/types';
import { copyMessageAs } from './clipboard';
import { commitFocusedInput } from '../../ui/text-input';
import { useDocumentStore } from '../document/document';
import { useLibraryStore } from '../library/library';
import { useMarksStore } from '../document/marks';
import { usePanesStore } from './panes';
import { usePlayStore } from '../play/play';
import { useSelectionStore } from '../document/selection';

/** Diffing longer messages would delay each undo. */
const MAX_DIFF_BYTES = 20_000;

export const useCommandsStore = defineStore('commands', (): Record<MenuCommand, () => void> => {
  const document = useDocumentStore();
  const library = useLibraryStore();
  const marks = useMarksStore();
  const selection = useSelectionStore();
  const panes = usePanesStore();
  const play = usePlayStore();

  /** Runs an undo or a redo and selects what it changed, since the old index may now refer to another mark. */
  function applyHistoryStep(step: () => void): void {
    commitFocusedInput();
    const oldBytes = document.bytes;
    const oldMarks = marks.stageMarks;
    const oldMarkIndex = selection.mark;
    step();
    if (oldBytes === document.bytes) return;
    const canDiff = Math.max(oldBytes.length, document.bytes.length) <= MAX_DIFF_BYTES;
    const differences = canDiff ? diffMessages(oldBytes, document.bytes, document.names) : null;
    const firstDifference = differences?.ok
      ? differences.value.find(({ change }) => change !== 'removed')
      : undefined;
    // When two marks swap, the diff may report either as moved, so track the selected one.
    const newMarkIndex =
      firstDifference?.change === 'moved' && oldMarkIndex !== null
        ? alignMarks(oldMarks, marks.stageMarks).indexOf(oldMarkIndex)
        : -1;
    if (newMarkIndex >= 0) selection.selectMark(newMarkIndex);
    else selection.selectTarget(firstDifference?.path ?? null);
  }

  const withCommittedInput = (action: () => unknown) => (): void => {
    commitFocusedInput();
    action();
  };

  return {
    // The menu stays enabled behind a modal dialog, and must not replace a pending prompt.
    newWorld: withCommittedInput(() => library.isPromptOpen || library.newWorld()),
    save: withCommittedInput(library.save),
    saveCopy: withCommittedInput(library.exportOpenWorld),
    exportLibrary: () => void library.exportAll(),
    undo(): void {
      if (play.isOpen) play.session?.undo();
      else if (marks.draftPath.length > 0) marks.draftPath = marks.draftPath.slice(0, -1);
      else applyHistoryStep(document.undo);
    },
    redo: () => (play.isOpen ? play.session?.redo() : applyHistoryStep(document.redo)),
    copyLink: withCommittedInput(() => document.message && copyMessageAs('a link')),
    showBytes: () => panes.$patch({ editor: 'bytes', maximized: null }),
    showSource: () => panes.$patch({ editor: 'source', maximized: null }),
    resetLayout: () => {
      // `$patch` merges objects, so it cannot empty one.
      panes.sizes = {};
      panes.$patch({ editor: 'bytes', lowerTab: 'report', maximized: null });
    },
    showShortcuts: () => (panes.isShortcutsDialogOpen = true),
  };
});
