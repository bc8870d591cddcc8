/** A first timing can be far too low, so a submission grows by at most this factor. */
const MAX_GROWTH = 3;

/**
 * Sizes each GPU submission from the duration of the previous one, so that it stays well under the time at which a
 * display stutters or a driver resets.
 *
 * Part of a duration is notification latency, which no smaller submission shortens: Firefox resolves
 * `onSubmittedWorkDone` on a 100 ms poll. The duration of a minimal submission estimates that latency, and the
 * target is raised to twice it, so that the device is busy at least half of the time.
 */
export class SubmissionSizer {
  readonly #minSize: number;
  #size: number;
  #latencyMs = 0;

  constructor(minSize: number, initialSize = minSize) {
    this.#minSize = minSize;
    this.#size = initialSize;
  }

  get size(): number {
    return this.#size;
  }

  /** `submittedSize` is less than `size` for the remainder of a job. */
  record(submittedSize: number, elapsedMs: number, targetMs: number): void {
    this.#latencyMs = this.#size === this.#minSize ? elapsedMs : Math.min(this.#latencyMs, elapsedMs);
    const effectiveTargetMs = Math.max(targetMs, 2 * this.#latencyMs);
    // A fast remainder does not show how large a submission can be.
    if (submittedSize >= this.#size || elapsedMs > effectiveTargetMs)
      this.#size = scaleToTarget(submittedSize, elapsedMs, effectiveTargetMs, this.#minSize);
  }
}

/** The amount of work that takes `targetMs`, given that `size` took `elapsedMs`. */
export function scaleToTarget(size: number, elapsedMs: number, targetMs: number, minSize: number): number {
  return Math.max(minSize, Math.floor(size * Math.min(MAX_GROWTH, targetMs / Math.max(elapsedMs, 0.1))));
}

export interface FrameBudget {
  readonly targetMs: number;
  readonly minPixelCount: number;
}

/** A frame time within this factor of the target changes nothing, since every change of resolution is visible. */
const FRAME_TIME_TOLERANCE = 1.3;

/** The pixel count for the next frame of an animation, given that `pixelCount` took `elapsedMs`. */
export function adaptPixelCount(
  pixelCount: number,
  elapsedMs: number,
  { targetMs, minPixelCount }: FrameBudget,
): number {
  if (elapsedMs < targetMs * FRAME_TIME_TOLERANCE && elapsedMs > targetMs / FRAME_TIME_TOLERANCE)
    return pixelCount;
  // Another process may have caused one slow frame, so the count is at most halved.
  return scaleToTarget(pixelCount, Math.min(elapsedMs, 2 * targetMs), targetMs, minPixelCount);
}
