import { BrowserWindow, Menu, nativeTheme } from 'electron';
import { restoreWindowState, saveWindowStateOnClose } from './window-state';
import { STUDIO_URL } from './page-channels';

/** Electron has no default context menu. The editors show their own, and the event is then not emitted. */
function installContextMenu(window: BrowserWindow): void {
  window.webContents.on('context-menu', (_, { isEditable, editFlags }) => {
    if (!isEditable && !editFlags.canCopy) return;
    Menu.buildFromTemplate([
      { role: 'cut', enabled: editFlags.canCut },
      { role: 'copy', enabled: editFlags.canCopy },
      { role: 'paste', enabled: editFlags.canPaste },
      { role: 'selectAll', enabled: isEditable },
    ]).popup({ window });
  });
}

export function createWindow(preloadPath: string): BrowserWindow {
  const { bounds, minSize, maximized, fullScreen } = restoreWindowState();
  const window = new BrowserWindow({
    ...bounds,
    minWidth: minSize.width,
    minHeight: minSize.height,
    // On macOS, `fullscreen: false` would disable the full-screen button.
    ...(fullScreen && { fullscreen: true }),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#14161a' : '#f1f2f5',
    webPreferences: {
      preload: preloadPath,
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (maximized) window.maximize();
  saveWindowStateOnClose(window);
  installContextMenu(window);
  // It rejects when the window is closed, or its page crashes, before it has loaded.
  window.loadURL(STUDIO_URL).catch((error) => console.error(String(error)));
  return window;
}
