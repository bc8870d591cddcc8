// Autosaves this window's unsaved changes, and lists the autosaves of closed windows.
import { useEventListener, useThrottleFn } from '@vueuse/core';
import pLimit from 'p-limit';
import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { type WorldDocument, type UnsavedState } from '#core/world/schema';
import { extractWorldContent } from '#core/world/world';
import type { AutosaveInfo, AutosaveListing } from '#main/api/types';
import { callApi } from '../../api-client';
import { toFileParam, libraryApi } from './catalog';
import { useDocumentStore } from '../document/document';
import { acquireOwnerLock, queryOwnerLocks } from '../owner-locks';
import { usePanesStore } from '../window/panes';
import { useToastsStore } from '../window/toasts';

const WRITE_INTERVAL_MS = 250;
const MAX_HISTORY_JSON_LENGTH = 1_000_000;
const routes = libraryApi.unsaved;

export const useAutosaveStore = defineStore('recovery', () => {
  const document = useDocumentStore();
  const toasts = useToastsStore();
  const enqueue = pLimit(1);
  let ownerLock = acquireOwnerLock();
  let lastErrorCode = '';
  const written = shallowRef<{ work: UnsavedState; file: string } | null>(null);
  /** A snapshot that has been saved, before the document's state reflects that. */
  const savedSnapshot = shallowRef<UnsavedState | null>(null);
  const orphans = shallowRef<AutosaveListing | null>(null);

  /** Omits a large revision history that the library file also has, since it would be sent four times a second. */
  const autosavedBase = computed(() => {
    const { base, origin } = document;
    const isLong = base && JSON.stringify(base.revisions).length > MAX_HISTORY_JSON_LENGTH;
    return isLong && origin && document.savedContent ? { ...base, revisions: [] } : base;
  });
  const snapshot = computed((): UnsavedState | null => {
    if (!document.unsaved) return null;
    const { content, typedHex: hex, sourceDraft: draft, origin } = document;
    return { content, hex, draft, origin, base: autosavedBase.value };
  });
  const pendingSnapshot = computed(() => (snapshot.value === savedSnapshot.value ? null : snapshot.value));
  /** Closing the window now would lose work. */
  const hasUnwrittenChanges = computed(
    () => pendingSnapshot.value !== null && pendingSnapshot.value !== written.value?.work,
  );

  /** False if the write failed. */
  async function writeSnapshot(): Promise<boolean> {
    const next = pendingSnapshot.value;
    const previous = written.value;
    if (next === (previous?.work ?? null)) return true;
    if (next === null) {
      if (previous && (await callApi(routes[':file'].$delete(toFileParam(previous.file)))).ok)
        written.value = null;
      return true;
    }
    const result = await callApi(routes.$post({ json: { window: ownerLock.id, work: next } }));
    if (result.ok) written.value = { work: next, file: result.value };
    else if (![lastErrorCode, 'no-backend'].includes(result.error.code))
      toasts.showPersistentError(
        `Autosave failed, so a crash would lose your unsaved changes. ${result.error.message}`,
      );
    lastErrorCode = result.ok ? '' : result.error.code;
    return result.ok;
  }

  const flush = (): Promise<boolean> => enqueue(writeSnapshot);
  const scheduleFlush = useThrottleFn(flush, WRITE_INTERVAL_MS, true);
  watch(pendingSnapshot, (next) => (next ? scheduleFlush() : flush()));
  useEventListener('beforeunload', () => void flush());

  async function refreshListing(): Promise<void> {
    const response = await callApi(routes.$get());
    const isLocked = await queryOwnerLocks();
    if (response.ok)
      orphans.value = {
        ...response.value,
        autosaves: response.value.autosaves.filter(({ window }) => !isLocked(window)),
      };
  }

  /** Deletes the old file only after this window has written its own, and never if another installation wrote it. */
  async function restoreAutosave(
    { file, isOwnedByOtherProcess: elsewhere }: AutosaveInfo,
    canReplace = (): boolean => true,
  ): Promise<boolean> {
    const loaded = await callApi(routes[':file'].$get(toFileParam(file)));
    const isResumed = loaded.ok && canReplace();
    if (!loaded.ok) toasts.showError(loaded.error.message);
    if (isResumed) {
      document.resume(loaded.value);
      if (loaded.value.hex?.error) usePanesStore().editor = 'bytes';
      else if (document.sourceIsDraft) usePanesStore().editor = 'source';
      if ((await flush()) && !elsewhere) await callApi(routes[':file'].$delete(toFileParam(file)));
    }
    await refreshListing();
    return isResumed;
  }

  /** Releases the autosave, so that it is listed under Unsaved work. False if it could not be written. */
  async function releaseAutosave(): Promise<boolean> {
    await flush();
    return enqueue(() => {
      if (hasUnwrittenChanges.value) {
        toasts.showError('The changes could not be written to the disk, so they stay open.');
        return false;
      }
      const released = ownerLock.release();
      ownerLock = acquireOwnerLock();
      written.value = null;
      void released.then(refreshListing);
      return true;
    });
  }

  /** Stores an overwritten version of a world as an autosave. */
  async function backUpWorld(world: WorldDocument): Promise<boolean> {
    const backup: UnsavedState = {
      content: extractWorldContent(world),
      hex: null,
      draft: null,
      origin: null,
      base: world,
    };
    const result = await callApi(routes.$post({ json: { window: crypto.randomUUID(), work: backup } }));
    await refreshListing();
    return result.ok;
  }

  async function restoreLatest(): Promise<void> {
    await refreshListing();
    const latest = orphans.value?.autosaves.find(({ isOwnedByOtherProcess: elsewhere }) => !elsewhere);
    if (latest && (await restoreAutosave(latest, () => document.openCount === 0 && !document.unsaved)))
      toasts.showInfo(`Your unsaved changes to “${latest.name}” are back.`);
  }

  const startup = restoreLatest();
  useEventListener('focus', () => void refreshListing());
  return {
    snapshot,
    orphans,
    hasUnwrittenChanges,
    restoreAutosave,
    releaseAutosave,
    backUpWorld,
    waitForStartup: (): Promise<void> => startup,
    discardSnapshot(saved: UnsavedState | null): Promise<unknown> {
      savedSnapshot.value = saved;
      return flush();
    },
  };
});
