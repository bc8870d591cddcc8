// The renderer's side of the IPC channel to the desktop shell.
import { computed, watchEffect } from 'vue';
import type { DesktopBridge, MenuCommand, ShellMessage } from '#main/api/types';
import { useBatchStore } from '../../stores/batch/batch';
import { useCommandsStore } from '../../stores/window/commands';
import { useDocumentStore } from '../../stores/document/document';
import { useDriftStore } from '../../stores/batch/drift';
import { useGlowExportStore } from '../../stores/glow/export';
import { useGpuStore } from '../../stores/previews/gpu';
import { useLibraryStore } from '../../stores/library/library';
import { useToastsStore } from '../../stores/window/toasts';
import { theme } from '../../ui/theme';
import { hasOwnUndo } from '../../ui/text-input';
import { openUserText, openUserFiles } from './open-input';

declare global {
  interface Window {
    readonly desktop?: DesktopBridge;
  }
}

function runMenuCommand(command: MenuCommand): void {
  // On macOS, these shortcuts reach a text input only through the menu.
  if ((command === 'undo' || command === 'redo') && hasOwnUndo(document.activeElement))
    document.execCommand(command);
  else useCommandsStore()[command]();
}

function handleShellMessage(message: ShellMessage): unknown {
  switch (message.kind) {
    case 'command':
      return runMenuCommand(message.command);
    case 'theme':
      return (theme.value = message.theme);
    case 'problem':
      return useToastsStore().showPersistentError(message.text);
    case 'link':
      return openUserText(message.link);
    case 'files': {
      const files = message.files.map(
        ({ name, bytes }) => new File([bytes as Uint8Array<ArrayBuffer>], name),
      );
      return message.purpose === 'open' ? openUserFiles(files) : useLibraryStore().importFiles(files);
    }
  }
}

export function connectDesktopShell(): void {
  const { desktop } = window;
  if (!desktop) return;
  const documentStore = useDocumentStore();
  const batch = useBatchStore();
  const drift = useDriftStore();
  const glow = useGlowExportStore();
  const progress = computed(() => {
    const fraction = batch.progress ?? drift.progress ?? glow.progress;
    // Task bars show whole percentages, so finer steps would only add IPC messages.
    return fraction === null ? null : Math.min(1, Math.floor(100 * fraction) / 100);
  });
  const gpu = useGpuStore();
  watchEffect(() =>
    desktop.report({
      unsaved: documentStore.unsaved,
      progress: progress.value,
      theme: theme.value,
      isGpuMissing: gpu.context === null || gpu.context?.software === true,
    }),
  );
  desktop.listen((message) => void handleShellMessage(message));
}
