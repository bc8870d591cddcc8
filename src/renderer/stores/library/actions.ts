// Bulk actions on library worlds, and the state of their dialogs.
import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import type { Result } from '#core/input/result';
import { sanitizeWorldName } from '#core/world/world';
import type { MetadataEdit, BulkResult, WorldSummary } from '#main/api/types';
import { callApi } from '../../api-client';
import { useLibraryFilterStore } from './filter';
import { libraryApi as routes, useTrashStore } from './catalog';
import { useDocumentStore } from '../document/document';
import { useLibraryStore } from './library';
import { reportBulkErrors } from './file-errors';

export type LibraryDialog = 'rename' | 'tags' | 'revisions' | 'trash' | 'problems';

const getFileNames = (worlds: readonly WorldSummary[]): string[] => worlds.map(({ file }) => file);

export const useLibraryActionsStore = defineStore('housekeeping', () => {
  const filter = useLibraryFilterStore();
  const document = useDocumentStore();
  const library = useLibraryStore();
  const trash = useTrashStore();
  const dialog = shallowRef<LibraryDialog | null>(null);
  /** The selection when the dialog opened. It stays the same if an edit takes a world out of the filter. */
  const dialogWorlds = shallowRef<readonly WorldSummary[]>([]);
  /** The files of the last move to the trash, for undoing it. */
  const lastTrashedFiles = shallowRef<readonly string[]>([]);

  async function runBulkRequest(
    errorTitle: string,
    request: Promise<{ json(): Promise<Result<BulkResult>> }>,
  ): Promise<string[]> {
    const result = await callApi(request);
    reportBulkErrors(errorTitle, result.ok ? result.value.refused : [result.error]);
    return result.ok ? result.value.files : [];
  }

  function showDialog(kind: LibraryDialog): void {
    dialog.value = kind;
    dialogWorlds.value = filter.selection;
  }

  async function editWorlds(worlds: readonly WorldSummary[], changes: MetadataEdit): Promise<void> {
    const files = await runBulkRequest(
      'Not changed.',
      routes.edit.$post({ json: { files: getFileNames(worlds), ...changes } }),
    );
    const { name } = changes;
    // The new name overrides an unsaved one from the title bar.
    if (name !== undefined && files.includes(document.origin?.file ?? ''))
      document.dispatch({ type: 'fileRenamed', name: sanitizeWorldName(name) });
    await library.refresh();
  }

  async function duplicateWorlds(worlds: readonly WorldSummary[]): Promise<void> {
    const copies = await runBulkRequest(
      'Not duplicated.',
      routes.duplicate.$post({ json: { files: getFileNames(worlds) } }),
    );
    await library.refresh();
    if (copies.length > 0) filter.selectFiles(copies);
  }

  async function moveToTrash(worlds: readonly WorldSummary[]): Promise<void> {
    const files = getFileNames(worlds);
    await library.moveFiles(async () => {
      if (document.origin && files.includes(document.origin.file)) document.dispatch({ type: 'fileTrashed' });
      lastTrashedFiles.value = await runBulkRequest(
        'Not moved.',
        routes.trash.put.$post({ json: { files } }),
      );
      return [];
    });
  }

  async function restoreFiles(files: readonly string[]): Promise<void> {
    lastTrashedFiles.value = [];
    const restoredFiles = await library.moveFiles(() =>
      runBulkRequest('Not restored.', routes.trash.restore.$post({ json: { files: [...files] } })),
    );
    filter.selectFiles(restoredFiles);
    if (trash.listing) await trash.refresh();
  }

  async function deletePermanently(worlds: readonly WorldSummary[]): Promise<void> {
    lastTrashedFiles.value = [];
    await runBulkRequest(
      'Not deleted.',
      routes.trash.delete.$post({ json: { files: getFileNames(worlds) } }),
    );
    await trash.refresh();
  }

  return {
    dialog,
    dialogWorlds,
    lastTrashedFiles,
    showDialog,
    editWorlds,
    duplicateWorlds,
    moveToTrash,
    restoreFiles,
    deletePermanently,
  };
});
