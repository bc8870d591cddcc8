// The engine host in Node: worker threads, and WebGPU through Dawn.
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type GpuContext, requestGpuContext } from '#gpu/context';
import type { EngineHost } from '../pool';
import { CORE_COUNT, spawnWorker } from './node-worker';

/** The software Vulkan driver in the Linux packages of Chromium and Chrome. */
const SOFTWARE_DRIVER_PATHS = ['/usr/lib/chromium', '/usr/lib64/chromium-browser', '/opt/google/chrome'].map(
  (directory) => `${directory}/vk_swiftshader_icd.json`,
);

/** Dawn shuts down when its entry object is collected, even while a device is in use. */
const dawnInstances: GPU[] = [];

/** A Linux machine with a GPU has one of these. Without one, Dawn only prints Vulkan warnings. */
const GPU_DEVICE_PATHS = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'];

/**
 * Dawn's binding busy-waits on a core that a software adapter needs. Submissions are sized to take equal times, so this
 * sleeps for 90% of the previous duration. On two cores a poster then takes 0.7 of the time.
 */
function sleepWhileBusy(queue: GPUQueue): void {
  const waitForQueue = queue.onSubmittedWorkDone.bind(queue);
  let lastElapsedMs = 0;
  queue.onSubmittedWorkDone = async () => {
    const startTime = performance.now();
    if (lastElapsedMs > 5) await sleep(0.9 * lastElapsedMs);
    await waitForQueue();
    lastElapsedMs = performance.now() - startTime;
  };
}

async function openDawn(): Promise<GpuContext | null> {
  const hasDriverOverride = (process.env.VK_ICD_FILENAMES ?? process.env.VK_DRIVER_FILES) !== undefined;
  if (
    process.platform === 'linux' &&
    !hasDriverOverride &&
    !GPU_DEVICE_PATHS.some((path) => existsSync(path))
  )
    return null;
  // The package is optional, and has no binary for some systems.
  const dawn = await import('webgpu').catch(() => null);
  if (!dawn) return null;
  Object.assign(globalThis, dawn.globals);
  const gpu = dawn.create([]);
  dawnInstances.push(gpu);
  const context = await requestGpuContext(gpu);
  if (context?.software) sleepWhileBusy(context.device.queue);
  return context;
}

async function openSoftwareDawn(): Promise<GpuContext | null> {
  const driver = SOFTWARE_DRIVER_PATHS.find((path) => existsSync(path));
  if (!driver || process.env.VK_ICD_FILENAMES !== undefined) return null;
  process.env.VK_ICD_FILENAMES = driver;
  return openDawn();
}

/** For the glow, which has no CPU renderer to fall back on. */
export async function requestGpuOrSoftware(): Promise<GpuContext | null> {
  return (await openDawn()) ?? openSoftwareDawn();
}

export function createNodeHost(threadCount = CORE_COUNT): EngineHost {
  return { threadCount, spawnWorker, requestGpu: openDawn, requestSoftwareGpu: openSoftwareDawn };
}
