// A pass is a few sweeps at one level, run as a wavefront from the first layer to the last: each half-sweep lags the
// previous one by a layer. A layer's table is thus built once and used while it is in the cache.
// Threads claim whole passes in order and form a pipeline. There is no barrier and a pass waits only for its
// predecessor, so a descheduled thread delays only later passes.
import { fillBounds } from './fast-path';
import { layerCount, readJob, threadCount } from './job';
import {
  CACHE_LINE,
  JOB,
  PASSES,
  SCRATCH,
  SCRATCH_BYTES,
  SCRATCH_DRAWS,
  SCRATCH_TABLES,
  TABLE_RING_BYTES,
  UNCLAIMED,
} from './memory';
import { computeSlope, fillTable, getTableBytes, getTableId } from './tables';
import { updateLayer } from './update';

const PASS_COUNT: usize = JOB + 20;
const FIRST_STREAM = 0;
const HALF_SWEEPS = 4;
const INVERSE_TEMPERATURE = 8;
/** The number of layers that the pass has finished, and the count at which to wake the thread that waits for it. */
const FINISHED = 12;
const AWAITED = 16;
const SPINS_BEFORE_SLEEP = 20000;
const NO_TIMEOUT: i64 = -1;

function getPassAddress(index: i32): usize {
  return PASSES + index * CACHE_LINE;
}

/** Each half-sweep in flight may need a different table, and the ring buffer must hold them all. */
export function getMaxSweepsPerPass(): i32 {
  return TABLE_RING_BYTES / getTableBytes() / 2;
}

export function writePass(index: i32, firstEpoch: u32, sweepCount: i32, inverseTemperature: i32): void {
  const pass = getPassAddress(index);
  store<u32>(pass + FIRST_STREAM, 2 * firstEpoch);
  store<i32>(pass + HALF_SWEEPS, 2 * sweepCount);
  store<i32>(pass + INVERSE_TEMPERATURE, inverseTemperature);
  store<i32>(pass + FINISHED, 0);
  store<i32>(pass + AWAITED, i32.MAX_VALUE);
}

export function enqueuePasses(count: i32): void {
  store<i32>(PASS_COUNT, count);
  atomic.store<i32>(UNCLAIMED, count);
  atomic.notify(UNCLAIMED, min(count, threadCount) - 1);
}

/** Cancels the unclaimed passes and waits for the others. Returns the number that ran. */
export function finishPasses(): i32 {
  const claimed = load<i32>(PASS_COUNT) - atomic.xchg<i32>(UNCLAIMED, 0);
  if (claimed > 0) waitForLayers(getPassAddress(claimed - 1), layerCount);
  return claimed;
}

/** Runs the next pass and returns its index, or −1 when none is left. */
export function runNextPass(thread: i32): i32 {
  for (;;) {
    const unclaimed = atomic.load<i32>(UNCLAIMED);
    if (unclaimed <= 0) return -1;
    if (atomic.cmpxchg<i32>(UNCLAIMED, unclaimed, unclaimed - 1) != unclaimed) continue;
    readJob();
    const index = load<i32>(PASS_COUNT) - unclaimed;
    runPass(index, SCRATCH + thread * SCRATCH_BYTES);
    return index;
  }
}

/** The main loop of a worker thread, which sleeps while the queue is empty. */
export function runWorkerLoop(thread: i32): void {
  while (atomic.load<i32>(UNCLAIMED) >= 0) {
    if (runNextPass(thread) < 0) atomic.wait<i32>(UNCLAIMED, 0, NO_TIMEOUT);
  }
}

export function stopWorkers(): void {
  atomic.store<i32>(UNCLAIMED, -1);
  atomic.notify(UNCLAIMED, -1);
}

function waitForLayers(pass: usize, layerTarget: i32): i32 {
  let finished = atomic.load<i32>(pass + FINISHED);
  for (let spins = 0; finished < layerTarget; spins++) {
    if (spins == SPINS_BEFORE_SLEEP) atomic.store<i32>(pass + AWAITED, layerTarget);
    if (spins > SPINS_BEFORE_SLEEP) atomic.wait<i32>(pass + FINISHED, finished, NO_TIMEOUT);
    finished = atomic.load<i32>(pass + FINISHED);
  }
  return finished;
}

function runPass(index: i32, scratch: usize): void {
  const pass = getPassAddress(index);
  const firstStream = load<u32>(pass + FIRST_STREAM);
  const halfSweepCount = load<i32>(pass + HALF_SWEEPS);
  const inverseTemperature = load<i32>(pass + INVERSE_TEMPERATURE);
  // Lagging by a few layers costs less than polling the previous pass after every layer.
  const slack = layerCount / (4 * threadCount);
  let readyLayerCount = index == 0 ? layerCount : 0;

  for (let front = 0; front < layerCount + halfSweepCount - 1; front++) {
    if (readyLayerCount < min(layerCount, front + 2))
      readyLayerCount = waitForLayers(getPassAddress(index - 1), min(layerCount, front + 2 + slack));
    if (front < layerCount && (front == 0 || getTableId(front) != getTableId(front - 1))) {
      const table = getTableAddress(front, halfSweepCount, scratch);
      fillTable(table, front, computeSlope(inverseTemperature), scratch + SCRATCH_DRAWS);
      fillBounds(table);
    }
    for (
      let halfSweep = max(0, front - layerCount + 1);
      halfSweep < min(halfSweepCount, front + 1);
      halfSweep++
    ) {
      updateLayer(
        front - halfSweep,
        firstStream + halfSweep,
        inverseTemperature,
        getTableAddress(front - halfSweep, halfSweepCount, scratch),
        scratch,
      );
    }
    const finished = front + 2 - halfSweepCount;
    if (finished > 0) publishProgress(pass, finished);
  }
}

function getTableAddress(layer: i32, halfSweepCount: i32, scratch: usize): usize {
  return scratch + SCRATCH_TABLES + (<u32>getTableId(layer) % <u32>halfSweepCount) * getTableBytes();
}

function publishProgress(pass: usize, finished: i32): void {
  atomic.store<i32>(pass + FINISHED, finished);
  if (atomic.load<i32>(pass + AWAITED) == finished) atomic.notify(pass + FINISHED, -1);
}
