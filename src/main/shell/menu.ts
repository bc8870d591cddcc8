import { join } from 'node:path';
import { app, Menu, type MenuItemConstructorOptions as Item, nativeTheme, shell } from 'electron';
import type { MenuCommand } from '../api/desktop';
import { tryFileOperation } from '../files';
import { ensureDirectory } from '../staging';
import type { ChosenFiles } from './chosen-files';
import type { WebGpuOverride } from './force-webgpu';
import type { RecentFiles } from './recent-files';
import type { StudioWindow } from './studio-window';
import { IS_MAC, IS_WINDOWS } from './system';

export interface MenuContext {
  readonly studio: StudioWindow;
  readonly files: ChosenFiles;
  readonly recent: RecentFiles;
  readonly libraryDirectory: string;
  readonly webGpuOverride: WebGpuOverride;
}

const SEPARATOR: Item = { type: 'separator' };
const THEME_LABELS = { system: 'Follow the &System', light: '&Light', dark: '&Dark' } as const;

function createCommandItem(
  studio: StudioWindow,
  label: string,
  name: MenuCommand,
  accelerator?: string,
): Item {
  const enabled = studio.window !== null || name === 'newWorld';
  return { label, accelerator, enabled, click: () => studio.send({ kind: 'command', command: name }) };
}

/** The page handles the shortcut, as it does in a browser, so the menu only shows it. */
function withUnregisteredAccelerator(item: Item): Item {
  return { ...item, registerAccelerator: false };
}

function createFileMenu({ studio, files, recent }: MenuContext): Item[] {
  const recentItems = recent.paths.map((path) => ({
    // A single & would mark the next letter as a mnemonic.
    label: path.replaceAll('&', '&&'),
    click: () => void files.sendToPage('open', [path]),
  }));
  const clearItem = { label: '&Clear Menu', enabled: recentItems.length > 0, click: () => recent.clear() };
  return [
    createCommandItem(studio, '&New', 'newWorld', 'CmdOrCtrl+N'),
    { label: '&Open…', accelerator: 'CmdOrCtrl+O', click: () => void files.showDialog('open') },
    { label: 'Open &Recent', submenu: [...recentItems, SEPARATOR, clearItem] },
    SEPARATOR,
    withUnregisteredAccelerator(createCommandItem(studio, '&Save', 'save', 'CmdOrCtrl+S')),
    withUnregisteredAccelerator(
      createCommandItem(studio, 'Save a Copy &As…', 'saveCopy', 'Shift+CmdOrCtrl+S'),
    ),
    SEPARATOR,
    { label: '&Import…', accelerator: 'Shift+CmdOrCtrl+O', click: () => void files.showDialog('import') },
    createCommandItem(studio, '&Export Library…', 'exportLibrary'),
    SEPARATOR,
    { role: IS_MAC ? 'close' : 'quit' },
  ];
}

function createEditMenu({ studio }: MenuContext): Item[] {
  return [
    withUnregisteredAccelerator(createCommandItem(studio, '&Undo', 'undo', 'CmdOrCtrl+Z')),
    withUnregisteredAccelerator(
      createCommandItem(studio, '&Redo', 'redo', IS_WINDOWS ? 'Ctrl+Y' : 'Shift+CmdOrCtrl+Z'),
    ),
    SEPARATOR,
    // Copying and pasting need these roles on macOS.
    ...(['cut', 'copy', 'paste', 'selectAll'] as const).map((role) => ({ role })),
    SEPARATOR,
    createCommandItem(studio, 'Copy &Link', 'copyLink', 'Shift+CmdOrCtrl+C'),
  ];
}

function createViewMenu({ studio, webGpuOverride }: MenuContext): Item[] {
  const themeItems = (['system', 'light', 'dark'] as const).map((theme): Item => ({
    label: THEME_LABELS[theme],
    type: 'radio',
    checked: nativeTheme.themeSource === theme,
    click: () => studio.send({ kind: 'theme', theme }),
  }));
  return [
    createCommandItem(studio, '&Bytes', 'showBytes', 'CmdOrCtrl+1'),
    createCommandItem(studio, '&Source', 'showSource', 'CmdOrCtrl+2'),
    SEPARATOR,
    { label: '&Theme', submenu: themeItems },
    createCommandItem(studio, 'Reset &Layout', 'resetLayout'),
    SEPARATOR,
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    // The role's default accelerator, Plus, needs Shift on most keyboards.
    { role: 'zoomIn', accelerator: 'CmdOrCtrl+=', visible: false },
    { role: 'zoomOut' },
    SEPARATOR,
    { role: 'togglefullscreen' },
    {
      label: 'Relaunch with &WebGPU Forced',
      visible: webGpuOverride.isAvailable,
      click: () => webGpuOverride.relaunchApp(),
    },
    ...(app.isPackaged ? [] : ([SEPARATOR, { role: 'reload' }, { role: 'toggleDevTools' }] as const)),
  ];
}

function createHelpMenu({ studio, libraryDirectory }: MenuContext): Item[] {
  async function openPath(path: string): Promise<void> {
    const text = await shell.openPath(path);
    if (text) studio.send({ kind: 'problem', text });
  }
  const createResourceItem = (label: string, name: string): Item => ({
    label,
    // Only a packaged app has these resources.
    visible: app.isPackaged,
    click: () => void openPath(join(process.resourcesPath, name)),
  });
  async function showLibrary(): Promise<void> {
    const created = await tryFileOperation(`create ${libraryDirectory}`, () =>
      ensureDirectory(libraryDirectory),
    );
    if (created.ok) await openPath(libraryDirectory);
    else studio.send({ kind: 'problem', text: created.error.message });
  }
  return [
    createCommandItem(studio, '&Keyboard Shortcuts', 'showShortcuts', 'F1'),
    { label: 'Show the &Library Folder', click: () => void showLibrary() },
    createResourceItem('Run the &Vectors in a Browser', 'vectors.html'),
    createResourceItem('Licences and &Credits', 'licences'),
    ...(IS_MAC ? [] : ([SEPARATOR, { role: 'about' }] as const)),
  ];
}

/** An installed menu is immutable, so call this again whenever its contents change. */
export function installMenu(context: MenuContext): void {
  // The `minimize` role would bind Ctrl+M, which the source editor uses.
  const minimizeItem = { label: 'Mi&nimize', click: () => context.studio.window?.minimize() };
  const template: Item[] = [
    { label: '&File', submenu: createFileMenu(context) },
    { label: '&Edit', submenu: createEditMenu(context) },
    { label: '&View', submenu: createViewMenu(context) },
    IS_MAC ? { role: 'windowMenu' } : { label: '&Window', submenu: [minimizeItem, { role: 'close' }] },
    { label: '&Help', role: 'help', submenu: createHelpMenu(context) },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(IS_MAC ? [{ role: 'appMenu' }, ...template] : template));
}
