// The messages between the page and the desktop shell. None contains a path.
import type { Layout } from './layout-routes';

export type MenuCommand =
  | 'newWorld'
  | 'save'
  | 'saveCopy'
  | 'exportLibrary'
  | 'undo'
  | 'redo'
  | 'copyLink'
  | 'showBytes'
  | 'showSource'
  | 'resetLayout'
  | 'showShortcuts';

export type FileDialogPurpose = 'open' | 'import';

export interface ChosenFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** From the shell to the page. */
export type ShellMessage =
  | { readonly kind: 'command'; readonly command: MenuCommand }
  | { readonly kind: 'theme'; readonly theme: Layout['theme'] }
  | { readonly kind: 'link'; readonly link: string }
  | { readonly kind: 'files'; readonly purpose: FileDialogPurpose; readonly files: readonly ChosenFile[] }
  | { readonly kind: 'problem'; readonly text: string };

/** From the page to the shell, whenever it changes. */
export interface RendererState {
  readonly unsaved: boolean;
  /** The completed fraction of the running batch, or null. */
  readonly progress: number | null;
  readonly theme: Layout['theme'];
  /** WebGPU has no adapter, or only a software one. False until the adapter request resolves. */
  readonly isGpuMissing: boolean;
}

/** The preload script exposes this as `window.desktop`. It is undefined in a browser. */
export interface DesktopBridge {
  /** The shell queues its messages until this is called. */
  listen(listener: (message: ShellMessage) => void): void;
  report(state: RendererState): void;
  /** Shows the native dialog. The selection arrives as a `files` message. */
  chooseFiles(purpose: FileDialogPurpose): void;
}
