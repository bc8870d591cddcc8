// Mirrors the page's state in the system UI: export progress, unsaved work and the theme.
import { type BrowserWindow, dialog, nativeTheme, powerSaveBlocker } from 'electron';
import * as z from 'zod';
import type { RendererState } from '../api/desktop';
import { themeSchema } from '../api/layout-routes';
import { listenToPage } from './page-channels';
import type { StudioWindow } from './studio-window';
import { IS_MAC } from './system';

const rendererStateSchema: z.ZodType<RendererState> = z.object({
  unsaved: z.boolean(),
  progress: z.number().min(0).max(1).nullable(),
  theme: themeSchema,
  isGpuMissing: z.boolean(),
});

function confirmClose(window: BrowserWindow, isExporting: boolean, hasUnsavedWork: boolean): boolean {
  const exportWarning = 'An export is still running, and would stop.';
  const unsavedWarning = 'The latest changes to this world may be lost.';
  const choice = dialog.showMessageBoxSync(window, {
    type: 'question',
    message: isExporting ? exportWarning : unsavedWarning,
    detail: isExporting && hasUnsavedWork ? unsavedWarning : '',
    buttons: ['Stay', 'Leave anyway'],
    defaultId: 0,
    cancelId: 0,
    noLink: true,
  });
  return choice === 1;
}

interface RendererStateListeners {
  readonly onThemeChange: () => void;
  readonly onMissingGpu: () => void;
}

export function syncRendererState(
  studio: StudioWindow,
  { onThemeChange, onMissingGpu }: RendererStateListeners,
): void {
  let hasUnsavedWork = false;
  let powerBlockerId: number | null = null;

  function showProgress(progress: number | null): void {
    studio.window?.setProgressBar(progress ?? -1);
    if ((progress === null) === (powerBlockerId === null)) return;
    // During an export the display may sleep, but the machine must not suspend or throttle a hidden page.
    studio.window?.webContents.setBackgroundThrottling(progress === null);
    if (powerBlockerId !== null) powerSaveBlocker.stop(powerBlockerId);
    powerBlockerId = progress === null ? null : powerSaveBlocker.start('prevent-app-suspension');
  }

  listenToPage('renderer-state', rendererStateSchema, (state) => {
    showProgress(state.progress);
    hasUnsavedWork = state.unsaved;
    if (IS_MAC) studio.window?.setDocumentEdited(hasUnsavedWork);
    if (state.isGpuMissing) onMissingGpu();
    if (nativeTheme.themeSource === state.theme) return;
    nativeTheme.themeSource = state.theme;
    onThemeChange();
  });
  studio.on('page-unloaded', () => showProgress(null));

  studio.on('opened', (window) => {
    // When `beforeunload` is cancelled, a browser asks the user, but Electron silently keeps the window open.
    window.webContents.on('will-prevent-unload', (event) => {
      if (!confirmClose(window, powerBlockerId !== null, hasUnsavedWork)) return;
      // The Dock's progress bar belongs to the app, and would remain after the window closes.
      window.setProgressBar(-1);
      event.preventDefault();
    });
  });
}
