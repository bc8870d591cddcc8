// Keeps a solid's cells on the GPU, packed with clearances that let a ray cross uniform regions in few steps.
import type { CellGrid } from '#core/receiver/field';
import { getExtents, type Grid, getCellIndex } from '#core/receiver/grid';
import { AXES, type Box3, mapAxes, toVec3, type Vec3 } from '#core/util/vec3';
import { GrowableBuffer } from '#gpu/buffers';
import { ComputePass } from '#gpu/compute-pass';
import bricksCode from '#shaders/solid-bricks.wgsl?raw';
import cellsCode from '#shaders/solid-cells.wgsl?raw';
import stripsCode from '#shaders/solid-strips.wgsl?raw';

/** In cells, as in solid-cells.wgsl. */
const BRICK_EXTENTS: Vec3 = [4, 4, 4];
const STRIP_EXTENTS: Vec3 = [24, 1, 1];
const MAX_CELL_CLEARANCE = 4;
const CLEARANCE_MARGIN = mapAxes(() => MAX_CELL_CLEARANCE);
const STRIP_PLANE_COUNT = 4 + MAX_CELL_CLEARANCE;
/** In bricks. It limits a ray's step, and so the region that one changed cell affects. */
const MAX_BRICK_RADIUS = 15;
const WORKGROUP_SIDE = 4;

type PassName = 'splitBitPlanes' | 'findEdges' | 'dilateEdges' | 'packBricks' | 'expandRadii';

export function getGridBounds(grid: Grid): Box3 {
  return { low: [0, 0, 0], high: toVec3(getExtents(grid)) };
}

export class BrickPacker {
  readonly #queue: GPUQueue;
  readonly #passes: Record<PassName, ComputePass>;
  readonly #cells: GrowableBuffer;
  readonly #strips: GrowableBuffer;
  readonly #packed: GrowableBuffer;
  readonly #summaries: GrowableBuffer;

  constructor(device: GPUDevice) {
    const createStripPass = (entryPoint: PassName): ComputePass =>
      new ComputePass(device, entryPoint, cellsCode + stripsCode, { entryPoint });
    const createBrickPass = (entryPoint: PassName): ComputePass =>
      new ComputePass(device, entryPoint, cellsCode + bricksCode, {
        entryPoint,
        constants: { MAX_BRICK_RADIUS },
      });
    this.#queue = device.queue;
    this.#passes = {
      splitBitPlanes: createStripPass('splitBitPlanes'),
      findEdges: createStripPass('findEdges'),
      dilateEdges: createStripPass('dilateEdges'),
      packBricks: createBrickPass('packBricks'),
      expandRadii: createBrickPass('expandRadii'),
    };
    this.#cells = new GrowableBuffer(device, 'cells');
    this.#strips = new GrowableBuffer(device, 'strips');
    this.#packed = new GrowableBuffer(device, 'packed cells');
    this.#summaries = new GrowableBuffer(device, 'brick summaries');
  }

  /** Uploads and packs `field`, unless `field.cells` is the array of the previous call. Returns the packed cells. */
  packIfChanged(field: CellGrid): GPUBuffer {
    if (this.#cells.uploadIfChanged(field.cells)) this.#packRegion(field, getGridBounds(field));
    return this.#packed.buffer;
  }

  updateRegion(field: CellGrid, region: Box3): void {
    this.packIfChanged(field);
    const extents = getExtents(field);
    const [low, high] = [region.low, region.high].map((corner) =>
      mapAxes((axis) => Math.min(extents[axis], Math.max(0, corner[axis]))),
    );
    if (AXES.some((axis) => low[axis] >= high[axis])) return;
    for (let z = low[2]; z < high[2]; z++) {
      // From the region's first cell in this layer to its last, aligned to words.
      const start = getCellIndex([low[0], low[1], z], field) & ~3;
      const end = (getCellIndex([high[0], high[1] - 1, z], field) + 3) & ~3;
      this.#queue.writeBuffer(this.#cells.buffer, start, field.cells, start, end - start);
    }
    this.#packRegion(field, { low, high });
  }

  dispose(): void {
    const buffers = [this.#cells, this.#strips, this.#packed, this.#summaries];
    for (const resource of [...Object.values(this.#passes), ...buffers]) resource.dispose();
  }

  #packRegion(grid: Grid, { low, high }: Box3): void {
    const extents = getExtents(grid);
    const countUnits = (unit: Vec3): number =>
      unit.reduce((count, unitExtent, axis) => count * Math.ceil(extents[axis] / unitExtent), 1);
    const cells = this.#cells.buffer;
    const strips = this.#strips.reserve(4 * STRIP_PLANE_COUNT * countUnits(STRIP_EXTENTS));
    const bricks = [
      this.#packed.reserve(64 * countUnits(BRICK_EXTENTS)),
      this.#summaries.reserve(3 * 4 * countUnits(BRICK_EXTENTS)),
    ];
    /** Dispatches over the strips or bricks that are within `margin` cells of the region. */
    const runPass = (
      name: PassName,
      unit: Vec3,
      buffers: GPUBuffer[],
      iteration = 0,
      margin = CLEARANCE_MARGIN,
    ): void => {
      const first = mapAxes((axis) => Math.floor(Math.max(0, low[axis] - margin[axis]) / unit[axis]));
      const end = mapAxes((axis) =>
        Math.ceil(Math.min(extents[axis], high[axis] + margin[axis]) / unit[axis]),
      );
      const workgroupCounts = mapAxes((axis) => Math.ceil((end[axis] - first[axis]) / WORKGROUP_SIDE));
      this.#passes[name].run([...first, iteration, ...end, 0, ...extents], buffers, workgroupCounts);
    };

    runPass('splitBitPlanes', STRIP_EXTENTS, [strips, cells]);
    runPass('findEdges', STRIP_EXTENTS, [strips]);
    for (let iteration = 0; iteration < MAX_CELL_CLEARANCE; iteration++)
      runPass('dilateEdges', STRIP_EXTENTS, [strips], iteration);
    runPass('packBricks', BRICK_EXTENTS, [...bricks, strips, cells]);
    for (const iteration of AXES) {
      const margin = mapAxes(
        (axis) => CLEARANCE_MARGIN[axis] + (axis <= iteration ? MAX_BRICK_RADIUS * BRICK_EXTENTS[axis] : 0),
      );
      runPass('expandRadii', BRICK_EXTENTS, bricks, iteration, margin);
    }
  }
}
