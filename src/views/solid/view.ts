// Ray-traces a solid in a compute shader.
import type { CellGrid } from '#core/receiver/field';
import { SubmissionSizer } from '#core/util/submission-sizer';
import type { Box3 } from '#core/util/vec3';
import lightCode from '#shaders/solid-light.wgsl?raw';
import albedoCode from '#shaders/solid-albedo.wgsl?raw';
import sceneCode from '#shaders/solid-scene.wgsl?raw';
import presentCode from '#shaders/solid-present.wgsl?raw';
import surfacesCode from '#shaders/solid-surfaces.wgsl?raw';
import traversalCode from '#shaders/solid-traversal.wgsl?raw';
import xrayCode from '#shaders/solid-xray.wgsl?raw';
import { GrowableBuffer } from '#gpu/buffers';
import { ComputePass, timeSubmission } from '#gpu/compute-pass';
import { ScreenPass } from '#gpu/screen-pass';
import { BrickPacker } from './bricks';
import { getBackdropColours } from './colours';
import { type SampleBand, type PixelSize, type SolidScene, packSceneUniforms } from './scene';

/** The capacity of a storage buffer under WebGPU's default limits. */
export const MAX_SOLID_PIXELS = 2 ** 23;

const TRACERS = {
  lit: sceneCode + traversalCode + lightCode + albedoCode + surfacesCode,
  xray: sceneCode + xrayCode,
};
const WORKGROUP_SIDE = 8;
const TARGET_SUBMISSION_MS = 20;
const MIN_RAY_COUNT = 4096;
/** Per submission, however fast the previous one was: the next rows, or the next scene, may cost far more. */
const MAX_RAY_COUNT = 2 ** 19;

/** The number of rows that hold `rayCount` rays, rounded up to whole workgroups. */
function getRowCount(rayCount: number, { width }: PixelSize): number {
  return WORKGROUP_SIDE * Math.ceil(Math.min(rayCount, MAX_RAY_COUNT) / width / WORKGROUP_SIDE);
}

/**
 * Draws a `SolidScene`. A first-person camera may be above the world, in a cave, or in a liquid, which tints the view.
 * A frame's cost is proportional to the target's pixel count, so a slow adapter needs a small, upscaled canvas.
 */
export class SolidView {
  readonly #device: GPUDevice;
  readonly #tracers = new Map<string, ComputePass>();
  readonly #presentPass: ScreenPass;
  readonly #bricks: BrickPacker;
  readonly #radiance: GrowableBuffer;
  readonly #clamps: GrowableBuffer;
  /** Its unit is the smallest band of whole workgroups that has `MIN_RAY_COUNT` rays. */
  readonly #sizer = new SubmissionSizer(1);

  constructor(device: GPUDevice) {
    this.#device = device;
    this.#presentPass = new ScreenPass(device, 'solid present', presentCode);
    this.#bricks = new BrickPacker(device);
    this.#radiance = new GrowableBuffer(device, 'radiance');
    this.#clamps = new GrowableBuffer(device, 'clamps');
  }

  /** Draws the draft: one ray per pixel, with hard shadows. `target` has at most `MAX_SOLID_PIXELS` pixels. */
  draw(target: GPUTexture, scene: SolidScene): void {
    const rows = getRowCount(MAX_RAY_COUNT, target);
    for (let row = 0; row < target.height; row += rows)
      this.#traceBand(scene, {
        size: target,
        sampleIndex: 0,
        rows: [row, Math.min(target.height, row + rows)],
      });
    this.present(target, scene);
  }

  /**
   * Uploads and repacks `region` after `field.cells` was modified in place. It is clipped to the block, not wrapped.
   */
  updateRegion(field: CellGrid, region: Box3): void {
    this.#bricks.updateRegion(field, region);
  }

  /**
   * Averages `sampleCount` samples per pixel, for soft shadows, indirect light and antialiasing. It works in bands of
   * bounded duration, and after each yields the fractional number of completed samples. From 1 on, `present` can draw
   * the result. A call to `draw` in between overwrites it.
   */
  async *refine(scene: SolidScene, size: PixelSize, sampleCount: number): AsyncGenerator<number, undefined> {
    const minRowCount = getRowCount(MIN_RAY_COUNT, size);
    for (let sampleIndex = 1; sampleIndex <= sampleCount; sampleIndex++) {
      for (let row = 0; row < size.height;) {
        const end = Math.min(
          size.height,
          row + getRowCount(this.#sizer.size * minRowCount * size.width, size),
        );
        const elapsedMs = await timeSubmission(this.#device, () =>
          this.#traceBand(scene, { size, sampleIndex, rows: [row, end] }),
        );
        this.#sizer.record((end - row) / minRowCount, elapsedMs, TARGET_SUBMISSION_MS);
        row = end;
        yield sampleIndex - 1 + row / size.height;
      }
    }
  }

  /** Draws the last traced image on `target`, which must have the same size. */
  present(target: GPUTexture, scene: SolidScene): void {
    const backdrop = getBackdropColours(scene.xray ? 'xray' : scene.backdrop);
    this.#presentPass.draw(target, [...backdrop, target.width, target.height], this.#radiance.buffer);
  }

  dispose(): void {
    for (const resource of [
      ...this.#tracers.values(),
      this.#presentPass,
      this.#bricks,
      this.#radiance,
      this.#clamps,
    ])
      resource.dispose();
  }

  #traceBand(scene: SolidScene, band: SampleBand): void {
    const { size, sampleIndex, rows } = band;
    if (scene.marks) this.#clamps.uploadIfChanged(scene.marks.clamps);
    this.#getTracer(scene, sampleIndex).run(
      packSceneUniforms(scene, band),
      [
        this.#radiance.reserve(16 * size.width * size.height),
        this.#bricks.packIfChanged(scene.field),
        this.#clamps.buffer,
      ],
      [size.width, rows[1] - rows[0]].map((pixels) => Math.ceil(pixels / WORKGROUP_SIDE)),
    );
  }

  #getTracer({ xray, viewDistance, marks }: SolidScene, sampleIndex: number): ComputePass {
    const constants = {
      IS_REFINING: Number(sampleIndex > 0),
      IS_REPEATING: Number(!!viewDistance),
      HAS_HIGHLIGHTS: Number(!!marks),
    };
    const kind = xray ? 'xray' : 'lit';
    const label = `solid ${kind} ${JSON.stringify(constants)}`;
    return this.#tracers.getOrInsertComputed(
      label,
      () => new ComputePass(this.#device, label, TRACERS[kind], { constants }),
    );
  }
}
