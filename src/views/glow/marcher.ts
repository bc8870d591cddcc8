// Marches a glow's rays into a buffer, in tiles of bounded duration.
import { computeGlowCameraAxes } from '#core/glow/camera';
import { type GlowImage, getWorkPerRay } from '#core/glow/renderer';
import { SubmissionSizer } from '#core/util/submission-sizer';
import { createUniformBuffer } from '#gpu/buffers';
import { compilePipeline, submitDispatch, timeSubmission } from '#gpu/compute-pass';
import { createMarchShader } from './shader-source';

/** A range of an image's pixels in row-major order. `bufferOffset` is the first one's index in `radiance`. */
export interface PixelRange {
  readonly first: number;
  readonly count: number;
  readonly radiance: GPUBuffer;
  readonly bufferOffset: number;
}

export const RADIANCE_BYTES = 16;

const TARGET_SUBMISSION_MS = 30;
const WORKGROUP_SIZE = 64;
const MIN_SUBMISSION_COST = 10_000;
export const MAX_RAYS_PER_DISPATCH = WORKGROUP_SIZE * 65535;
const LABEL = 'glow march';

export class GlowMarcher {
  readonly #device: GPUDevice;
  readonly #pipelines = new Map<number, Promise<GPUComputePipeline>>();
  readonly #parameters: GPUBuffer;
  readonly #tile: GPUBuffer;
  readonly #sizer = new SubmissionSizer(MIN_SUBMISSION_COST);

  constructor(device: GPUDevice) {
    this.#device = device;
    this.#parameters = createUniformBuffer(device, LABEL, 96);
    this.#tile = createUniformBuffer(device, LABEL, 32);
  }

  /** Yields the number of completed rays after each tile, so that the caller can draw, wait or stop. */
  async *marchTiles(image: GlowImage, range: PixelRange): AsyncGenerator<number> {
    const pipeline = await this.getPipeline(image);
    for (let sampleIndex = 0; sampleIndex < image.rays; sampleIndex++) {
      for (let doneCount = 0; doneCount < range.count;) {
        const maxCount = Math.min(Math.ceil(this.#sizer.size / getWorkPerRay(image)), MAX_RAYS_PER_DISPATCH);
        const count = Math.min(maxCount, range.count - doneCount);
        const tile = {
          ...range,
          first: range.first + doneCount,
          bufferOffset: range.bufferOffset + doneCount,
          count,
        };
        const elapsedMs = await this.submitTile(pipeline, image, tile, sampleIndex);
        this.#sizer.record(count * getWorkPerRay(image), elapsedMs, TARGET_SUBMISSION_MS);
        doneCount += count;
        yield sampleIndex * range.count + doneCount;
      }
    }
  }

  getPipeline({ knobs: { folds } }: GlowImage): Promise<GPUComputePipeline> {
    return this.#pipelines.getOrInsertComputed(folds, () =>
      compilePipeline(this.#device, LABEL, createMarchShader(folds)),
    );
  }

  /** Queues one ray per pixel of `tile` before it returns. Resolves to the elapsed milliseconds. */
  submitTile(
    pipeline: GPUComputePipeline,
    image: GlowImage,
    tile: PixelRange,
    sampleIndex: number,
  ): Promise<number> {
    const device = this.#device;
    const { knobs, width, height } = image;
    const [right, up, ahead] = computeGlowCameraAxes(image);
    const uniforms = [
      [...right, knobs.k],
      [...up, knobs.zoom],
      [...ahead, knobs.hue],
      [...knobs.fold, knobs.hueDrift],
      [...knobs.offset, knobs.depthSaturation],
      [...knobs.pan, knobs.inversionSaturation],
    ].flat();
    device.queue.writeBuffer(this.#parameters, 0, Float32Array.from(uniforms));
    device.queue.writeBuffer(
      this.#tile,
      0,
      Uint32Array.of(width, height, tile.first, tile.count, tile.bufferOffset, sampleIndex),
    );

    const buffers = [this.#parameters, this.#tile, tile.radiance];
    return timeSubmission(device, () =>
      submitDispatch(device, pipeline, buffers, [Math.ceil(tile.count / WORKGROUP_SIZE)]),
    );
  }

  dispose(): void {
    this.#parameters.destroy();
    this.#tile.destroy();
  }
}
