// The interface through which the core renders a glow on a GPU, and its cost model.
import type { TaskOptions } from '#core/util/task';
import type { GlowScene } from './glow-parameters';
import type { RadianceBuffer } from './radiance';

export interface GlowImageSize {
  readonly width: number;
  readonly height: number;
}

export interface GlowImage extends GlowScene, GlowImageSize {
  /** Rays per pixel. */
  readonly rays: number;
}

/** A range of whole rows of an image. */
export interface GlowRowRange {
  readonly top: number;
  readonly height: number;
}

export interface GlowRenderer {
  readonly adapterName: string;
  /** Renders `band`, or the whole image by default. */
  render(image: GlowImage, options?: TaskOptions, band?: GlowRowRange): Promise<RadianceBuffer>;
  /** Measured on a few tiles, in the unit of `estimateGlowWork`. */
  measureWorkPerSecond(): Promise<number>;
}

/** The cost of shading one step, in folds. */
const FOLDS_PER_STEP = 4;

/** Proportional to the time that one ray takes. */
export function getWorkPerRay({ knobs }: GlowScene): number {
  return knobs.folds + FOLDS_PER_STEP;
}

export function estimateGlowWork(image: GlowImage): number {
  return image.width * image.height * image.rays * getWorkPerRay(image);
}
