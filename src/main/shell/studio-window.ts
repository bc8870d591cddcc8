// The app's only window, and the message queue to its page. On macOS the app outlives the window.
import { EventEmitter } from 'node:events';
import type { BrowserWindow } from 'electron';
import * as z from 'zod';
import type { ShellMessage } from '../api/desktop';
import { listenToPage } from './page-channels';
import { createWindow } from './window';

interface StudioWindowEvents {
  opened: [window: BrowserWindow];
  /** After a reload, a crash or a close. The page's tasks have stopped. */
  'page-unloaded': [];
  closed: [];
}

export class StudioWindow extends EventEmitter<StudioWindowEvents> {
  window: BrowserWindow | null = null;
  private isPageListening = false;
  private readonly pendingMessages: ShellMessage[] = [];

  constructor(private readonly preloadPath: string) {
    super();
    listenToPage('listening', z.undefined(), () => {
      this.isPageListening = true;
      for (const message of this.pendingMessages.splice(0)) this.send(message);
    });
  }

  show(): BrowserWindow {
    const window = this.window ?? this.open();
    if (window.isMinimized()) window.restore();
    window.focus();
    return window;
  }

  /** Queues `message` until a page listens. */
  send(message: ShellMessage): void {
    const { webContents } = this.window ?? this.open();
    if (this.isPageListening) webContents.send('shell-message', message);
    else this.pendingMessages.push(message);
  }

  private open(): BrowserWindow {
    const window = (this.window = createWindow(this.preloadPath));
    const handlePageUnload = (): void => {
      this.isPageListening = false;
      this.emit('page-unloaded');
    };
    window.webContents.on('did-navigate', handlePageUnload);
    window.webContents.on('render-process-gone', handlePageUnload);
    window.on('closed', () => {
      this.window = null;
      handlePageUnload();
      this.emit('closed');
    });
    this.emit('opened', window);
    return window;
  }
}
