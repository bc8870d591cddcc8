// The WebGPU engine. A field stays on the device from seeding to the last sweep: it uploads only rules and the words
// that marks change, and reads back only the surface, if a mark follows it, and the cells that a caller asks for.
import { type Engine, type EngineField, HostField } from '#core/receiver/engine';
import type { Field } from '#core/receiver/field';
import { countLayerCells, type Grid } from '#core/receiver/grid';
import type { SweepStep } from '#core/receiver/plan';
import { getSweepStream } from '#core/receiver/random';
import { getInverseTemperature, type UpdateRule } from '#core/receiver/rule';
import type { NumberedMark } from '#core/receiver/stamp';
import { SubmissionSizer } from '#core/util/submission-sizer';
import { reportProgress, type TaskOptions } from '#core/util/task';
import {
  bindBuffers,
  createStorageBuffer,
  createUniformBuffer,
  GrowableBuffer,
  readBuffer,
} from '#gpu/buffers';
import { submitComputePass, submitDispatch, timeSubmission } from '#gpu/compute-pass';
import { checkGpuErrors, type GpuContext } from '#gpu/context';
import { countPlaneWords, countWordsPerRow, listClampPatches, packPlane, packRule } from './packing';
import { createPipelines, type FieldPassName, type Pipelines, WORKGROUP_SIZE } from './pipelines';

const TARGET_SUBMISSION_MS = 40;
const MIN_WORDS_PER_SUBMISSION = 4096;
const MAX_DISPATCHES_PER_SUBMISSION = 1024;
/** The default alignment of a uniform's dynamic offset. */
const RANGE_BYTES = 256;

/** Some words of one half-sweep, in the order of the struct in shaders/sweep.wgsl. */
type DispatchRange = readonly [
  firstWord: number,
  endWord: number,
  stream: number,
  inverseTemperature: number,
  seed: number,
];

interface EngineResources {
  readonly device: GPUDevice;
  readonly pipelines: Pipelines;
  /** In words. A fast card gets a thousand half-sweeps at once, and a software adapter a fraction of one. */
  readonly sizer: SubmissionSizer;
}

export async function createGpuEngine({ device, adapterName, software }: GpuContext): Promise<Engine> {
  const sizer = new SubmissionSizer(MIN_WORDS_PER_SUBMISSION, 4 * MIN_WORDS_PER_SUBMISSION);
  const resources = { device, pipelines: await createPipelines(device), sizer };
  return {
    name: 'gpu',
    label: `GPU, ${adapterName}${software ? ' (software)' : ''}`,
    createField: (grid): EngineField => new GpuField(grid, resources),
  };
}

/** Checks every submission, because WebGPU errors do not throw and would leave the field silently unswept. */
class GpuField extends HostField {
  readonly #resources: EngineResources;
  readonly #planeWordCount: number;
  readonly #grid: GPUBuffer;
  readonly #ranges: GPUBuffer;
  readonly #planes: GPUBuffer[];
  readonly #rule: GrowableBuffer;
  #uploadedRule: UpdateRule | null = null;
  #uploadedClamps: Int32Array | null = null;
  #isHostStale = false;

  constructor(grid: Grid, resources: EngineResources) {
    super(grid);
    const { device } = resources;
    this.#resources = resources;
    this.#planeWordCount = countPlaneWords(grid);
    this.#grid = createUniformBuffer(device, 'grid', 16);
    this.#ranges = createUniformBuffer(device, 'ranges', RANGE_BYTES * MAX_DISPATCHES_PER_SUBMISSION);
    this.#planes = ['evens', 'odds'].map((label) =>
      createStorageBuffer(device, label, 4 * this.#planeWordCount),
    );
    this.#rule = new GrowableBuffer(device, 'rule');
    device.queue.writeBuffer(
      this.#grid,
      0,
      Uint32Array.of(grid.width, grid.depth, grid.height, countWordsPerRow(grid)),
    );
  }

  override async readCells(): Promise<Field> {
    if (this.#isHostStale) await this.#runReadPass('unpack', this.host.cells);
    this.#isHostStale = false;
    return this.host;
  }

  override async writeCells(field: Field): Promise<void> {
    const { device } = this.#resources;
    await super.writeCells(field);
    this.#uploadedClamps = null;
    this.#isHostStale = false;
    await checkGpuErrors(device, () =>
      this.#planes.forEach((plane, parity) =>
        device.queue.writeBuffer(plane, 0, packPlane(this.host, parity)),
      ),
    );
  }

