import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import { type GpuContext, GpuProvider, requestGpuContext } from '#gpu/context';

/** The window's WebGPU device. */
export const useGpuStore = defineStore('graphics', () => {
  /** Undefined while the request is pending, and null without WebGPU. */
  const context = shallowRef<GpuContext | null>();

  /** Publishes the device, and a new one after each loss until recovery gives up. */
  async function trackDevice(): Promise<void> {
    const provider = new GpuProvider(() => requestGpuContext(navigator.gpu));
    context.value = await provider.acquire();
    if (!context.value) return;
    const recover = provider.createRecovery(context.value);
    while (context.value) {
      const loss: GPUDeviceLostInfo = await context.value.device.lost;
      context.value = undefined;
      context.value = await recover(loss).catch(() => null);
    }
  }

  /** Preview refinement pauses while this is positive, so that timed or awaited work has the GPU to itself. */
  const pauseCount = shallowRef(0);
  async function withRefinementPaused<T>(task: T): Promise<Awaited<T>> {
    pauseCount.value++;
    return await Promise.resolve(task).finally(() => pauseCount.value--);
  }

  void trackDevice();
  return {
    context,
    isRefinementPaused: computed(() => pauseCount.value > 0),
    withRefinementPaused,
  };
});
