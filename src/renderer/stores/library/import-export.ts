// Import and export. An export is a download, for which the desktop app shows a save dialog.
import { checkFileSize } from '#core/input/limits';
import { prefixError, createSuccess, createFailure, type Failure, type Result } from '#core/input/result';
import { pluralize } from '#core/util/strings';
import { countExportContents, describeExportContents } from '#core/world/export-contents';
import { openPosterHeader, POSTER_HEADER_BYTES } from '#core/world/open-glow';
import type { WorldDocument } from '#core/world/schema';
import { slugifyName } from '#core/util/slug';
import { serializeWorld } from '#core/world/stored-world';
import { isSameContent, createWorldDocument, applyRevision } from '#core/world/world';
import type { ImportResult, WorldSummary } from '#main/api/types';
import { callApi } from '../../api-client';
import { downloadFile } from '../../ui/files';
import { useLibraryFilterStore } from './filter';
import { toFileParam, libraryApi, useCatalogStore } from './catalog';
import { useDocumentStore } from '../document/document';
import { useFileErrorsStore } from './file-errors';
import { useToastsStore } from '../window/toasts';

function downloadWorld(world: WorldDocument): void {
  downloadFile(`${slugifyName(world.name)}-world.json`, [serializeWorld(world)]);
  useToastsStore().showLongInfo(
    describeExportContents(countExportContents([{ ...world, revisions: world.revisions.length }])),
  );
}

/** Includes unsaved changes. */
export function exportOpenWorld(): void {
  const { content, base, hexError: textRefusal } = useDocumentStore();
  if (textRefusal) return useToastsStore().showError(`Not exported. ${textRefusal.message}`);
  const now = new Date().toISOString();
  if (!base) return downloadWorld(createWorldDocument(content, crypto.randomUUID(), now));
  downloadWorld(applyRevision(base, content, isSameContent(content, base) ? base.changed : now));
}

async function exportZip(worlds: readonly WorldSummary[], name: string): Promise<void> {
  const request = libraryApi.zip.$post({ json: { files: worlds.map(({ file }) => file) } });
  const zipped = await callApi(
    request.then((response: Response) => ({
      json: async (): Promise<Result<Blob>> =>
        response.headers.get('content-type') === 'application/zip'
          ? createSuccess(await response.blob())
          : ((await response.json()) as Failure),
    })),
  );
  if (!zipped.ok) return useToastsStore().showError(`Not exported. ${zipped.error.message}`);
  downloadFile(name, [zipped.value]);
  useToastsStore().showLongInfo(describeExportContents(countExportContents(worlds)));
}

export async function downloadWorlds(worlds: readonly WorldSummary[]): Promise<void> {
  if (worlds.length !== 1) return exportZip(worlds, 'ninety-worlds.zip');
  const entry = await callApi(libraryApi[':file'].$get(toFileParam(worlds[0].file)));
  if (entry.ok) downloadWorld(entry.value.world);
  else useToastsStore().showError(`Not exported. ${entry.error.message}`);
}

export async function exportAll(): Promise<void> {
  const catalog = useCatalogStore();
  const toasts = useToastsStore();
  await catalog.refreshAll();
  const { worlds = [], problems = [] } = catalog.listing ?? {};
  if (catalog.errorMessage) return toasts.showError(`Not exported. ${catalog.errorMessage}`);
  const nested = await callApi(libraryApi.nested.$get());
  if (!nested.ok) return toasts.showError(`Not exported. ${nested.error.message}`);
  useFileErrorsStore().reportFileErrors(
    'Left out of the export',
    [...problems, ...nested.value].map(({ file, error }) => `${file}: ${error.message}`),
  );
  if (worlds.length === 0) return toasts.showInfo('The library has no worlds to export.');
  await exportZip(worlds, 'ninety-library.zip');
}

/** A poster over the size limit yields the glow link in its header. */
async function readImportBody(file: File): Promise<Result<ArrayBuffer | string>> {
  const sizeCheck = checkFileSize(file.size);
  const buffer = await (sizeCheck.ok ? file : file.slice(0, POSTER_HEADER_BYTES))
    .arrayBuffer()
    .catch(() => null);
  if (!buffer) return createFailure('no-access', 'The file could not be read.');
  if (sizeCheck.ok) return createSuccess(buffer);
  const poster = openPosterHeader(new Uint8Array(buffer)) ?? sizeCheck;
  return poster.ok ? createSuccess(poster.value.glowLink ?? '') : poster;
}

async function importFile(file: File): Promise<Result<ImportResult>> {
  const body = prefixError(file.name, await readImportBody(file));
  if (!body.ok) return body;
  return callApi(libraryApi.import.$post({ query: { name: file.name } }, { init: { body: body.value } }));
}

export async function importUserFiles(files: readonly File[]): Promise<void> {
  const toasts = useToastsStore();
  const results: ImportResult[] = [];
  toasts.showInfo(`Importing ${pluralize(files.length, 'file')}…`);
  for (const file of files) {
    const result = await importFile(file);
    results.push(result.ok ? result.value : { added: [], present: 0, refused: [result.error], skipped: [] });
  }
  const added = results.flatMap((result) => result.added);
  const errors = results.flatMap((result) => result.refused);
  const duplicateCount = results.reduce((sum, result) => sum + result.present, 0);
  await useCatalogStore().refresh();
  useLibraryFilterStore().selectFiles(added.map(({ file }) => file));
  toasts.visibleToasts.filter(({ text }) => text.startsWith('Importing ')).forEach(toasts.dismiss);
  toasts.showInfo(
    `Imported ${pluralize(added.length, 'world')}.${duplicateCount > 0 ? ` The library had ${duplicateCount} already.` : ''}`,
  );
  useFileErrorsStore().reportFileErrors('Not imported', [
    ...errors.map(({ message }) => message),
    ...results.flatMap(({ skipped }) => skipped.map(({ file, reason }) => `Skipped ${file}: ${reason}.`)),
  ]);
}
