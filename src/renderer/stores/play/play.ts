// Enters and leaves play mode. It reads the document and never edits the message.
import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { prefixError, createSuccess, type Result, CANCELLED, isCancelled } from '#core/input/result';
import { EditedField } from '#core/play/edited-field';
import { type ReplayLog, parseReplayLog } from '#core/play/log';
import { checkReplayTarget, createInitialBuild, applyReplayLog, type ReplayTarget } from '#core/play/replay';
import type { Build } from '#core/receiver/build';
import type { TaskOptions } from '#core/util/task';
import { sanitizeWorldName } from '#core/world/world';
import { useDocumentStore } from '../document/document';
import { useLibraryStore } from '../library/library';
import { usePanesStore } from '../window/panes';
import { buildReplayTarget } from './tasks';
import { useReplayAutosaveStore } from './replay-autosave';
import { PlaySession } from './session';
import { usePreviewsStore } from '../previews/previews';
import { useTask } from '../task';
import { useToastsStore } from '../window/toasts';

interface Preparation {
  readonly target: ReplayTarget;
  /** The build's completed fraction. */
  readonly progress: number;
}

const PANE_TITLE = 'Play';
const isSameSolid = (a: Pick<ReplayTarget, 'message' | 'size'>, b: ReplayTarget): boolean =>
  a.message === b.message && a.size === b.size;

export const usePlayStore = defineStore('play', () => {
  const document = useDocumentStore();
  const replayAutosave = useReplayAutosaveStore();
  const panes = usePanesStore();
  const toasts = useToastsStore();
  const isOpen = computed(() => panes.maximized === PANE_TITLE);
  const task = useTask();
  /** The target of the session that is being prepared. */
  const pendingTarget = shallowRef<ReplayTarget | null>(null);
  const preparation = computed(
    (): Preparation | null =>
      pendingTarget.value && { target: pendingTarget.value, progress: task.progress.value ?? 0 },
  );
  const session = computed(() => (isOpen.value && !pendingTarget.value ? replayAutosave.session : null));
  let cachedBuild: { target: ReplayTarget; build: Build } | null = null;

  function createTarget(size: number, tidy: boolean): ReplayTarget {
    const { name, message, vocabulary } = document.content;
    return { name, message: message ?? '', size, tidy, vocabulary };
  }

  async function createSession(
    target: ReplayTarget,
    log: ReplayLog | null,
    options: TaskOptions,
  ): Promise<Result<PlaySession>> {
    if (!cachedBuild || !isSameSolid(cachedBuild.target, target)) {
      const build = await buildReplayTarget(target, usePreviewsStore().engine, options);
      if (!build.ok) return build;
      cachedBuild = { target, build: build.value };
    }
    const initialField = createInitialBuild(cachedBuild.build, target.tidy);
    const edited = log
      ? await applyReplayLog(log, initialField)
      : createSuccess(new EditedField(initialField));
    return edited.ok ? createSuccess(new PlaySession(target, edited.value, log?.pose)) : edited;
  }

  /** The previous session stays on the disk, and continues if this one fails to start. */
  async function startSession(
    target: ReplayTarget,
    findLog: () => Promise<ReplayLog | null> | ReplayLog | null,
  ): Promise<boolean> {
    const wasPlaying = session.value?.target.message === target.message;
    panes.maximized = PANE_TITLE;
    pendingTarget.value = target;
    const result = await task.run<PlaySession>(async (options) => {
      const log = await findLog();
      if (options.signal.aborted) return CANCELLED;
      pendingTarget.value = { ...target, tidy: log?.tidy ?? target.tidy };
      const created = await createSession(pendingTarget.value, log, options);
      if (created.ok && !options.signal.aborted) await replayAutosave.attachSession(created.value);
      return created;
    });
    if (isCancelled(result)) return false;
    pendingTarget.value = null;
    if (!result.ok) toasts.showError(result.error.message);
    if (!result.ok && !wasPlaying) exitPlay();
    return result.ok;
  }

  async function readStoredLog(file: string): Promise<ReplayLog | null> {
    const log = await replayAutosave.readStoredLog(file);
    if (!log.ok) toasts.showError(log.error.message);
    return log.ok ? log.value : null;
  }

  /** Resumes the open world's latest log. Tidied and exact solids have separate logs. */
  async function enterPlay(size = document.previewSizes.solid, tidy?: boolean): Promise<void> {
    const target = createTarget(size, tidy ?? true);
    const matchesTarget = (other: Pick<ReplayTarget, 'message' | 'size' | 'tidy'>): boolean =>
      isSameSolid(other, target) && other.tidy === (tidy ?? other.tidy);
    if (replayAutosave.session && matchesTarget(replayAutosave.session.target)) {
      replayAutosave.session.updateMetadata(target);
      panes.maximized = PANE_TITLE;
      return void replayAutosave.refreshListing();
    }
    await startSession(target, async () => {
      const latest = await replayAutosave.findResumableLog(matchesTarget);
      return latest ? readStoredLog(latest.file) : null;
    });
  }

  /** Replays `log` in the open world, which must have its message. */
  async function replayLog(log: ReplayLog): Promise<void> {
    // The sizes of a saved world are part of its file, and a replay must not edit that.
    if (!document.base) document.previewSizes = { ...document.previewSizes, solid: log.size };
    if (await startSession(createTarget(log.size, log.tidy), () => log))
      toasts.showInfo(`Replayed to the identical field, ${log.editedFingerprint.slice(0, 8)}.`);
  }

  /** Opens the log's own world first, if that is not the open one. */
  async function openWorldAndReplay(log: ReplayLog): Promise<void> {
    await useLibraryStore().openByMessage(log.message, sanitizeWorldName(log.name), log.vocabulary);
    if (document.content.message === log.message) await replayLog(log);
  }

  /** With `requiredTarget`, a log of any other world is rejected. */
  async function openLog(text: string, name: string, requiredTarget?: ReplayTarget): Promise<void> {
    const log = prefixError(name, parseReplayLog(text));
    if (!log.ok) return toasts.showError(`Nothing was replayed. ${log.error.message}`);
    if (!requiredTarget) return openWorldAndReplay(log.value);
    const worldCheck = checkReplayTarget(log.value, requiredTarget);
    if (worldCheck.ok) return replayLog(log.value);
    toasts.showError(
      `Nothing was replayed. ${worldCheck.error.message} Use Open file to go to its own world.`,
    );
  }

  function exitPlay(): void {
    if (isOpen.value) panes.maximized = null;
  }

  watch(isOpen, (isNowOpen) => {
    if (isNowOpen) return;
    task.discard();
    pendingTarget.value = null;
    // Also saves the player's pose, which does not count as a revision.
    void replayAutosave.flush();
  });
  watch(
    () => document.content.message,
    (message) => message === (pendingTarget.value ?? session.value?.target)?.message || exitPlay(),
  );
  // The world may be renamed during play, or replaced by another with the same message.
  watch([() => document.content.name, () => document.vocabulary], () =>
    session.value?.updateMetadata(document.content),
  );

  return {
    isOpen,
    preparation,
    session,
    enterPlay,
    exitPlay,
    openLog,
    history: computed(() => session.value?.editStatus.value ?? { canUndo: false, canRedo: false }),
    restartSession: (target: ReplayTarget): Promise<boolean> => startSession(target, () => null),
    async openStoredLog(file: string): Promise<void> {
      const log = await readStoredLog(file);
      if (log) await openWorldAndReplay(log);
    },
  };
});
