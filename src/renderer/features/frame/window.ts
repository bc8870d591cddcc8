// Window-level behaviour: keyboard shortcuts, the unload guard and the title.
import { useEventListener, useTitle } from '@vueuse/core';
import type { MenuCommand } from '#main/api/types';
import { useBatchStore } from '../../stores/batch/batch';
import { useCommandsStore } from '../../stores/window/commands';
import { useDocumentStore } from '../../stores/document/document';
import { useGlowExportStore } from '../../stores/glow/export';
import { useReplayAutosaveStore } from '../../stores/play/replay-autosave';
import { useAutosaveStore } from '../../stores/library/autosave';
import { commitFocusedInput, hasOwnUndo } from '../../ui/text-input';

function getShortcutCommand(event: KeyboardEvent): MenuCommand | undefined {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return undefined;
  // On a keyboard layout without Latin letters, use the physical key.
  const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.replace(/^Key/, '')).toLowerCase();
  if (letter === 's') return event.shiftKey ? 'saveCopy' : 'save';
  if (hasOwnUndo(event.target)) return undefined;
  if (letter === 'z') return event.shiftKey ? 'redo' : 'undo';
  return letter === 'y' ? 'redo' : undefined;
}

export function registerShortcuts(): void {
  const commands = useCommandsStore();
  const handleKeydown = (event: KeyboardEvent): void => {
    const command = getShortcutCommand(event);
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    commands[command]();
  };
  // The capture phase precedes Monaco's handlers.
  useEventListener('keydown', handleKeydown, { capture: true });
}

/** Blocks unloading only for running exports and for data not yet autosaved, since an autosave is restored at launch. */
export function registerUnloadGuard(): void {
  const autosave = useAutosaveStore();
  const replayAutosave = useReplayAutosaveStore();
  const exportTasks = [useBatchStore(), useGlowExportStore()];
  useEventListener('beforeunload', (event) => {
    commitFocusedInput();
    if (replayAutosave.hasUnwrittenChanges) void replayAutosave.flush();
    if (
      autosave.hasUnwrittenChanges ||
      replayAutosave.hasUnwrittenChanges ||
      exportTasks.some(({ progress }) => progress !== null)
    )
      event.preventDefault();
  });
}

export function syncWindowTitle(): void {
  const document = useDocumentStore();
  useTitle(() => `${document.unsaved ? '• ' : ''}${document.content.name} – Ninety`);
}
