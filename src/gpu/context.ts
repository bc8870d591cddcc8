// Device acquisition and recovery from device loss, for the engine and the views.
export interface GpuContext {
  readonly device: GPUDevice;
  readonly adapterName: string;
  /** The adapter runs on the CPU, where it is slower than the CPU engine. */
  readonly software: boolean;
}

export type RequestGpuContext = () => Promise<GpuContext | null>;

/** A workload that keeps losing the device is probably the cause. */
export const MAX_RECOVERY_COUNT = 2;
/** `device.lost` can resolve after the operation that it failed has rejected. */
const DEVICE_LOST_TIMEOUT_MS = 200;

/** A device with WebGPU's default limits, or null if there is no adapter. */
export async function requestGpuContext(gpu: GPU | undefined): Promise<GpuContext | null> {
  const adapter = await gpu?.requestAdapter({ powerPreference: 'high-performance' });
  const device = await adapter?.requestDevice().catch(() => null);
  if (!adapter || !device) return null;
  const { vendor, architecture, description, isFallbackAdapter } = adapter.info;
  const model = adapter.info.device;
  const software =
    isFallbackAdapter ||
    /swiftshader|llvmpipe|software|warp|basic.render/i.test(`${architecture} ${model} ${description}`);
  return { device, adapterName: `${vendor} ${architecture || model}`.trim() || 'unnamed adapter', software };
}

/** Holds a thread's device. System sleep or a driver reset loses a device, and the adapter then provides another. */
export class GpuProvider {
  readonly #request: RequestGpuContext;
  #context?: Promise<GpuContext | null>;

  constructor(request: RequestGpuContext) {
    this.#request = request;
  }

  /** The same context until its device is lost. */
  acquire(): Promise<GpuContext | null> {
    return (this.#context ??= this.#request().then((context) => {
      void context?.device.lost.then(() => (this.#context = undefined));
      return context;
    }));
  }

  /**
   * Returns the error handler of one job that starts on `initial`. The handler resolves to a new context if the
   * device was lost, `MAX_RECOVERY_COUNT` times at most, and otherwise rethrows the error.
   */
  createRecovery(initial: GpuContext): (error: unknown) => Promise<GpuContext> {
    let current = initial;
    let recoveryCount = 0;
    return async (error) => {
      const isRecoverable = ++recoveryCount <= MAX_RECOVERY_COUNT && (await isLost(current.device));
      const next = isRecoverable ? await this.acquire() : null;
      if (!next) throw error;
      return (current = next);
    };
  }

  async dispose(): Promise<void> {
    (await this.#context)?.device.destroy();
  }
}

function isLost(device: GPUDevice): Promise<boolean> {
  return new Promise((resolve) => {
    void device.lost.then(() => resolve(true));
    setTimeout(resolve, DEVICE_LOST_TIMEOUT_MS, false);
  });
}

const ERROR_FILTERS: readonly GPUErrorFilter[] = ['validation', 'out-of-memory', 'internal'];

/**
 * Runs `submit` and rejects if its synchronous part raised a WebGPU error, which is otherwise silent. Error scopes
 * belong to the device, so they do not span an `await`, where they would catch another job's errors.
 */
export async function checkGpuErrors<T>(device: GPUDevice, submit: () => T | Promise<T>): Promise<T> {
  for (const filter of ERROR_FILTERS) device.pushErrorScope(filter);
  const result = Promise.try(submit);
  const [errors] = await Promise.all([
    Promise.all(ERROR_FILTERS.map(() => device.popErrorScope())),
    Promise.allSettled([result]),
  ]);
  const error = errors.find((candidate) => candidate !== null);
  if (error) throw new Error(`WebGPU error: ${error.message}`);
  return result;
}
