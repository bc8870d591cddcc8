// Writes the current play session's log to a file that only it owns, and lists the stored logs.
import { useSessionStorage, useThrottleFn } from '@vueuse/core';
import pLimit from 'p-limit';
import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import type { Result } from '#core/input/result';
import { type ReplayLog, parseReplayLog, serializeReplayLog } from '#core/play/log';
import type { AutosavedLogInfo } from '#main/api/types';
import { callApi, createApiClient } from '../../api-client';
import { toFileParam } from '../library/catalog';
import { acquireOwnerLock, queryOwnerLocks } from '../owner-locks';
import { downloadLog } from './tasks';
import type { PlaySession } from './session';
import { useToastsStore } from '../window/toasts';

const WRITE_INTERVAL_MS = 500;
const routes = createApiClient(location.href).digging;

export const useReplayAutosaveStore = defineStore('play-keeping', () => {
  const toasts = useToastsStore();
  const enqueue = pLimit(1);
  const session = shallowRef<PlaySession | null>(null);
  let ownerLock = acquireOwnerLock();
  /** The session's file, and the revision that it holds. */
  const written = shallowRef<{ file: string | null; revision: number }>({ file: null, revision: 0 });
  /** Survives a reload, so that a tab resumes its own log even if another tab wrote later. */
  const lastOwnFile = useSessionStorage('digging-file', '');
  const listing = shallowRef<{ logs: AutosavedLogInfo[]; problems: string[] }>({ logs: [], problems: [] });
  const foreignLogs = computed(() => listing.value.logs.filter(({ file }) => file !== written.value.file));
  const hasWriteError = shallowRef(false);
  /** Closing the window now would lose edits. */
  const hasUnwrittenChanges = computed(
    () => session.value !== null && session.value.revision.value !== written.value.revision,
  );

  async function loadListing(): Promise<void> {
    const result = await callApi(routes.$get());
    listing.value = result.ok ? result.value : { logs: [], problems: [result.error.message] };
  }

  async function deleteFile(file: string): Promise<void> {
    const result = await callApi(routes[':file'].$delete(toFileParam(file)));
    if (!result.ok) return toasts.showError(result.error.message);
    listing.value = { ...listing.value, logs: listing.value.logs.filter((log) => log.file !== file) };
  }

  /** An empty log is written only to record a restart, where another log would otherwise be resumed. */
  function needsFile({ edits, message, size, tidy }: ReplayLog): boolean {
    return (
      edits.length > 0 ||
      foreignLogs.value.some(
        (log) => log.edits > 0 && log.message === message && log.size === size && log.tidy === tidy,
      )
    );
  }

  async function writeSession(): Promise<void> {
    if (!session.value) return;
    const revision = session.value.revision.value;
    const previousFile = written.value.file;
    const log = await session.value.createLog();
    const result = needsFile(log)
      ? await callApi(routes.$post({ json: { ownerId: ownerLock.id, log: serializeReplayLog(log) } }))
      : null;
    if (result?.ok === false) {
      const { code, message } = result.error;
      const reason = code === 'no-backend' ? 'The studio’s back end is not responding.' : message;
      if (!hasWriteError.value)
        toasts.showPersistentError(`Your edits could not be autosaved. Use Save log to keep them. ${reason}`);
      hasWriteError.value = true;
      return;
    }
    const file = result?.value ?? null;
    if (previousFile !== null && previousFile !== file) await deleteFile(previousFile);
    hasWriteError.value = false;
    written.value = { file, revision };
    lastOwnFile.value = file ?? '';
  }

  // On a slow disk several writes can queue, and the first does the work of all.
  const scheduleWrite = useThrottleFn(
    () => enqueue(() => (hasUnwrittenChanges.value ? writeSession() : undefined)),
    WRITE_INTERVAL_MS,
    true,
  );
  watch(
    () => session.value?.revision.value,
    () => hasUnwrittenChanges.value && scheduleWrite(),
  );

  /** Deletes the files that the session's own file duplicates, such as the one it resumed, unless they have an owner. */
  async function deleteSupersededFiles(): Promise<void> {
    const ownLog = listing.value.logs.find(({ file }) => file === written.value.file);
    const isLocked = await queryOwnerLocks();
    for (const { file, checksum, ownerId, isOwnedByOtherProcess: elsewhere } of foreignLogs.value)
      if (checksum === ownLog?.checksum && !elsewhere && !isLocked(ownerId)) await deleteFile(file);
  }

  /** The session that `next` replaces stays on the disk. If it cannot be written, its log is downloaded. */
  function attachSession(next: PlaySession): Promise<void> {
    return enqueue(async () => {
      if (hasUnwrittenChanges.value) await writeSession();
      if (session.value && hasUnwrittenChanges.value) downloadLog(await session.value.createLog());
      await ownerLock.release();
      ownerLock = acquireOwnerLock();
      await loadListing();
      session.value = next;
      written.value = { file: null, revision: 0 };
      await writeSession();
      await loadListing();
      await deleteSupersededFiles();
    });
  }

  /** The log to resume among those that match: this tab's own, or else the latest. */
  async function findResumableLog(
    matches: (log: AutosavedLogInfo) => boolean,
  ): Promise<AutosavedLogInfo | undefined> {
    await enqueue(loadListing);
    const logs = listing.value.logs.filter(matches);
    return logs.find(({ file }) => file === lastOwnFile.value) ?? logs.at(0);
  }

  async function readStoredLog(file: string): Promise<Result<ReplayLog>> {
    const text = await callApi(routes[':file'].$get(toFileParam(file)));
    return text.ok ? parseReplayLog(text.value) : text;
  }

  /** Identical logs are listed as one, so they are discarded together. A log that has changed since is kept. */
  function deleteStoredLog(file: string): Promise<void> {
    const checksum = foreignLogs.value.find((log) => log.file === file)?.checksum;
    return enqueue(async () => {
      await loadListing();
      for (const log of foreignLogs.value) if (log.checksum === checksum) await deleteFile(log.file);
    });
  }

  return {
    session,
    hasUnwrittenChanges,
    hasWriteError,
    attachSession,
    findResumableLog,
    readStoredLog,
    deleteStoredLog,
    flush: (): Promise<void> => enqueue(writeSession),
    refreshListing: (): Promise<void> => enqueue(loadListing),
    otherLogs: computed(() => {
      const logsWithEdits = foreignLogs.value.filter(({ edits }) => edits > 0);
      return [...Map.groupBy(logsWithEdits, ({ checksum }) => checksum).values()].map(([latest]) => latest);
    }),
    problems: computed(() => listing.value.problems),
  };
});
