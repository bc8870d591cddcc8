// Opens and saves library worlds, and prompts before unsaved changes are lost.
import { useConfirmDialog } from '@vueuse/core';
import pLimit from 'p-limit';
import { defineStore } from 'pinia';
import { computed, watch } from 'vue';
import { findReferenceName } from '#core/message/reference-worlds';
import { toBase64url } from '#core/message/text';
import { DEFAULT_STAGE } from '#core/sender/edits';
import { encodeMessage } from '#core/sender/encode';
import { DEFAULT_VOCABULARY } from '#core/vocabulary/vocabulary';
import type { WorldDocument, WorldContent } from '#core/world/schema';
import {
  extractWorldContent,
  TRANSIENT_WORLD_ID,
  createWorldContent,
  extractRevisionContent,
  type RevisionContent,
  UNTITLED,
} from '#core/world/world';
import type { AutosaveInfo, WorldSummary } from '#main/api/types';
import { callApi } from '../../api-client';
import { useLibraryFilterStore } from './filter';
import { toFileParam, libraryApi, useCatalogStore } from './catalog';
import { useDocumentStore } from '../document/document';
import { syncOpenFile } from './file-sync';
import { useAutosaveStore } from './autosave';
import { useToastsStore } from '../window/toasts';
import { exportAll, exportOpenWorld, importUserFiles } from './import-export';

const NEW_WORLD_MESSAGE = toBase64url(encodeMessage({ version: 0xc7, seed: 1, stages: [DEFAULT_STAGE] }));

