// A greedy mesher: merges a solid's visible or collidable faces into quads.
import { MATERIAL_COUNT } from '#core/message/model';
import type { CellGrid } from '#core/receiver/field';
import { countLayerCells } from '#core/receiver/grid';
import { isSolidMatter, type Vocabulary } from '#core/vocabulary/vocabulary';

/** The limit of 16-bit indices, in which glTF reserves 65535. */
export const MAX_QUADS_PER_BATCH = 16_383;
/** A quad is: plane, uStart, uEnd, vStart, vEnd. u and v are the two axes that cyclically follow the normal's. */
export const VALUES_PER_QUAD = 5;

/** Quads with one material and one normal. Axes 0, 1 and 2 are those of a y-up model: the field's x, z and y. */
export interface QuadBatch {
  readonly material: number;
  readonly axis: number;
  /** Whether the normal points along the negative axis. */
  readonly isNegative: boolean;
  /** Overwritten when the next batch is generated. */
  readonly quads: Uint16Array;
}

/** The extents and index strides of the normal's axis, u and v. */
interface AxisLayout {
  readonly extents: number[];
  readonly strides: number[];
}

const OPAQUE_SOLID_PRIORITY = 5;
/** The pseudo-material beyond the field's bounds. */
const OUTSIDE = MATERIAL_COUNT;

/**
 * Adjacent materials share one face, owned by the higher priority. That gives a lake a collidable bed and avoids
 * z-fighting. Two opaque solids have no face between them.
 */
function getFacePriority(vocabulary: Vocabulary, material: number): number {
  const { opacity } = vocabulary[material] ?? { opacity: 0 };
  return opacity === 0 ? 0 : opacity + (isSolidMatter(vocabulary, material) ? OPAQUE_SOLID_PRIORITY - 1 : 0);
}

/** The back faces of such a material are never visible. */
export function isOpaqueSolid(vocabulary: Vocabulary, material: number): boolean {
  return getFacePriority(vocabulary, material) === OPAQUE_SOLID_PRIORITY;
}

/** Maps 8 × back + front to a face code: 0 for no face, else 2 × (material + 1), plus 1 for a negative normal. */
function createFaceTable(vocabulary: Vocabulary): Uint8Array {
  return new Uint8Array(64).map((_, pair) => {
    const back = pair >> 3;
    const front = pair & 7;
    const backPriority = getFacePriority(vocabulary, back);
    const frontPriority = getFacePriority(vocabulary, front);
    const isTie = backPriority === frontPriority;
    if (back === front || (isTie && (backPriority === 0 || backPriority === OPAQUE_SOLID_PRIORITY))) return 0;
    return backPriority > frontPriority || (isTie && back > front) ? 2 * back + 2 : 2 * front + 3;
  });
}

export function* generateQuadBatches(field: CellGrid, vocabulary: Vocabulary): Generator<QuadBatch> {
  const { cells, width, depth, height } = field;
  const faceTable = createFaceTable(vocabulary);
  const extents = [width, height, depth];
  const strides = [1, countLayerCells(field), width];
  const faces = new Uint8Array(Math.max(width * depth, width * height, depth * height));
  // Full batches are flushed only between planes, so each buffer has capacity for one extra plane.
  const buffers = Array.from(
    { length: 2 * MATERIAL_COUNT + 2 },
    () => new Uint16Array(VALUES_PER_QUAD * (MAX_QUADS_PER_BATCH + faces.length)),
  );
  const lengths = new Int32Array(buffers.length);
  const batchLength = VALUES_PER_QUAD * MAX_QUADS_PER_BATCH;
  for (let axis = 0; axis < 3; axis++) {
    const rotate = (values: number[]): number[] => values.map((_, i) => values[(axis + i) % 3]);
    const layout = { extents: rotate(extents), strides: rotate(strides) };
    for (let plane = 0; plane <= extents[axis]; plane++) {
      findFaces(faces, cells, layout, plane, faceTable);
      mergeFaces(faces, layout, plane, buffers, lengths);
      for (const [face, buffer] of buffers.entries()) {
        while (lengths[face] >= (plane === extents[axis] ? 1 : batchLength)) {
          const quads = buffer.subarray(0, Math.min(lengths[face], batchLength));
          yield { material: (face >> 1) - 1, axis, isNegative: face % 2 === 1, quads };
          buffer.copyWithin(0, quads.length, lengths[face]);
          lengths[face] -= quads.length;
        }
      }
    }
  }
}

function findFaces(
  faces: Uint8Array,
  cells: Uint8Array,
  layout: AxisLayout,
  plane: number,
  faceTable: Uint8Array,
): void {
  const [lastPlane, uExtent, vExtent] = layout.extents;
  const [planeStride, uStride, vStride] = layout.strides;
  for (let v = 0, faceIndex = 0; v < vExtent; v++) {
    for (let u = 0, index = plane * planeStride + v * vStride; u < uExtent; u++, index += uStride) {
      const back = plane > 0 ? cells[index - planeStride] : OUTSIDE;
      faces[faceIndex++] = faceTable[8 * back + (plane < lastPlane ? cells[index] : OUTSIDE)];
    }
  }
}

/** Extends each quad along u as far as possible, then along v by whole rows. */
function mergeFaces(
  faces: Uint8Array,
  layout: AxisLayout,
  plane: number,
  buffers: Uint16Array[],
  lengths: Int32Array,
): void {
  const [, uExtent, vExtent] = layout.extents;
  for (let v = 0; v < vExtent; v++) {
    for (let u = 0; u < uExtent; u++) {
      const face = faces[v * uExtent + u];
      if (face === 0) continue;
      let uEnd = u + 1;
      let vEnd = v + 1;
      while (uEnd < uExtent && faces[v * uExtent + uEnd] === face) uEnd++;
      for (; vEnd < vExtent; vEnd++) {
        let matchEnd = u;
        while (matchEnd < uEnd && faces[vEnd * uExtent + matchEnd] === face) matchEnd++;
        if (matchEnd < uEnd) break;
        for (let i = u; i < uEnd; i++) faces[vEnd * uExtent + i] = 0;
      }
      const buffer = buffers[face];
      const offset = lengths[face];
      buffer[offset] = plane;
      buffer[offset + 1] = u;
      buffer[offset + 2] = uEnd;
      buffer[offset + 3] = v;
      buffer[offset + 4] = vEnd;
      lengths[face] = offset + VALUES_PER_QUAD;
      u = uEnd - 1;
    }
  }
}
