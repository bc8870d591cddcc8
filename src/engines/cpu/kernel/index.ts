// The SIMD kernel, in AssemblyScript. ../instance.ts describes these exports to TypeScript.
import { prepareOutcomes } from './dense-update';
import { prepareDraws } from './draws';
import { writeJob, writeSeed } from './job';
import { clearCells } from './planes';
import { prepareRanks, sumBonds } from './ranks';
import { prepareLayers } from './tables';
import { initBackoffCounters } from './update';

export {
  BONDS,
  LAYER_SCORES,
  MAX_PASSES,
  MEMORY_BYTES,
  STAGED_CELLS,
  STAGED_CLAMPS,
  WEIGHTS,
} from './memory';
export {
  enqueuePasses,
  finishPasses,
  getMaxSweepsPerPass,
  runNextPass,
  runWorkerLoop,
  stopWorkers,
  writePass,
} from './passes';
export { loadLayer, unloadLayer } from './planes';
// Exported only to prevent inlining. V8 switches to optimized code between calls, never during one, and spills
// registers in a loop that is part of a larger function.
export { drawStrip } from './draws';
export { compareUntilTie, updateDenseStrip, writeOutcomes } from './dense-update';
export { rankFlatRow, rankSolidStrip } from './ranks';
export { countUnresolvedCells, expandQueue, lookUpUntilTie, updateSparseStrip } from './sparse-update';
export { fillBounds, writeFastPathCells } from './fast-path';
export { fillTable } from './tables';
export { updateLayer } from './update';

export function initKernel(): void {
  prepareDraws();
  prepareRanks();
  prepareOutcomes();
}

export function initField(width: i32, depth: i32, height: i32, threadCount: i32): void {
  writeJob(width, depth, height, threadCount);
  clearCells();
}

/** The host has written `BONDS` and `LAYER_SCORES`. */
export function initStage(seed: u32): void {
  writeSeed(seed);
  sumBonds();
  prepareLayers();
  initBackoffCounters();
}
