// One period of a glow's swing as video frames that loop seamlessly.
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { getSwingPeriod } from './camera';
import type { GlowImage } from './renderer';

export interface GlowLoop extends GlowImage {
  /** The video's duration, independent of the swing's period. */
  readonly seconds: number;
}

export const FRAMES_PER_SECOND = 30;
const MIN_EXTENT = 16;
const MAX_WIDTH = 3840;
const MAX_HEIGHT = 2160;
const MIN_SECONDS = 0.1;
const MAX_SECONDS = 60;

export function validateGlowLoop(loop: GlowLoop): Result<GlowLoop> {
  const { width, height, seconds, knobs } = loop;
  if (getSwingPeriod(knobs) === null)
    return createFailure(
      'no-motion',
      `A loop needs a non-zero swing and drift; got swing ${knobs.swing} and drift ${knobs.drift}.`,
    );
  // A portrait video may be as tall as a landscape one is wide.
  if ([width, height].some((extent) => extent % 2 !== 0 || extent < MIN_EXTENT || extent > MAX_WIDTH))
    return createFailure(
      'bad-size',
      `Video width and height must be even, from ${MIN_EXTENT} to ${MAX_WIDTH}; got ${width} × ${height}.`,
    );
  if (width * height > MAX_WIDTH * MAX_HEIGHT)
    return createFailure(
      'bad-size',
      `Video size ${width} × ${height} exceeds the maximum area of ${MAX_WIDTH} × ${MAX_HEIGHT}.`,
    );
  return seconds >= MIN_SECONDS && seconds <= MAX_SECONDS
    ? createSuccess(loop)
    : createFailure(
        'bad-length',
        `Loop duration must be from ${MIN_SECONDS} to ${MAX_SECONDS} seconds; got ${seconds}.`,
      );
}

export function listLoopFrames({ seconds, ...firstFrame }: GlowLoop): GlowImage[] {
  const frameCount = Math.round(seconds * FRAMES_PER_SECOND);
  const period = getSwingPeriod(firstFrame.knobs) ?? 0;
  return Array.from({ length: frameCount }, (_, frame) => ({
    ...firstFrame,
    time: firstFrame.time + (period * frame) / frameCount,
  }));
}

/** The rate is high because a glow's fine noise compresses poorly. */
export function getLoopBitrate({ width, height }: GlowLoop): number {
  return Math.round(Math.max(5e5, 0.3 * width * height * FRAMES_PER_SECOND));
}
