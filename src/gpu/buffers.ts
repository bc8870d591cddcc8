// Buffer creation, binding and readback.
export type BufferResource = GPUBuffer | GPUBufferBinding;

export function createUniformBuffer(device: GPUDevice, label: string, size: number): GPUBuffer {
  return device.createBuffer({ label, size, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
}

export function createStorageBuffer(device: GPUDevice, label: string, size: number): GPUBuffer {
  const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
  return device.createBuffer({ label, size, usage: STORAGE | COPY_SRC | COPY_DST });
}

/** Group 0, with the buffers at bindings 0, 1, 2 and so on. */
export function bindBuffers(
  device: GPUDevice,
  pipeline: GPUPipelineBase,
  buffers: readonly BufferResource[],
): GPUBindGroup {
  const entries = buffers.map((buffer, binding) => ({
    binding,
    resource: 'buffer' in buffer ? buffer : { buffer },
  }));
  return device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
}

/** Fills `target` from the start of `source`, after all submitted work. Rejects if the device is lost. */
export async function readBuffer(
  device: GPUDevice,
  source: GPUBuffer,
  target: ArrayBufferView,
): Promise<void> {
  const size = target.byteLength;
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
  const staging = device.createBuffer({ label: `${source.label} readback`, size, usage });
  try {
    const encoder = device.createCommandEncoder({ label: staging.label });
    encoder.copyBufferToBuffer(source, 0, staging, 0, size);
    device.queue.submit([encoder.finish()]);
    await staging.mapAsync(GPUMapMode.READ).catch((cause: unknown) => {
      throw new Error(`The GPU was lost, or ran out of memory, before the ${source.label} could be read.`, {
        cause,
      });
    });
    new Uint8Array(target.buffer, target.byteOffset, size).set(new Uint8Array(staging.getMappedRange()));
  } finally {
    staging.destroy();
  }
}

/** A storage buffer that is reallocated only when it is too small. */
export class GrowableBuffer {
  readonly #device: GPUDevice;
  #buffer: GPUBuffer;
  #lastUpload?: WeakRef<ArrayBufferView>;

  constructor(device: GPUDevice, label: string) {
    this.#device = device;
    this.#buffer = createStorageBuffer(device, label, 16);
  }

  get buffer(): GPUBuffer {
    return this.#buffer;
  }

  /** Growing discards the contents. */
  reserve(byteCount: number): GPUBuffer {
    if (this.#buffer.size < byteCount) {
      this.#buffer.destroy();
      this.#buffer = createStorageBuffer(this.#device, this.#buffer.label, byteCount);
    }
    return this.#buffer;
  }

  upload(data: ArrayBufferView<ArrayBuffer>): GPUBuffer {
    this.#lastUpload = new WeakRef(data);
    this.#device.queue.writeBuffer(this.reserve(data.byteLength), 0, data);
    return this.#buffer;
  }

  /** Skips the array that was uploaded last, by identity. Returns whether it uploaded. */
  uploadIfChanged(data: ArrayBufferView<ArrayBuffer>): boolean {
    const isChanged = this.#lastUpload?.deref() !== data;
    if (isChanged) this.upload(data);
    return isChanged;
  }

  dispose(): void {
    this.#buffer.destroy();
  }
}
