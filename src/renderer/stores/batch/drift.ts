// The drift report of the open world.
import { defineStore } from 'pinia';
import { computed, reactive, shallowRef } from 'vue';
import { type BatchPlan, planBatch } from '#batch/plan/plan';
import { DEFAULT_RECIPE, parseIntegerList } from '#batch/plan/recipe';
import { selectReferenceSizes } from '#batch/plan/sizes';
import { DEFAULT_DRIFT_SEED_COUNT, type DriftMeasurements } from '#batch/drift/measure';
import type { Result } from '#core/input/result';
import { type Shape, SHAPES } from '#core/receiver/grid';
import { getOpenWorldRecipe, parseSizeTexts, DEFAULT_SIZE_TEXTS } from './form';
import { useBatchRunner } from './runner';
import { useDocumentStore } from '../document/document';
import { isOpenWorld } from '../explore/explore';
import { usePreviewsStore } from '../previews/previews';
import { useToastsStore } from '../window/toasts';

export const useDriftStore = defineStore('drift', () => {
  const document = useDocumentStore();
  const previews = usePreviewsStore();
  const toasts = useToastsStore();
  const form = reactive({ ...DEFAULT_SIZE_TEXTS, seeds: DEFAULT_DRIFT_SEED_COUNT, budgets: '' });
  const referenceSizes = reactive<Partial<Record<Shape, number>>>({});
  const measurement = shallowRef<{ plan: BatchPlan; survey: DriftMeasurements; bytes: Uint8Array } | null>(
    null,
  );

  const plan = computed((): Result<BatchPlan> => {
    const world = getOpenWorldRecipe();
    const sizes = parseSizeTexts(form);
    const budgets = parseIntegerList(form.budgets, 'budget');
    if (!world.ok) return world;
    if (!sizes.ok) return sizes;
    if (!budgets.ok) return budgets;
    const recipe = { ...DEFAULT_RECIPE, ...world.value, ...sizes.value, seeds: form.seeds, formats: [] };
    const references = SHAPES.flatMap((shape) =>
      recipe[shape].filter((size) => size === referenceSizes[shape]).slice(0, 1),
    );
    if (selectReferenceSizes({ ...recipe, reference: references }).ok) recipe.reference = references;
    return planBatch(recipe, { budgets: budgets.value });
  });
  const { run, ...runner } = useBatchRunner(plan);

  async function startMeasurement(): Promise<void> {
    if (!plan.value.ok) return;
    const batchPlan = plan.value.value;
    const { bytes } = document;
    const survey = await run(batchPlan, (api, options) =>
      api.measureDrift(batchPlan, previews.engine, options),
    );
    if (survey.ok) measurement.value = { plan: batchPlan, survey: survey.value, bytes };
    else if (survey.error.code !== 'cancelled') toasts.showError(survey.error.message);
  }

  /** Updates the report without rebuilding. */
  function chooseReference(shape: Shape, size: number): void {
    referenceSizes[shape] = size;
    if (!measurement.value) return;
    const { plan: measuredPlan } = measurement.value;
    measurement.value = {
      ...measurement.value,
      plan: { ...measuredPlan, referenceSizes: { ...measuredPlan.referenceSizes, [shape]: size } },
    };
  }

  const isStale = computed(() => measurement.value !== null && !isOpenWorld(measurement.value.bytes));

  return { ...runner, form, measurement, isStale, startMeasurement, chooseReference };
});
