// Draws a full-screen fragment shader.
import coverCode from '#shaders/fullscreen-triangle.wgsl?raw';
import { bindBuffers, createUniformBuffer } from './buffers';

/** Every canvas takes this format, on every system. */
export const VIEW_FORMAT = 'rgba8unorm';

const UNIFORM_BYTES = 256;

/** A fragment shader over a whole target, with one uniform struct and one buffer to read. */
export class ScreenPass {
  readonly #device: GPUDevice;
  readonly #pipeline: GPURenderPipeline;
  readonly #uniforms: GPUBuffer;

  constructor(device: GPUDevice, label: string, code: string) {
    const module = device.createShaderModule({ label, code: coverCode + code });
    this.#device = device;
    this.#pipeline = device.createRenderPipeline({
      label,
      layout: 'auto',
      vertex: { module },
      fragment: { module, targets: [{ format: VIEW_FORMAT }] },
    });
    this.#uniforms = createUniformBuffer(device, label, UNIFORM_BYTES);
  }

  draw(target: GPUTexture, uniforms: readonly number[], data: GPUBuffer): void {
    const device = this.#device;
    device.queue.writeBuffer(this.#uniforms, 0, Float32Array.from(uniforms));
    const encoder = device.createCommandEncoder({ label: this.#pipeline.label });
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: target.createView(), loadOp: 'clear', storeOp: 'store' }],
    });
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, bindBuffers(device, this.#pipeline, [this.#uniforms, data]));
    pass.draw(3);
    pass.end();
    device.queue.submit([encoder.finish()]);
  }

  dispose(): void {
    this.#uniforms.destroy();
  }
}
