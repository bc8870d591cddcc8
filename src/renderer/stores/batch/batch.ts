// Runs the batch that the form describes, into a new directory or that of an earlier batch.
import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import type { BatchPlan } from '#batch/plan/plan';
import { planExports } from '#batch/plan/exports';
import { parseRecipe } from '#batch/plan/recipe';
import type { BatchSummary } from '#batch/report/report';
import { resolveRecipeTags } from '#batch/plan/library-worlds';
import { prefixError, createSuccess, type Result } from '#core/input/result';
import { decodeText } from '#core/input/text';
import { callApi, createApiClient } from '../../api-client';
import { readFileText } from '../../ui/files';
import type { BatchRequest } from '../../workers/batch-tasks';
import { createRemoteSink } from '../../workers/remote-sink';
import { useBatchFormStore } from './form';
import { useBatchRunner } from './runner';
import { usePanesStore } from '../window/panes';
import { usePreviewsStore } from '../previews/previews';
import { useToastsStore } from '../window/toasts';

interface Destination {
  readonly directory: string | null;
  readonly choosable: boolean;
  readonly batches: readonly { readonly directoryName: string; readonly finished: boolean }[];
}

export const useBatchStore = defineStore('batch', () => {
  const routes = createApiClient(location.href).exports;
  const batchForm = useBatchFormStore();
  const previews = usePreviewsStore();
  const toasts = useToastsStore();
  const destination = shallowRef<Destination>({ directory: null, choosable: false, batches: [] });
  /** The directory of an earlier batch to update. Undefined creates a new one. */
  const targetBatch = shallowRef<string>();
  const finished = shallowRef<{ summary: BatchSummary; path: string; directory: string } | null>(null);

  const plan = computed((): Result<BatchPlan> => {
    if (!batchForm.recipe.ok) return batchForm.recipe;
    const recipe = resolveRecipeTags(batchForm.recipe.value, batchForm.libraryWorlds);
    return recipe.ok ? planExports(recipe.value) : recipe;
  });
  const { run, ...runner } = useBatchRunner(plan);

  async function refreshDestination(shouldPrompt = false): Promise<void> {
    const response = await callApi(shouldPrompt ? routes.choose.$post() : routes.$get());
    if (response.ok) destination.value = response.value;
    if (!destination.value.batches.some(({ directoryName }) => directoryName === targetBatch.value))
      targetBatch.value = undefined;
  }

  async function runPlan(
    batchPlan: BatchPlan,
    target: { name: string; earlier?: string },
    overwrite = false,
  ): Promise<void> {
    const result = await run(batchPlan, async (api, options) => {
      const opened = await callApi(routes.$post({ json: target }));
      if (!opened.ok) return opened;
      const { id, ...directory } = opened.value;
      const request: BatchRequest = {
        engine: previews.engine,
        directory: { pageUrl: location.href, id },
        overwrite,
      };
      const summary = await api.runBatch(batchPlan, request, options);
      return summary.ok ? createSuccess({ summary: summary.value, ...directory }) : summary;
    });
    if (result.ok) finished.value = result.value;
    else if (!['declined', 'cancelled'].includes(result.error.code)) toasts.showError(result.error.message);
    await refreshDestination();
  }

  async function startBatch(): Promise<void> {
    if (!plan.value.ok || !batchForm.recipe.ok) return;
    const { worlds, tags } = batchForm.recipe.value;
    await runPlan(plan.value.value, {
      name: tags.at(0) ?? (worlds.length === 1 ? worlds[0].name : 'worlds'),
      earlier: targetBatch.value,
    });
  }

  function openRecipe(text: string, fileName = 'The recipe'): void {
    const recipe = prefixError(fileName, parseRecipe(text));
    if (!recipe.ok) return toasts.showError(recipe.error.message);
    // A path origin is relative to the recipe's directory, which a browser does not reveal.
    const worlds = recipe.value.worlds.map((world) =>
      world.origin?.kind === 'path' ? { ...world, origin: undefined } : world,
    );
    batchForm.loadRecipe({ ...recipe.value, worlds });
    usePanesStore().lowerTab = 'batch';
  }

  async function openRecipeFile(fileName: File): Promise<void> {
    const text = prefixError(fileName.name, await readFileText(fileName));
    if (text.ok) openRecipe(text.value, fileName.name);
    else toasts.showError(text.error.message);
  }

  /** Reruns an earlier batch in its directory, from the recipe in its report. The form is unchanged. */
  async function resumeBatch(batchName: string, overwrite = false): Promise<void> {
    const opened = await callApi(routes.$post({ json: { name: batchName, earlier: batchName } }));
    const report = opened.ok
      ? await createRemoteSink({ pageUrl: location.href, id: opened.value.id }).read('report.json')
      : opened;
    const text = report.ok ? decodeText(report.value) : report;
    const recipe = text.ok ? parseRecipe(text.value) : text;
    const batchPlan = prefixError(batchName, recipe.ok ? planExports(recipe.value) : recipe);
    if (batchPlan.ok) await runPlan(batchPlan.value, { name: batchName, earlier: batchName }, overwrite);
    else toasts.showError(batchPlan.error.message);
  }

  return {
    ...runner,
    destination,
    targetBatch,
    finished,
    refreshDestination,
    startBatch,
    resumeBatch,
    openRecipe,
    openRecipeFile,
  };
});
