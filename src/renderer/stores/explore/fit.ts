import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { computeComposition } from '#core/measure/drift';
import { type Grid, formatGrid, SHAPES, toGrid } from '#core/receiver/grid';
import type { CompositionFit } from '#core/search/fit';
import { type FitPlan, planFit } from '#core/search/fit-plan';
import { useDocumentStore } from '../document/document';
import { useExploreStore } from './explore';
import { useSearchTask } from './search-task';
import { usePreviewsStore } from '../previews/previews';

export interface FinishedFit extends CompositionFit {
  /** The message that the search started from. */
  readonly original: Uint8Array;
  readonly seconds: number;
}

export const useFitStore = defineStore('fit', () => {
  const document = useDocumentStore();
  const explore = useExploreStore();
  const previews = usePreviewsStore();
  /** An empty number input yields '', which counts as 0. */
  const form = ref({
    amounts: [35, 10, 0, 0, 55, 0] as (number | '')[],
    sizes: { ...document.previewSizes },
    keepMarks: false,
  });
  const finished = shallowRef<FinishedFit | null>(null);
  const { run, ...search } = useSearchTask(() => (finished.value = null));

  // Composition depends on the size, so the fit defaults to the preview's size, which the Report describes.
  for (const shape of SHAPES) {
    watch([() => document.previewSizes[shape], () => document.openCount], ([previewSize]) => {
      form.value.sizes[shape] = previewSize;
    });
  }

  const amounts = computed(() => form.value.amounts.map(Number));
  const grid = computed((): Grid =>
    toGrid({
      shape: explore.shape,
      size: Number(form.value.sizes[explore.shape]),
    }),
  );
  const plan = computed((): Result<FitPlan> => {
    if (!document.message) return createFailure('no-message', 'This needs a message that is accepted.');
    return planFit(document.message, {
      amounts: amounts.value,
      grid: grid.value,
      keepMarks: form.value.keepMarks,
    });
  });
  const previewCounts = computed(() => previews.getState(explore.shape).preview?.report.counts);

  function copyPreviewComposition(): void {
    if (previewCounts.value)
      form.value.amounts = computeComposition(previewCounts.value).map((percentage) =>
        Number(percentage.toFixed(1)),
      );
  }

  async function startFit(): Promise<void> {
    const fitPlan = plan.value;
    const original = document.bytes;
    const startTime = performance.now();
    if (!fitPlan.ok || search.progress.value !== null) return;
    finished.value = null;
    const bestFit = await run(createSuccess(grid.value), async (api, request, options) => {
      const result = await api.fitComposition(request, fitPlan.value, options);
      return result.ok && !result.value
        ? createFailure('stopped', `Stopped before any build at ${formatGrid(request.grid)}.`)
        : result;
    });
    if (bestFit) finished.value = { ...bestFit, original, seconds: (performance.now() - startTime) / 1000 };
  }

  return {
    ...search,
    form,
    amounts,
    grid,
    plan,
    previewCounts,
    finished,
    startFit,
    copyPreviewComposition,
  };
});
