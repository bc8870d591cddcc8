// Implements `DesktopBridge` of main/api/desktop.ts. It exposes neither `ipcRenderer` nor its events; the shell validates all input.
import { contextBridge, ipcRenderer } from 'electron';

contextBridge.exposeInMainWorld('desktop', {
  listen(listener: (message: unknown) => void): void {
    ipcRenderer.on('shell-message', (_, message) => listener(message));
    ipcRenderer.send('listening');
  },
  report: (state: unknown): void => ipcRenderer.send('renderer-state', state),
  chooseFiles: (purpose: unknown): void => ipcRenderer.send('choose-files', purpose),
});
