// Reloads a page that crashed or hangs. Unsaved work is on disk, and the new page restores it.
import { type BrowserWindow, dialog } from 'electron';
import type { StudioWindow } from './studio-window';

/** A second crash within this interval would probably repeat, so the user decides whether to reload. */
const CRASH_LOOP_INTERVAL_MS = 30_000;

function reloadAfterCrashes(studio: StudioWindow, window: BrowserWindow): void {
  let lastCrashTime = -Infinity;

  async function handleCrash(reason: string): Promise<void> {
    const isCrashLoop = Date.now() - lastCrashTime < CRASH_LOOP_INTERVAL_MS;
    if (window.isDestroyed()) return;
    if (isCrashLoop) {
      const { response } = await dialog.showMessageBox(window, {
        type: 'error',
        message: `The studio stopped again (${reason}).`,
        detail: 'Your library is unharmed.',
        buttons: ['Reload', 'Close'],
        cancelId: 1,
        noLink: true,
      });
      if (window.isDestroyed()) return;
      if (response === 1) return window.close();
    }
    lastCrashTime = Date.now();
    window.webContents.reload();
    studio.send({ kind: 'problem', text: `The studio stopped (${reason}) and was started again.` });
  }

  window.webContents.on('render-process-gone', (_, { reason }) => {
    // Deferred, because Chromium is still cleaning up the old process during the event.
    if (reason !== 'clean-exit')
      setImmediate(() => void handleCrash(reason === 'oom' ? 'out of memory' : reason));
  });
}

function watchForHangs(window: BrowserWindow): void {
  let dialogController: AbortController | null = null;

  async function showHangDialog(): Promise<void> {
    if (dialogController) return;
    dialogController = new AbortController();
    const { response } = await dialog.showMessageBox(window, {
      type: 'warning',
      message: 'The studio is not responding.',
      detail: 'Reloading stops a running batch, and may lose the last moments of typing.',
      buttons: ['Wait', 'Reload'],
      cancelId: 0,
      noLink: true,
      signal: dialogController.signal,
    });
    dialogController = null;
    if (response === 1 && !window.isDestroyed()) window.webContents.forcefullyCrashRenderer();
  }

  window.webContents.on('unresponsive', () => void showHangDialog());
  window.webContents.on('responsive', () => dialogController?.abort());
}

export function installCrashRecovery(studio: StudioWindow): void {
  studio.on('opened', (window) => {
    reloadAfterCrashes(studio, window);
    watchForHangs(window);
  });
}
