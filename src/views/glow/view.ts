// Draws a glow interactively: first a draft sized to fit one frame's time, and then the full-size image over it.
import type { Exposure } from '#core/glow/radiance';
import { type GlowImage, type GlowImageSize, getWorkPerRay } from '#core/glow/renderer';
import { SubmissionSizer } from '#core/util/submission-sizer';
import { GrowableBuffer } from '#gpu/buffers';
import exposeCode from '#shaders/glow-expose.wgsl?raw';
import { ScreenPass } from '#gpu/screen-pass';
import { GlowMarcher, RADIANCE_BYTES, MAX_RAYS_PER_DISPATCH } from './marcher';

/** A draft and a full-size image of this many pixels fit in a storage buffer under WebGPU's default limits. */
export const MAX_GLOW_PIXELS = MAX_RAYS_PER_DISPATCH - 2 ** 14;

/** About 32 × 32 pixels. */
const MIN_DRAFT_COST = 20_000;

export class GlowView {
  readonly #marcher: GlowMarcher;
  readonly #exposePass: ScreenPass;
  readonly #sizer = new SubmissionSizer(MIN_DRAFT_COST, 4 * MIN_DRAFT_COST);
  readonly #radiance: GrowableBuffer;
  #draftSize: GlowImageSize = { width: 0, height: 0 };
  #refined = { width: 0, height: 0, pixelCount: 0 };

  constructor(device: GPUDevice) {
    this.#radiance = new GrowableBuffer(device, 'glow radiance');
    this.#marcher = new GlowMarcher(device);
    this.#exposePass = new ScreenPass(device, 'glow expose', exposeCode);
  }

  /** Replaces the current image. The next draft is sized to take `targetMs`. */
  async renderDraft(image: GlowImage, targetMs: number): Promise<void> {
    const pipeline = await this.#marcher.getPipeline(image);
    const { width, height } = image;
    const scale = Math.min(1, Math.sqrt(this.#sizer.size / getWorkPerRay(image) / (width * height)));
    const draftSize = { width: Math.ceil(scale * width), height: Math.ceil(scale * height) };
    const count = draftSize.width * draftSize.height;
    const radiance = this.#radiance.reserve(2 * RADIANCE_BYTES * width * height);
    this.#draftSize = draftSize;
    this.#refined = { width, height, pixelCount: 0 };
    const elapsedMs = await this.#marcher.submitTile(
      pipeline,
      { ...image, ...draftSize },
      { first: 0, count, radiance, bufferOffset: 0 },
      0,
    );
    this.#sizer.record(count * getWorkPerRay(image), elapsedMs, targetMs);
  }

  /** `image` must be that of the last draft. Yields the mean number of rays per pixel after each tile. */
  async *refine(image: GlowImage): AsyncGenerator<number, void> {
    const count = image.width * image.height;
    const bufferOffset = this.#draftSize.width * this.#draftSize.height;
    const range = {
      first: 0,
      count,
      radiance: this.#radiance.reserve(2 * RADIANCE_BYTES * count),
      bufferOffset,
    };
    for await (const rays of this.#marcher.marchTiles(image, range)) {
      this.#refined.pixelCount = Math.min(rays, count);
      yield rays / count;
    }
  }

  /** Draws only the draft if the size of `target` differs from the image's. */
  draw(target: GPUTexture, { exposure, inverted }: Exposure): void {
    if (this.#draftSize.width === 0) return;
    const { width, height } = target;
    const draft = this.#draftSize;
    const refined = this.#refined;
    const refinedPixelCount = width === refined.width && height === refined.height ? refined.pixelCount : 0;
    const uniforms = [
      exposure,
      Number(inverted),
      width,
      height,
      draft.width,
      draft.height,
      refinedPixelCount,
    ];
    this.#exposePass.draw(target, uniforms, this.#radiance.buffer);
  }

  dispose(): void {
    this.#marcher.dispose();
    this.#exposePass.dispose();
    this.#radiance.dispose();
  }
}