export const useLibraryStore = defineStore('library', () => {
  const filter = useLibraryFilterStore();
  const catalog = useCatalogStore();
  const document = useDocumentStore();
  const autosave = useAutosaveStore();
  const toasts = useToastsStore();
  const unsavedPrompt = useConfirmDialog<void, 'save' | 'discard' | 'keep', void>();
  /** Serializes the operations that set the open world's origin, since each needs the result of the previous one. */
  const enqueue = pLimit(1);

  function syncWithListing(): Promise<void> {
    return enqueue(async () => {
      if (catalog.listing && catalog.unreadCount === 0) await syncOpenFile(catalog.listing.worlds);
    });
  }
  watch([() => catalog.listing, () => document.openCount, () => document.unsaved], syncWithListing);

  /**
   * Runs `move`, which moves files to or from the trash and returns those that it restored. A save waits until
   * the listing is complete and the open world's origin is updated; before that it would create a duplicate.
   */
  function moveFiles(move: () => Promise<string[]>): Promise<string[]> {
    return enqueue(async () => {
      const restoredFiles = await move();
      await catalog.refreshAll();
      await syncOpenFile(filter.allWorlds, restoredFiles);
      return restoredFiles;
    });
  }

  async function writeOpenWorld(): Promise<boolean> {
    const { content, origin, base, hexError } = document;
    const openCount = document.openCount;
    const { snapshot } = autosave;
    const saved = hexError
      ? { ok: false as const, error: hexError }
      : await callApi(libraryApi.$post({ json: { content, origin, base } }));
    if (!saved.ok) {
      toasts.showPersistentError(`Not saved. ${saved.error.message}`);
      return false;
    }
    const { file, hash, world, conflict, exceededSizeLimit: outgrown } = saved.value;
    await autosave.discardSnapshot(snapshot);
    if (document.openCount === openCount)
      document.dispatch({ type: 'saved', content, origin: { file, hash }, world });
    toasts.visibleToasts
      .filter(({ text }) => /^Not saved\. |Saving will keep both versions\.$/.test(text))
      .forEach(toasts.dismiss);
    if (conflict)
      toasts.showPersistentError(
        `“${content.name}” was modified externally since you opened it. Both versions are in the library.`,
      );
    if (outgrown)
      toasts.showPersistentError(
        `“${content.name}” has no room for another revision. It is unchanged, and your work was saved as a new world.`,
      );
    void catalog.refresh();
    return true;
  }

  const save = (): Promise<boolean> => enqueue(writeOpenWorld);

  async function confirmLeave(): Promise<boolean> {
    await enqueue(autosave.waitForStartup);
    if (!document.unsaved) return true;
    const { data } = await unsavedPrompt.reveal();
    if (data === 'keep') return autosave.releaseAutosave();
    return data === 'discard' || (data === 'save' && (await save()));
  }

  /** Opens a world file from outside the library. */
  async function openWorld(world: WorldDocument): Promise<void> {
    if (await confirmLeave())
      document.open(extractWorldContent(world), null, world.id === TRANSIENT_WORLD_ID ? null : world);
  }

  /** A bare message has no preview sizes, so it keeps the current ones. */
  function openBareMessage(
    base64url: string,
    name: string,
    details: Pick<WorldContent, 'source' | 'vocabulary'>,
  ): void {
    const content = createWorldContent(findReferenceName(base64url) ?? name, base64url);
    document.open({ ...content, ...details, previewSizes: document.previewSizes }, null, null);
  }

  async function openMessage(
    base64url: string,
    name = UNTITLED,
    source?: string,
    vocabulary = DEFAULT_VOCABULARY,
  ): Promise<void> {
    if (await confirmLeave()) openBareMessage(base64url, name, { source: source ?? null, vocabulary });
  }

  async function loadFile(file: string): Promise<boolean> {
    const entry = await callApi(libraryApi[':file'].$get(toFileParam(file)));
    if (entry.ok)
      document.open(
        extractWorldContent(entry.value.world),
        { file, hash: entry.value.hash },
        entry.value.world,
      );
    else toasts.showError(entry.error.message);
    return entry.ok;
  }

  /** If `file` is already open, its edits are kept, unless the file holds a conflicting version to switch to. */
  async function openSaved(file: string): Promise<void> {
    const { origin } = document;
    const isUnchanged = filter.allWorlds.some((world) => world.file === file && world.hash === origin?.hash);
    if (origin?.file === file && (isUnchanged || !document.unsaved)) return syncWithListing();
    if (await confirmLeave()) await enqueue(() => loadFile(file));
  }

  async function findSavedWorlds(message: string): Promise<WorldSummary[]> {
    await catalog.refreshAll();
    return filter.allWorlds.filter((world) => world.message === message);
  }

  /** Opens the saved world that holds `message`, preferring one called `name`, or else the bare message. */
  async function openByMessage(
    message: string,
    name: string,
    vocabulary: WorldContent['vocabulary'],
  ): Promise<void> {
    const hasName = (world: { name: string }): boolean => world.name === name;
    if (document.content.message === message) {
      if (document.unsaved || (document.origin && hasName(document.content))) return;
      if (!(await findSavedWorlds(message)).some(hasName)) return;
    }
    if (!(await confirmLeave())) return;
    // Searched after the prompt, because saving can change which file holds the message.
    const worlds = await findSavedWorlds(message);
    const world = worlds.find(hasName) ?? worlds.at(0);
    if (!world || !(await enqueue(() => loadFile(world.file))))
      openBareMessage(message, name, { source: null, vocabulary });
  }

  async function openAutosave(entryToResume: AutosaveInfo): Promise<void> {
    if (await confirmLeave()) await autosave.restoreAutosave(entryToResume);
  }

  /** The save stores the replaced content as another revision. */
  async function restoreRevision(file: string, revision: RevisionContent): Promise<void> {
    if (!(await confirmLeave()) || !(await enqueue(() => loadFile(file)))) return;
    document.applyChanges(extractRevisionContent(revision));
    if (await save()) toasts.showInfo(`The revision is restored. What it replaced is now a revision too.`);
  }

  return {
    listing: computed(() => catalog.listing),
    selection: computed(() => filter.selection),
    refresh: (): Promise<void> => catalog.refresh().then(syncWithListing),
    newWorld: (): Promise<void> => openMessage(NEW_WORLD_MESSAGE),
    save,
    openWorld,
    openMessage,
    openSaved,
    openByMessage,
    openAutosave,
    restoreRevision,
    moveFiles,
    importFiles: importUserFiles,
    exportOpenWorld,
    exportAll,
    isPromptOpen: unsavedPrompt.isRevealed,
    answerPrompt: unsavedPrompt.confirm,
    cancelPrompt: unsavedPrompt.cancel,
  };
});
