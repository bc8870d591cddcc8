// The kernel's memory map. There is no allocator and no static data: threads share the memory, and each copies the
// grid's extents into its own globals.

export const MATERIAL_COUNT = 6;
/** Cells in one vector. */
export const BLOCK_CELLS = 16;
export const MAX_THREADS = 64;
export const CACHE_LINE = 64;

// Copies of MAX_GRID_SIZE.flat and .solid in core/receiver/grid.ts, which AssemblyScript cannot import.
const MAX_LAYER_COUNT = 4096;
const MAX_SOLID_SIZE = 256;
const MAX_LAYER_CELLS = MAX_SOLID_SIZE * MAX_SOLID_SIZE;

/** The number of passes that no thread has claimed; negative once the engine is disposed of. */
export const UNCLAIMED: usize = 1024;
export const JOB: usize = UNCLAIMED + CACHE_LINE;
export const FIRST_UNCLAMPED_LAYER: usize = JOB + 32;
/** Seven swizzle lookup vectors, the material codes, and the hash constants. */
export const LOOKUPS: usize = JOB + CACHE_LINE;
export const LOW_PRODUCTS: usize = LOOKUPS + 192;
export const WEIGHTS: usize = LOW_PRODUCTS + 32 * BLOCK_CELLS * 4;
export const BONDS: usize = WEIGHTS + 3088 * 4;
export const BOND_SUMS: usize = BONDS + 192;
export const ROWS_BY_KEY: usize = BOND_SUMS + 464 * MATERIAL_COUNT * 4;
export const LAYER_SCORES: usize = ROWS_BY_KEY + 4096 * 2;
export const LAYER_TABLE_IDS: usize = LAYER_SCORES + MAX_LAYER_COUNT * MATERIAL_COUNT * 4;
/** Padded to reduce false sharing between threads on nearby layers. */
export const BACKOFF_STRIDE = 16;
export const LAYER_BACKOFFS: usize = LAYER_TABLE_IDS + MAX_LAYER_COUNT * 4;
export const LAYER_CLAMPED: usize = LAYER_BACKOFFS + MAX_LAYER_COUNT * BACKOFF_STRIDE;
/** Staging area for one layer. The padding allows whole vectors to overrun its end. */
export const STAGED_CELLS: usize = LAYER_CLAMPED + MAX_LAYER_COUNT;
export const STAGED_CLAMPS: usize = STAGED_CELLS + MAX_LAYER_CELLS + CACHE_LINE;
export const PASSES: usize = STAGED_CLAMPS + 2 * MAX_LAYER_CELLS + CACHE_LINE;
export const MAX_PASSES = 4096;

/** Per thread: a strip's draws, table row offsets, masks and queue of unresolved cells, and a ring buffer of tables. */
export const SCRATCH: usize = PASSES + MAX_PASSES * CACHE_LINE;
export const STRIP_CELLS = 2048 + 2 * BLOCK_CELLS;
export const SCRATCH_DRAWS: usize = CACHE_LINE;
export const SCRATCH_ROWS: usize = SCRATCH_DRAWS + 2 * STRIP_CELLS;
export const SCRATCH_MASKS: usize = SCRATCH_ROWS + 2 * STRIP_CELLS;
export const SCRATCH_QUEUE: usize = SCRATCH_MASKS + STRIP_CELLS + 32;
export const SCRATCH_TABLES: usize = SCRATCH_QUEUE + 4 * STRIP_CELLS;
export const TABLE_RING_BYTES = 64 * 1024;
export const SCRATCH_BYTES = <i32>SCRATCH_TABLES + TABLE_RING_BYTES;

/**
 * Four planes: the cells of parity 0 and 1, then their clamps. With the parities separate, the neighbours of sixteen
 * cells are contiguous loads from the other plane. For the wraparound, each row is padded with copies of its two ends,
 * and each layer of a solid with copies of its last and first rows. A layer of zeros precedes and follows each plane.
 */
export const PLANES: usize = SCRATCH + MAX_THREADS * SCRATCH_BYTES + CACHE_LINE;
export const MEMORY_BYTES: usize =
  PLANES + 4 * (MAX_SOLID_SIZE + 3) * (MAX_SOLID_SIZE + 2) * (MAX_SOLID_SIZE / 2 + BLOCK_CELLS);
