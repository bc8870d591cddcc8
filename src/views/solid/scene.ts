// Everything that an image of a solid depends on, and its conversion to shader uniforms.
import type { CellGrid } from '#core/receiver/field';
import { getExtents } from '#core/receiver/grid';
import { type Box3, computeDirection, type Vec3 } from '#core/util/vec3';
import type { Material, Vocabulary } from '#core/vocabulary/vocabulary';
import { getGridBounds } from './bricks';
import { createProjection, type FirstPersonCamera, getMaxExtent, type OrbitCamera } from './camera';
import { computeXrayEmissions, toLinearRgb } from './colours';

export interface SolidScene {
  /** Uploaded whenever `cells` is not the array of the previous frame. */
  readonly field: CellGrid;
  readonly vocabulary: Vocabulary;
  readonly camera: FirstPersonCamera | OrbitCamera;
  /**
   * In cells. If set, the world repeats along x and y under a sky in the colour of material 0, and fog runs from a
   * quarter of this distance to all of it. Otherwise one block is drawn.
   */
  readonly viewDistance?: number;
  readonly outlinedCell?: Vec3 | null;
  /** In radians. `azimuth` is measured as a camera's `yaw` is. */
  readonly sun?: { readonly azimuth: number; readonly elevation: number };
  /** The cells inside the cutting planes. It cannot be combined with `viewDistance`. */
  readonly clipBox?: Box3;
  readonly hiddenMaterials?: readonly number[];
  readonly marks?: {
    readonly clamps: Uint16Array<ArrayBuffer>;
    /** The value in `clamps` of the mark to highlight, or 0 for none. */
    readonly selected: number;
    readonly highlightsAll: boolean;
  };
  /** Sums emission through the block instead of lighting it. `counts` is the number of cells of each material. */
  readonly xray?: { readonly counts: readonly number[] };
  /** Without one, the image is transparent around the block. An X-ray always has its own. */
  readonly backdrop?: 'light' | 'dark';
}

export interface PixelSize {
  readonly width: number;
  readonly height: number;
}

/** One sample for each pixel of a range of rows. Sample 0 is the draft. */
export interface SampleBand {
  readonly size: PixelSize;
  readonly sampleIndex: number;
  readonly rows: readonly [start: number, end: number];
}

const DEFAULT_SUN = { azimuth: 1.15, elevation: 0.8 };
const NO_CELL: Vec3 = [-1, -1, -1];

/** The scene's vocabulary, with opacity 0 for the hidden materials. */
export function getVisibleVocabulary({ vocabulary, hiddenMaterials }: SolidScene): Vocabulary {
  return vocabulary.map((material, index) =>
    hiddenMaterials?.includes(index) ? { ...material, opacity: 0 } : material,
  );
}

/** In the layout of the struct `Scene` in solid-scene.wgsl. */
export function packSceneUniforms(scene: SolidScene, { size, sampleIndex, rows }: SampleBand): number[] {
  const { field, camera, marks, sun = DEFAULT_SUN, viewDistance = 0 } = scene;
  const { eye, forward, right, down, orthoScale, perspectiveScale } = createProjection(camera, field);
  const { low, high } = scene.clipBox ?? getGridBounds(field);
  const vocabulary = getVisibleVocabulary(scene);
  const createMask = (isIncluded: (material: Material) => boolean): number =>
    vocabulary.reduce((mask, material, index) => mask | (Number(isIncluded(material)) << index), 0);
  return [
    vocabulary.flatMap(({ colour, opacity }) => [...toLinearRgb(colour), opacity]),
    [...eye, orthoScale],
    [...forward, perspectiveScale],
    [...right, getMaxExtent(field)],
    [...down, viewDistance],
    [...low, createMask(({ opacity }) => opacity === 0)],
    [...high, createMask(({ opacity }) => opacity >= 1)],
    [...computeDirection(sun.azimuth, sun.elevation), createMask(({ liquid }) => liquid)],
    [...(scene.outlinedCell ?? NO_CELL), marks?.selected ?? 0],
    [Number(marks?.highlightsAll ?? false), sampleIndex, size.width, size.height],
    [...rows, 0, 0],
    [...getExtents(field), 0],
    scene.xray ? computeXrayEmissions(vocabulary, scene.xray.counts) : [],
  ].flat();
}
