// The binary buffer of a GLB. A batch has one normal, so all batches share one index view and six normal views.
// A quad then stores only its positions: 48 bytes instead of 108.
import { toByteView } from '../bytes/parts';
import { MAX_QUADS_PER_BATCH, type QuadBatch, VALUES_PER_QUAD } from '../mesh';

const GlConstant = { unsignedShort: 5123, float: 5126, vertices: 34962, indices: 34963 } as const;
const QUAD_INDICES = [0, 1, 2, 0, 2, 3];
const VECTOR_BYTES = 12;

export interface QuadBatchSummary {
  readonly material: number;
  /** 2 × axis, plus 1 for a negative normal. */
  readonly direction: number;
  readonly quadCount: number;
  readonly min: number[];
  readonly max: number[];
}

export interface GlbPrimitive {
  readonly material: number;
  readonly attributes: object;
  readonly indices: number;
}

export function summarizeQuadBatch(
  { material, axis, isNegative, quads }: QuadBatch,
  metresPerCell: number,
): QuadBatchSummary {
  const min = [Infinity, Infinity, Infinity];
  const max = [0, 0, 0];
  for (const [axisOffset, startIndex, endIndex] of [
    [0, 0, 0],
    [1, 1, 2],
    [2, 3, 4],
  ]) {
    let minValue = quads[startIndex];
    let maxValue = quads[endIndex];
    for (let offset = 0; offset < quads.length; offset += VALUES_PER_QUAD) {
      minValue = Math.min(minValue, quads[offset + startIndex]);
      maxValue = Math.max(maxValue, quads[offset + endIndex]);
    }
    min[(axis + axisOffset) % 3] = Math.fround(minValue * metresPerCell);
    max[(axis + axisOffset) % 3] = Math.fround(maxValue * metresPerCell);
  }
  return {
    material,
    direction: 2 * axis + Number(isNegative),
    quadCount: quads.length / VALUES_PER_QUAD,
    min,
    max,
  };
}

/** The quad count of the largest batch in each direction. */
function getMaxQuadCounts(summaries: QuadBatchSummary[]): Map<number, number> {
  const maxQuadCounts = new Map<number, number>();
  for (const { direction, quadCount } of summaries)
    maxQuadCounts.set(direction, Math.max(maxQuadCounts.get(direction) ?? 0, quadCount));
  return maxQuadCounts;
}

/** The buffer holds the indices, the normals, and then each batch's positions. */
export function computeBufferLayout(summaries: QuadBatchSummary[]): {
  length: number;
  bufferViews: object[];
  accessors: object[];
  primitives: GlbPrimitive[];
} {
  const bufferViews: object[] = [];
  const accessors: object[] = [];
  let length = 0;
  const addView = (byteLength: number, usage: object): number => {
    length += byteLength;
    return bufferViews.push({ buffer: 0, byteOffset: length - byteLength, byteLength, ...usage }) - 1;
  };
  const addVectors = (quadCount: number): number =>
    addView(4 * VECTOR_BYTES * quadCount, { target: GlConstant.vertices, byteStride: VECTOR_BYTES });
  const addAccessor = (accessor: object): number => accessors.push(accessor) - 1;

  const maxQuadCounts = getMaxQuadCounts(summaries);
  const indices = addView(2 * QUAD_INDICES.length * Math.max(0, ...maxQuadCounts.values()), {
    target: GlConstant.indices,
  });
  const normals = new Map(
    [...maxQuadCounts].map(([direction, quadCount]) => [direction, addVectors(quadCount)]),
  );
  const primitives = summaries.map(({ material, direction, quadCount, min, max }) => {
    const vectors = { componentType: GlConstant.float, type: 'VEC3', count: 4 * quadCount };
    return {
      material,
      attributes: {
        POSITION: addAccessor({ bufferView: addVectors(quadCount), ...vectors, min, max }),
        NORMAL: addAccessor({ bufferView: normals.get(direction), ...vectors }),
      },
      indices: addAccessor({
        bufferView: indices,
        componentType: GlConstant.unsignedShort,
        type: 'SCALAR',
        count: QUAD_INDICES.length * quadCount,
      }),
    };
  });
  return { length, bufferViews, accessors, primitives };
}

/** Yields the buffer that `computeBufferLayout` describes. The parts share memory, so copy each before reading the next. */
export function* generateBufferParts(
  summaries: QuadBatchSummary[],
  batches: Iterable<QuadBatch>,
  metresPerCell: number,
): Generator<Uint8Array> {
  const maxQuadCounts = getMaxQuadCounts(summaries);
  const indices = new Uint16Array(QUAD_INDICES.length * Math.max(0, ...maxQuadCounts.values()));
  yield toByteView(indices.map((_, offset) => 4 * Math.floor(offset / 6) + QUAD_INDICES[offset % 6]));
  const vectors = new Float32Array(12 * MAX_QUADS_PER_BATCH);
  for (const [direction, quadCount] of maxQuadCounts) {
    const normals = vectors.subarray(0, 12 * quadCount).fill(0);
    for (let offset = direction >> 1; offset < normals.length; offset += 3)
      normals[offset] = direction % 2 === 0 ? 1 : -1;
    yield toByteView(normals);
  }
  for (const batch of batches) yield toByteView(writeVertices(batch, metresPerCell, vectors));
}

/** The winding is counter-clockwise as seen from the front. */
function writeVertices(
  { axis, isNegative, quads }: QuadBatch,
  metresPerCell: number,
  vertices: Float32Array,
): Float32Array {
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  const [second, fourth] = isNegative ? [9, 3] : [3, 9];
  let offset = 0;
  for (let quad = 0; quad < quads.length; quad += VALUES_PER_QUAD, offset += 12) {
    vertices[offset + axis] =
      vertices[offset + 3 + axis] =
      vertices[offset + 6 + axis] =
      vertices[offset + 9 + axis] =
        quads[quad] * metresPerCell;
    vertices[offset + u] = vertices[offset + fourth + u] = quads[quad + 1] * metresPerCell;
    vertices[offset + second + u] = vertices[offset + 6 + u] = quads[quad + 2] * metresPerCell;
    vertices[offset + v] = vertices[offset + second + v] = quads[quad + 3] * metresPerCell;
    vertices[offset + fourth + v] = vertices[offset + 6 + v] = quads[quad + 4] * metresPerCell;
  }
  return vertices.subarray(0, offset);
}
