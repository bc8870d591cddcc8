// Reads the files that the user selects. The page receives their names and bytes, never their paths.
import { basename, dirname } from 'node:path';
import { dialog, type OpenDialogOptions } from 'electron';
import * as z from 'zod';
import type { ChosenFile, FileDialogPurpose } from '../api/desktop';
import { readWorldFile } from '../files';
import { listenToPage } from './page-channels';
import type { RecentFiles } from './recent-files';
import type { StudioWindow } from './studio-window';
import { WORLD_EXTENSION } from './system';

const ALL_FILES = { name: 'All files', extensions: ['*'] };

// "All files" is first, because a message or an export can have any extension.
const DIALOG_OPTIONS: Record<FileDialogPurpose, OpenDialogOptions> = {
  open: {
    title: 'Open',
    properties: ['openFile'],
    filters: [ALL_FILES, { name: 'Worlds and source text', extensions: [WORLD_EXTENSION, 'json', 'jsonc'] }],
  },
  import: {
    title: 'Import into the library',
    buttonLabel: 'Import',
    properties: ['openFile', 'multiSelections'],
    filters: [ALL_FILES, { name: 'Worlds and libraries', extensions: [WORLD_EXTENSION, 'json', 'zip'] }],
  },
};

export class ChosenFiles {
  private isDialogOpen = false;

  constructor(
    private readonly studio: StudioWindow,
    private readonly recent: RecentFiles,
  ) {
    listenToPage('choose-files', z.enum(['open', 'import']), (purpose) => void this.showDialog(purpose));
  }

  async showDialog(purpose: FileDialogPurpose): Promise<void> {
    if (this.isDialogOpen) return;
    this.isDialogOpen = true;
    const lastPath = this.recent.paths.at(0);
    const { canceled, filePaths } = await dialog
      .showOpenDialog(this.studio.show(), {
        ...DIALOG_OPTIONS[purpose],
        ...(lastPath && { defaultPath: dirname(lastPath) }),
      })
      .finally(() => (this.isDialogOpen = false));
    if (!canceled) await this.sendToPage(purpose, filePaths);
  }

  async sendToPage(purpose: FileDialogPurpose, paths: readonly string[]): Promise<void> {
    const files: ChosenFile[] = [];
    for (const path of paths) {
      const bytes = await readWorldFile(path);
      if (bytes.ok) {
        files.push({ name: basename(path), bytes: bytes.value });
        if (purpose === 'open') this.recent.add(path);
      } else {
        // The page must not learn the file's directory.
        const text = bytes.error.message.replaceAll(path, () => basename(path));
        this.studio.send({ kind: 'problem', text });
        if (bytes.error.code === 'not-found') this.recent.remove(path);
      }
    }
    if (files.length > 0) this.studio.send({ kind: 'files', purpose, files });
  }
}

export async function chooseExportDirectory(studio: StudioWindow): Promise<string | null> {
  const { canceled, filePaths } = await dialog.showOpenDialog(studio.show(), {
    title: 'Choose a folder for exports',
    properties: ['openDirectory', 'createDirectory'],
  });
  return canceled ? null : filePaths[0];
}