  override [Symbol.dispose](): void {
    for (const buffer of [this.#grid, this.#ranges, ...this.#planes]) buffer.destroy();
    this.#rule.dispose();
  }

  protected override seed(seed: number): Promise<void> {
    this.#isHostStale = true;
    return this.#runWritePass('seed', Uint32Array.of(seed), this.#planeWordCount);
  }

  protected override async readSurface(): Promise<Uint16Array> {
    const surface = new Uint16Array(countLayerCells(this.host));
    await this.#runReadPass('surface', surface);
    return surface;
  }

  protected override async stamp(marks: readonly NumberedMark[], surface?: Uint16Array): Promise<void> {
    if (marks.length === 0) return;
    await super.stamp(marks, surface);
    this.#uploadedClamps ??= new Int32Array(2 * this.#planeWordCount);
    const patches = listClampPatches(this.host, this.#uploadedClamps);
    if (patches.length > 0) await this.#runWritePass('stamp', patches, patches.length / 2);
  }

  protected async sweep(step: SweepStep, options: TaskOptions): Promise<void> {
    const { device, sizer } = this.#resources;
    const planeWordCount = this.#planeWordCount;
    const totalWords = 2 * step.levels.length * planeWordCount;
    this.#isHostStale = true;
    for (let submittedWords = 0; submittedWords < totalWords;) {
      const start = submittedWords;
      const end = Math.min(totalWords, start + sizer.size);
      const ranges: DispatchRange[] = [];
      while (submittedWords < end && ranges.length < MAX_DISPATCHES_PER_SUBMISSION) {
        const halfSweep = Math.floor(submittedWords / planeWordCount);
        const sweep = halfSweep >> 1;
        const firstWord = submittedWords % planeWordCount;
        const endWord = Math.min(planeWordCount, firstWord + end - submittedWords);
        const stream = getSweepStream(step.epoch + sweep, halfSweep & 1);
        ranges.push([firstWord, endWord, stream, getInverseTemperature(step.levels[sweep]), step.seed]);
        submittedWords += endWord - firstWord;
      }
      const elapsedMs = await checkGpuErrors(device, () =>
        timeSubmission(device, () => this.#submitRanges(step.rule, ranges)),
      );
      sizer.record(submittedWords - start, elapsedMs, TARGET_SUBMISSION_MS);
      await reportProgress(options, submittedWords / totalWords);
    }
  }

  #submitRanges(rule: UpdateRule, ranges: readonly DispatchRange[]): void {
    const { device, pipelines } = this.#resources;
    if (this.#uploadedRule !== rule) this.#rule.upload(packRule(rule));
    this.#uploadedRule = rule;
    const uniforms = new Uint32Array((ranges.length * RANGE_BYTES) / 4);
    ranges.forEach((range, index) => uniforms.set(range, (index * RANGE_BYTES) / 4));
    device.queue.writeBuffer(this.#ranges, 0, uniforms);

    const pipeline = pipelines.sweep[this.host.shape];
    const commonBuffers = [this.#grid, { buffer: this.#ranges, size: RANGE_BYTES }, this.#rule.buffer];
    const bindGroups = [0, 1].map((parity) =>
      bindBuffers(device, pipeline, [...commonBuffers, this.#planes[1 - parity], this.#planes[parity]]),
    );
    submitComputePass(device, pipeline, (pass) => {
      for (const [index, [firstWord, endWord, stream]] of ranges.entries()) {
        pass.setBindGroup(0, bindGroups[stream & 1], [index * RANGE_BYTES]);
        pass.dispatchWorkgroups(Math.ceil((endWord - firstWord) / WORKGROUP_SIZE));
      }
    });
  }

  #runWritePass(
    name: FieldPassName,
    input: ArrayBufferView<ArrayBuffer>,
    invocationCount: number,
  ): Promise<void> {
    return this.#withBuffer(`${name} input`, input.byteLength, (buffer) => {
      this.#resources.device.queue.writeBuffer(buffer, 0, input);
      this.#dispatch(name, buffer, invocationCount);
    });
  }

  /** An invocation writes four bytes of `output`. */
  #runReadPass(name: FieldPassName, output: ArrayBufferView): Promise<void> {
    return this.#withBuffer(`${name} output`, output.byteLength, (buffer) => {
      this.#dispatch(name, buffer, output.byteLength / 4);
      return readBuffer(this.#resources.device, buffer, output);
    });
  }

  #withBuffer(
    label: string,
    byteCount: number,
    submit: (buffer: GPUBuffer) => Promise<void> | void,
  ): Promise<void> {
    const { device } = this.#resources;
    return checkGpuErrors(device, () => {
      const buffer = createStorageBuffer(device, label, byteCount);
      return Promise.try(submit, buffer).finally(() => buffer.destroy());
    });
  }

  #dispatch(name: FieldPassName, buffer: GPUBuffer, invocationCount: number): void {
    const { device, pipelines } = this.#resources;
    const workgroupCount = Math.ceil(invocationCount / WORKGROUP_SIZE);
    submitDispatch(device, pipelines[name], [this.#grid, buffer, ...this.#planes], [workgroupCount]);
  }
}
