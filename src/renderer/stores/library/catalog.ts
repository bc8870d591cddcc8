// The listings of the library and the trash, synchronized with their directories.
import { useDocumentVisibility, useEventListener } from '@vueuse/core';
import pLimit from 'p-limit';
import { defineStore } from 'pinia';
import { type ShallowRef, shallowRef, watch } from 'vue';
import { sortWorldSummaries } from '#core/world/query';
import { unpackSummaries } from '#core/world/summary';
import type { LibraryListing, WorldSummary } from '#main/api/types';
import { callApi, createApiClient } from '../../api-client';

export const libraryApi = createApiClient(location.href).library;

export function toFileParam(file: string): { param: { file: string } } {
  return { param: { file: encodeURIComponent(file) } };
}

interface SyncedListing {
  readonly listing: ShallowRef<LibraryListing | null>;
  /** The number of files that the back end has not read yet. */
  readonly unreadCount: ShallowRef<number>;
  /** The error message, if the directory cannot be listed. */
  readonly errorMessage: ShallowRef<string | null>;
  /** One request, after which the listing of a large directory can still be incomplete. */
  readonly refresh: () => Promise<void>;
  /** Resolves when the listing is complete, or has failed. */
  readonly refreshAll: () => Promise<void>;
}

function createSyncedListing(route: Pick<typeof libraryApi.changes, '$post'>): SyncedListing {
  const listing = shallowRef<LibraryListing | null>(null);
  const unreadCount = shallowRef(0);
  const errorMessage = shallowRef<string | null>(null);
  const worldsByFile = new Map<string, WorldSummary>();
  const enqueue = pLimit(1);
  let since = 0;
  let queuedRefresh: Promise<void> | null = null;

  async function fetchChanges(): Promise<void> {
    queuedRefresh = null;
    const changes = await callApi(route.$post({ json: { since } }));
    errorMessage.value = changes.ok ? null : changes.error.message;
    if (!changes.ok) return;
    const { problems, removedFiles } = changes.value;
    const changedWorlds = unpackSummaries(changes.value.worlds).filter(
      ({ file, hash }) => worldsByFile.get(file)?.hash !== hash,
    );
    for (const file of removedFiles) worldsByFile.delete(file);
    for (const world of changedWorlds) worldsByFile.set(world.file, world);
    const unchangedWorlds =
      listing.value && changedWorlds.length + removedFiles.length === 0 ? listing.value.worlds : null;
    listing.value = {
      directory: changes.value.directory,
      problems,
      worlds: unchangedWorlds ?? sortWorldSummaries([...worldsByFile.values()], 'changed'),
    };
    since = changes.value.generation;
    unreadCount.value = changes.value.unreadCount;
    if (unreadCount.value > 0) void refresh();
  }

  /** Calls made during a request are coalesced into the next one. */
  function refresh(): Promise<void> {
    return (queuedRefresh ??= enqueue(fetchChanges));
  }

  async function refreshAll(): Promise<void> {
    do await refresh();
    while (unreadCount.value > 0 && errorMessage.value === null);
  }

  return { listing, unreadCount, errorMessage, refresh, refreshAll };
}

export const useTrashStore = defineStore('trash', () => createSyncedListing(libraryApi.trash.changes));

export const useCatalogStore = defineStore('catalog', () => {
  const syncedListing = createSyncedListing(libraryApi.changes);
  let subscription: AbortController | null = null;

  async function subscribeToChanges(): Promise<void> {
    subscription?.abort();
    const { signal } = (subscription = new AbortController());
    try {
      const events = (await libraryApi.events.$get({}, { init: { signal } })).body?.getReader();
      while (events && !(await events.read()).done) void syncedListing.refresh();
    } catch {
      // The connection failed, and the refresh below reports the error.
    }
    if (!signal.aborted) await syncedListing.refresh();
  }

  // A browser allows six connections per origin across its tabs, so a hidden tab releases its event stream.
  watch(
    useDocumentVisibility(),
    (state) => (state === 'visible' ? subscribeToChanges() : subscription?.abort()),
    {
      immediate: true,
    },
  );
  // A network file system may not emit change events.
  useEventListener('focus', () => void syncedListing.refresh());
  void syncedListing.refresh();
  return syncedListing;
});
