// Measures how closely a fit reaches the compositions of random messages from an unrelated world.
import { computeDrift } from '../src/core/measure/drift';
import { decodeMessage } from '../src/core/message/decode';
import { buildWorld } from '../src/core/receiver/build';
import type { Engine } from '../src/core/receiver/engine';
import { countGridCells } from '../src/core/receiver/grid';
import { MAX_CLOSE_FIT_DISTANCE, fitComposition } from '../src/core/search/fit';
import { planFit } from '../src/core/search/fit-plan';
import { createCpuEngine, unwrapResult } from './engine';
import { createFlatGrid, createRandomStage, getReferenceBytes } from './inputs';
import { computeMedian } from './processes';

const GRID = createFlatGrid(128);
const TARGET_COUNT = 20;
/** Most random messages build a block of one material, which is easy to fit. */
const MAX_MIXED_FRACTION = 0.7;

async function buildMaterialCounts(bytes: Uint8Array, engine: Engine): Promise<number[]> {
  const built = await buildWorld(unwrapResult(decodeMessage(bytes)), GRID, engine);
  return built.report.counts;
}

async function fitRandomTargets(worldName: string, maxFraction: number, engine: Engine): Promise<object> {
  const original = unwrapResult(decodeMessage(getReferenceBytes(worldName)));
  const distances: number[] = [];
  const seconds: number[] = [];
  while (distances.length < TARGET_COUNT) {
    const source = createRandomStage();
    const amounts = await buildMaterialCounts(source, engine);
    if (Math.max(...amounts) > maxFraction * countGridCells(GRID)) continue;
    const plan = unwrapResult(planFit(original, { amounts, grid: GRID, keepMarks: false }));
    const startTime = performance.now();
    const result = await fitComposition(original, plan, distances.length, engine);
    if (!result) throw new Error('The fit was cancelled unexpectedly.');
    seconds.push((performance.now() - startTime) / 1000);
    // Rebuilt from the bytes, independently of the distance that the fit reports.
    const distance = computeDrift(await buildMaterialCounts(result.candidate.bytes, engine), amounts);
    if (distance > MAX_CLOSE_FIT_DISTANCE)
      console.log(`Missed ${source.toString('base64url')} by ${distance.toFixed(1)}`);
    distances.push(distance);
  }
  const roundValue = (value: number): number => Number(value.toFixed(2));
  return {
    [`within ${MAX_CLOSE_FIT_DISTANCE} points`]: `${distances.filter((distance) => distance <= MAX_CLOSE_FIT_DISTANCE).length} of ${TARGET_COUNT}`,
    'median points': roundValue(computeMedian(distances)),
    'worst points': roundValue(Math.max(...distances)),
    'median s': roundValue(computeMedian(seconds)),
    'longest s': roundValue(Math.max(...seconds)),
  };
}

export async function benchFit(worldName = 'valley'): Promise<void> {
  const engine = await createCpuEngine(1);
  console.log(`Fitting ${worldName} to the compositions of random messages at 128², on one thread.`);
  console.table({
    'any message': await fitRandomTargets(worldName, 1, engine),
    'mixed ones only': await fitRandomTargets(worldName, MAX_MIXED_FRACTION, engine),
  });
}
