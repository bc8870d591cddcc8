// Runs a batch or a drift measurement in the export worker, with its estimate, progress and remaining time.
import { whenever } from '@vueuse/core';
import type { Remote } from 'comlink';
import { defineStore } from 'pinia';
import { computed, type ComputedRef, reactive, shallowRef, type ShallowRef } from 'vue';
import { describeTimeLeft } from '#core/util/duration';
import { type BatchEstimate, estimateBuildJobs, addGlowEstimate } from '#batch/plan/estimate';
import type { BatchPlan } from '#batch/plan/plan';
import { createSuccess, type Result, CANCELLED } from '#core/input/result';
import type { EngineChoice } from '#core/receiver/engine';
import type { TaskOptions } from '#core/util/task';
import { buildWorker, exportWorker } from '../../workers/clients';
import type { ExportWorkerApi } from '../../workers/export.worker';
import { useGpuStore } from '../previews/gpu';
import { usePreviewsStore } from '../previews/previews';
import { useTask } from '../task';

type ExportCall<T> = (api: Remote<ExportWorkerApi>, options: TaskOptions) => Promise<Result<T>>;

export interface BatchRunner {
  /** Null unless a task is running. */
  readonly progress: ShallowRef<number | null>;
  readonly timeLeft: ShallowRef<string>;
  readonly estimate: ComputedRef<Result<BatchEstimate>>;
  readonly run: <T>(plan: BatchPlan, call: ExportCall<T>) => Promise<Result<T>>;
  readonly cancel: () => void;
}

/** Previews are too small to reach an engine's peak rate, so it is measured once, when an estimate is first shown. */
export const useThroughputStore = defineStore('pace', () => {
  const gpu = useGpuStore();
  const previews = usePreviewsStore();
  const rates = reactive(new Map<EngineChoice, number | null>());

  async function measureEngineRate(): Promise<void> {
    const { engine } = previews;
    if (previews.isBusy || rates.has(engine)) return;
    rates.set(engine, null);
    const rate = await gpu.withRefinementPaused(buildWorker.run((api) => api.measureUpdateRate(engine)));
    if (rate.ok) rates.set(engine, rate.value);
  }

  const glowRate = shallowRef<Result<number> | null>(null);

  async function measureGlowRate(): Promise<void> {
    glowRate.value = await gpu.withRefinementPaused(exportWorker.run((api) => api.measureGlowRate()));
  }

  return {
    measureEngineRate,
    measureGlowRate,
    glowRate,
    updatesPerSecond: computed(() => rates.get(previews.engine) ?? previews.updatesPerSecond),
  };
});

export function useBatchRunner(currentPlan: ComputedRef<Result<BatchPlan>>): BatchRunner {
  const throughput = useThroughputStore();
  const task = useTask();
  const timeLeft = shallowRef('');

  function estimatePlan({ jobs, glows, options }: BatchPlan): BatchEstimate {
    const { updatesPerSecond, glowRate } = throughput;
    const fieldEstimate = estimateBuildJobs(jobs, options, {
      updatesPerSecond,
      threads: navigator.hardwareConcurrency,
    });
    return addGlowEstimate(fieldEstimate, glows, glowRate?.ok ? glowRate.value : Infinity);
  }
  const hasGlows = computed(() => currentPlan.value.ok && currentPlan.value.value.glows.length > 0);
  whenever(hasGlows, throughput.measureGlowRate, { immediate: true });
  const estimate = computed(() => {
    if (hasGlows.value && throughput.glowRate?.ok === false) return throughput.glowRate;
    return currentPlan.value.ok ? createSuccess(estimatePlan(currentPlan.value.value)) : currentPlan.value;
  });

  async function run<T>(plan: BatchPlan, call: ExportCall<T>): Promise<Result<T>> {
    if (task.progress.value !== null) return CANCELLED;
    const startTime = performance.now();
    const { seconds } = estimatePlan(plan);
    return task.run(({ signal, onProgress }) => {
      const showProgress = (fraction: number): void => {
        onProgress(fraction);
        timeLeft.value = describeTimeLeft(fraction, (performance.now() - startTime) / 1000, seconds);
      };
      showProgress(0);
      return exportWorker.run(call, { signal, onProgress: showProgress });
    });
  }

  return { progress: task.progress, cancel: task.cancel, timeLeft, estimate, run };
}
