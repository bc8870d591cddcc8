// Rebuilds the flat and solid previews when the document changes.
import { defineStore } from 'pinia';
import { computed, reactive, shallowReactive, shallowRef, watch } from 'vue';
import type { Message } from '#core/message/model';
import { checkCost, findLargestGridWithinCost, estimateBuildCost } from '#core/receiver/cost';
import type { EngineChoice } from '#core/receiver/engine';
import { type Grid, isSameGrid, type Shape, SHAPES, toGrid } from '#core/receiver/grid';
import { buildWorker } from '../../workers/clients';
import type { Preview } from '../../workers/preview-tasks';
import { useDocumentStore } from '../document/document';
import { useTask } from '../task';

export interface PreviewState {
  preview: Preview | null;
  /** The message that `preview` was built from. */
  previewBytes: Uint8Array | null;
  pendingGrid: Grid | null;
  readonly progress: number;
  /** The estimated build time at the selected size, if that is too long to start automatically. */
  deferredSeconds: number | null;
  errorMessage: string | null;
}

interface Rebuild {
  isFast: boolean;
  /** The document changed during a fast build, so another follows it. */
  isSuperseded: boolean;
}

/** A build that takes longer than `SLOW_BUILD_SECONDS` is preceded by a draft of at most `DRAFT_SECONDS`. */
const SLOW_BUILD_SECONDS = 0.6;
const DRAFT_SECONDS = 0.15;
const MAX_AUTOMATIC_BUILD_SECONDS = 15;
/** Below this count, a build's time is mostly setup and does not measure the engine's rate. */
const MIN_TIMED_UPDATE_COUNT = 1e7;

export const usePreviewsStore = defineStore('previews', () => {
  const document = useDocumentStore();
  const engine = shallowRef<EngineChoice>('auto');
  /** Cell updates per second. These are estimates until a build has been timed. */
  const rates = reactive<Record<EngineChoice, number>>({ auto: 5e8, cpu: 5e8, gpu: 5e7, reference: 1e7 });
  const updatesPerSecond = computed(() => rates[engine.value]);
  const tasks = { flat: useTask(), solid: useTask() };
  const createState = (shape: Shape): PreviewState =>
    shallowReactive({
      preview: null,
      previewBytes: null,
      pendingGrid: null,
      get progress(): number {
        return tasks[shape].progress.value ?? 0;
      },
      deferredSeconds: null,
      errorMessage: null,
    });
  const states = { flat: createState('flat'), solid: createState('solid') };
  const activeRebuilds: Record<Shape, Rebuild | null> = { flat: null, solid: null };
  const isBusy = computed(() => SHAPES.some((shape) => states[shape].pendingGrid !== null));

  function chooseGrids(message: Message, requestedGrid: Grid, force: boolean): Grid[] {
    const state = states[requestedGrid.shape];
    const cost = checkCost(message, requestedGrid);
    const seconds = cost.ok ? cost.value / updatesPerSecond.value : Infinity;
    if (seconds < SLOW_BUILD_SECONDS || (cost.ok && force)) return [requestedGrid];
    const draftGrid = findLargestGridWithinCost(
      message,
      requestedGrid,
      DRAFT_SECONDS * updatesPerSecond.value,
    );
    if (!cost.ok) state.errorMessage = cost.error.message;
    else if (isSameGrid(draftGrid, requestedGrid)) return [requestedGrid];
    else if (seconds < MAX_AUTOMATIC_BUILD_SECONDS) return [draftGrid, requestedGrid];
    else state.deferredSeconds = seconds;
    return [draftGrid];
  }

  /** `force` builds the selected size regardless of its estimated time. */
  async function rebuild(shape: Shape, force = false): Promise<void> {
    const { message, bytes, previewSizes } = document;
    const state = states[shape];
    const engineChoice = engine.value;
    const run: Rebuild = { isFast: false, isSuperseded: false };
    tasks[shape].discard();
    activeRebuilds[shape] = run;
    state.pendingGrid = null;
    state.deferredSeconds = null;
    state.errorMessage = null;
    const grids = message ? chooseGrids(message, toGrid({ shape, size: previewSizes[shape] }), force) : [];
    for (const grid of grids) {
      run.isFast =
        message !== null && estimateBuildCost(message, grid) / rates[engineChoice] < SLOW_BUILD_SECONDS;
      state.pendingGrid = grid;
      const request = {
        bytes,
        grid,
        engine: engineChoice,
        priority: run.isFast ? 'preview' : 'slow preview',
      } as const;
      const built = await tasks[shape].run((options) =>
        buildWorker.run((api, remoteOptions) => api.buildPreview(request, remoteOptions), options),
      );
      if (activeRebuilds[shape] !== run) return;
      if (!built.ok) {
        state.errorMessage = built.error.message;
        break;
      }
      state.preview = built.value;
      state.previewBytes = bytes;
      const { report, seconds } = built.value;
      if (report.updates >= MIN_TIMED_UPDATE_COUNT || seconds > DRAFT_SECONDS)
        rates[engineChoice] = report.updates / seconds;
      if (run.isSuperseded) break;
    }
    state.pendingGrid = null;
    activeRebuilds[shape] = null;
    if (run.isSuperseded) await rebuild(shape);
  }

  /** A fast build runs to completion. Otherwise a drag would cancel every build, and nothing would update until it ends. */
  function scheduleRebuild(shape: Shape): void {
    const run = activeRebuilds[shape];
    if (run?.isFast && document.message) run.isSuperseded = true;
    else void rebuild(shape);
  }

  /** True if the preview was not built from the current message. */
  function isOutdated(shape: Shape): boolean {
    return (
      states[shape].preview !== null &&
      (document.message === null || states[shape].previewBytes !== document.bytes)
    );
  }

  for (const shape of SHAPES) {
    watch(
      [() => document.message, () => document.previewSizes[shape], () => engine.value],
      () => scheduleRebuild(shape),
      { immediate: true },
    );
    // A world that cannot be built must not show the previous world's previews.
    watch(
      () => document.openCount,
      () => document.message ?? (states[shape].preview = null),
    );
  }

  return {
    engine,
    updatesPerSecond,
    isBusy,
    isOutdated,
    rebuild,
    getState: (shape: Shape): PreviewState => states[shape],
    /** Outdated, with no build in progress. */
    isStale: (shape: Shape): boolean => isOutdated(shape) && states[shape].pendingGrid === null,
  };
});
