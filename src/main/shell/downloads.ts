// The page saves a file by downloading a Blob. The user selects the path, which the page never receives.
import { basename, dirname, extname, join } from 'node:path';
import { app, type DownloadItem, type SaveDialogOptions, session } from 'electron';
import type { RecentFiles } from './recent-files';
import { isStudioUrl } from './page-channels';
import type { StudioWindow } from './studio-window';
import { WORLD_EXTENSION } from './system';

function createSaveDialogOptions(name: string, directory: string): SaveDialogOptions {
  const extension = extname(name).slice(1);
  const kind = extension === WORLD_EXTENSION ? 'Ninety world' : `${extension.toUpperCase()} file`;
  return {
    title: 'Save as',
    defaultPath: join(directory, name),
    filters: extension ? [{ name: kind, extensions: [extension] }] : [],
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  };
}

function isStudioDownload(item: DownloadItem): boolean {
  return isStudioUrl(item.getInitiatorOrigin()) && item.getURL().startsWith('blob:');
}

export function handleDownloads(studio: StudioWindow, recent: RecentFiles): void {
  let directory: string | undefined;
  session.defaultSession.on('will-download', (event, item) => {
    if (!isStudioDownload(item)) return event.preventDefault();
    // With the registered extension, a world opens on double click.
    const name = basename(item.getFilename()).replace(/-world\.json$/, `.${WORLD_EXTENSION}`);
    item.setSaveDialogOptions(createSaveDialogOptions(name, directory ?? app.getPath('documents')));
    const errorText = `“${name}” was not saved. The disk may be full, or the directory read-only.`;
    // A resumable download never emits `done`, and the user cannot resume it.
    item.on('updated', (_, state) => {
      if (state !== 'interrupted') return;
      item.cancel();
      studio.send({ kind: 'problem', text: errorText });
    });
    item.on('done', (_, state) => {
      if (state === 'interrupted') studio.send({ kind: 'problem', text: errorText });
      if (state !== 'completed') return;
      const path = item.getSavePath();
      directory = dirname(path);
      if (extname(path) === `.${WORLD_EXTENSION}`) recent.add(path);
    });
  });
}
