// Electron's recent documents are not supported on Linux, so the menu keeps its own list on every platform.
import { EventEmitter } from 'node:events';
import { extname, isAbsolute } from 'node:path';
import { app } from 'electron';
import * as z from 'zod';
import { SettingsFile } from '../settings-file';
import { getSettingsPath, IS_MAC, IS_WINDOWS, WORLD_EXTENSION } from './system';

const MAX_RECENT_FILES = 10;

export class RecentFiles extends EventEmitter<{ changed: [] }> {
  private readonly settings = new SettingsFile(
    getSettingsPath('recent'),
    z.array(z.string().refine(isAbsolute)).max(MAX_RECENT_FILES),
  );
  /** Newest first. */
  paths = this.settings.read() ?? [];

  add(path: string): void {
    this.setPaths([path, ...this.paths.filter((other) => other !== path)].slice(0, MAX_RECENT_FILES));
    // A jump list opens a file with whichever program owns its type.
    if (IS_MAC || (IS_WINDOWS && extname(path) === `.${WORLD_EXTENSION}`)) app.addRecentDocument(path);
  }

  remove(path: string): void {
    this.setPaths(this.paths.filter((other) => other !== path));
  }

  clear(): void {
    this.setPaths([]);
    if (IS_MAC || IS_WINDOWS) app.clearRecentDocuments();
  }

  private setPaths(paths: string[]): void {
    this.paths = paths;
    this.settings.write(paths);
    this.emit('changed');
  }
}
