// The only module of the main process that the renderer may import. The layer check enforces this.
export type { FileOrigin, WorldSummary } from '#core/world/summary';
export type { LibraryListing } from '../library/catalog';
export type { ImportResult } from '../library/importer';
export type { AutosavedLogInfo } from '../library/replay-log-store';
export type { MetadataEdit, SaveResult } from '../library/library';
export type { AutosaveInfo, AutosaveListing } from '../library/autosave-store';
export type { LibraryEntry } from '../library/world-file';
export type { Api } from './backend';
export type {
  ChosenFile,
  DesktopBridge,
  MenuCommand,
  ShellMessage,
  FileDialogPurpose,
  RendererState,
} from './desktop';
export type { Layout } from './layout-routes';
export type { BulkResult } from './library-routes';
