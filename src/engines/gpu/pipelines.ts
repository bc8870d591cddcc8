// Compiles the engine's shaders.
import type { Shape } from '#core/receiver/grid';
import { compilePipeline, type PipelineOptions } from '#gpu/compute-pass';
import fieldCode from '#shaders/field.wgsl?raw';
import seedCode from '#shaders/seed.wgsl?raw';
import stampCode from '#shaders/stamp.wgsl?raw';
import surfaceCode from '#shaders/surface.wgsl?raw';
import sweepCode from '#shaders/sweep.wgsl?raw';
import unpackCode from '#shaders/unpack.wgsl?raw';

/** Each of these binds the grid, one buffer of its own and the two planes. */
export type FieldPassName = 'seed' | 'stamp' | 'surface' | 'unpack';

export interface Pipelines extends Record<FieldPassName, GPUComputePipeline> {
  readonly sweep: Record<Shape, GPUComputePipeline>;
}

export const WORKGROUP_SIZE = 128;

export async function createPipelines(device: GPUDevice): Promise<Pipelines> {
  const compile = (label: string, code: string, options?: PipelineOptions): Promise<GPUComputePipeline> =>
    compilePipeline(device, label, fieldCode + code, options);

  // An automatic layout cannot have a dynamic offset, which is how one pass runs many half-sweeps.
  const buffers: GPUBufferBindingLayout[] = [
    { type: 'uniform' },
    { type: 'uniform', hasDynamicOffset: true },
    { type: 'read-only-storage' },
    { type: 'read-only-storage' },
    { type: 'storage' },
  ];
  const entries = buffers.map((buffer, binding) => ({ binding, visibility: GPUShaderStage.COMPUTE, buffer }));
  const layout = device.createPipelineLayout({
    bindGroupLayouts: [device.createBindGroupLayout({ entries })],
  });

  const [seed, stamp, surface, unpack, flat, solid] = await Promise.all([
    compile('seed', seedCode),
    compile('stamp', stampCode),
    compile('surface', surfaceCode),
    compile('unpack', unpackCode),
    compile('sweep flat', sweepCode, { layout, constants: { solid: 0 } }),
    compile('sweep solid', sweepCode, { layout, constants: { solid: 1 } }),
  ]);
  return { seed, stamp, surface, unpack, sweep: { flat, solid } };
}
