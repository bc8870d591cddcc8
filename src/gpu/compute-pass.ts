// Compiles and dispatches compute shaders.
import { bindBuffers, type BufferResource, createUniformBuffer } from './buffers';

export interface PipelineOptions extends Omit<GPUProgrammableStage, 'module'> {
  readonly layout?: GPUPipelineLayout;
}

function describePipeline(
  device: GPUDevice,
  label: string,
  code: string,
  { layout, ...stage }: PipelineOptions,
): GPUComputePipelineDescriptor {
  const module = device.createShaderModule({ label, code });
  return { label, layout: layout ?? 'auto', compute: { ...stage, module } };
}

export function compilePipeline(
  device: GPUDevice,
  label: string,
  code: string,
  options: PipelineOptions = {},
): Promise<GPUComputePipeline> {
  return device.createComputePipelineAsync(describePipeline(device, label, code, options));
}

/** Submits one pass, whose dispatches `encode` records. */
export function submitComputePass(
  device: GPUDevice,
  pipeline: GPUComputePipeline,
  encode: (pass: GPUComputePassEncoder) => void,
): void {
  const encoder = device.createCommandEncoder({ label: pipeline.label });
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  encode(pass);
  pass.end();
  device.queue.submit([encoder.finish()]);
}

export function submitDispatch(
  device: GPUDevice,
  pipeline: GPUComputePipeline,
  buffers: readonly BufferResource[],
  [x, y, z]: readonly number[],
): void {
  submitComputePass(device, pipeline, (pass) => {
    pass.setBindGroup(0, bindBuffers(device, pipeline, buffers));
    pass.dispatchWorkgroups(x, y, z);
  });
}

/** Resolves to the milliseconds from the call until the device has finished what `submit` queued. */
export async function timeSubmission(device: GPUDevice, submit: () => void): Promise<number> {
  const startTime = performance.now();
  submit();
  await device.queue.onSubmittedWorkDone();
  return performance.now() - startTime;
}

const UNIFORM_BYTES = 1024;

/** A compute shader with one uniform struct of floats, and buffers at the bindings after it. Compiled at first use. */
export class ComputePass {
  readonly #device: GPUDevice;
  readonly #uniforms: GPUBuffer;
  readonly #compile: () => GPUComputePipeline;
  #pipeline?: GPUComputePipeline;

  constructor(device: GPUDevice, label: string, code: string, options: PipelineOptions = {}) {
    this.#device = device;
    this.#compile = () => device.createComputePipeline(describePipeline(device, label, code, options));
    this.#uniforms = createUniformBuffer(device, label, UNIFORM_BYTES);
  }

  run(uniforms: readonly number[], buffers: readonly GPUBuffer[], workgroupCounts: readonly number[]): void {
    this.#pipeline ??= this.#compile();
    this.#device.queue.writeBuffer(this.#uniforms, 0, Float32Array.from(uniforms));
    submitDispatch(this.#device, this.#pipeline, [this.#uniforms, ...buffers], workgroupCounts);
  }

  dispose(): void {
    this.#uniforms.destroy();
  }
}
