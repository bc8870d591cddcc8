// The engines' speed: against native C, across sizes and threads, and from the start of the process.
import { spawn } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { type Grid, toResolution } from '../src/core/receiver/grid';
import {
  appendCostliestMarks,
  createFlatGrid,
  createRandomStage,
  createSolidGrid,
  getFirstStageBytes,
  getReferenceBytes,
} from './inputs';
import {
  CLI_PATH,
  compileBaseline,
  compileWarmScript,
  computeMedian,
  timeBaseline,
  timeNode,
  timeRealize,
  timeWarmBuild,
} from './processes';

const CORE_COUNT = availableParallelism();
const formatGridLabel = (grid: Grid): string => `${grid.shape} ${toResolution(grid).size}`;
const measureMedianOfThree = (measure: () => number): number =>
  computeMedian([measure(), measure(), measure()]);

export async function benchBaseline(): Promise<void> {
  compileBaseline();
  await compileWarmScript();
  // The grain bytes above 1.5, and inside the mixing window.
  const frozen = createRandomStage(162, 256);
  const mixing = createRandomStage(0, 108);
  const messages = {
    valley: getFirstStageBytes('valley'),
    strata: getFirstStageBytes('strata'),
    frozen,
    haze: getFirstStageBytes('haze'),
    mixing,
  };
  console.log(
    `The CPU engine's speed over the C baseline's, cold / warm. The random messages are ${frozen.toString('base64url')} (frozen) and ${mixing.toString('base64url')} (mixing)`,
  );
  const rows: Record<string, Record<string, string>> = {};
  for (const threads of new Set([1, CORE_COUNT])) {
    // One thread of the baseline takes minutes at the larger sizes.
    for (const grid of [
      createFlatGrid(256),
      createSolidGrid(64),
      ...(threads === CORE_COUNT ? [createFlatGrid(1024), createSolidGrid(128)] : []),
    ]) {
      const row: Record<string, string> = (rows[`${formatGridLabel(grid)}, threads: ${threads}`] = {});
      for (const [name, message] of Object.entries(messages)) {
        const baseline = timeBaseline(message, grid, threads);
        const cold = measureMedianOfThree(() => {
          const timing = timeRealize(message, grid, threads);
          if (timing.fingerprint !== baseline.fingerprint)
            throw new Error(`${name}, ${formatGridLabel(grid)}: the fingerprints differ.`);
          return timing.seconds;
        });
        row[name] = [cold, timeWarmBuild(message, grid, threads)]
          .map((seconds) => (baseline.seconds / seconds).toFixed(1))
          .join(' / ');
      }
    }
  }
  console.table(rows);
}

function withCpuLoad<T>(measure: () => T): T {
  const busyProcesses = Array.from({ length: CORE_COUNT }, () =>
    spawn(process.execPath, ['--eval', 'for (;;);']),
  );
  try {
    return measure();
  } finally {
    for (const busyProcess of busyProcesses) busyProcess.kill();
  }
}

export function benchScale(): void {
  const message = getFirstStageBytes('valley');
  const markedMessage = appendCostliestMarks(message);
  for (const [usual, large] of [
    [createFlatGrid(1024), createFlatGrid(4096)],
    [createSolidGrid(128), createSolidGrid(256)],
  ]) {
    const measureSeconds = (bytes: Buffer, threads: number): number =>
      measureMedianOfThree(() => timeRealize(bytes, usual, threads).seconds);
    const seconds = measureSeconds(message, CORE_COUNT);
    const rate = timeRealize(message, usual, CORE_COUNT).updates / seconds;
    console.log(
      `${formatGridLabel(usual)}: ${(rate / 1e9).toFixed(2)} G updates/s, ${(measureSeconds(message, 1) / seconds).toFixed(2)} × one thread`,
    );
    console.log(
      `  on ${4 * CORE_COUNT} threads it takes ${(measureSeconds(message, 4 * CORE_COUNT) / seconds).toFixed(2)} × as long`,
    );
    console.log(
      `  with 255 paths of 31 bends it takes ${(measureSeconds(markedMessage, CORE_COUNT) / seconds).toFixed(2)} × as long`,
    );
    console.log(
      `  beside a busy program on every core it takes ${(withCpuLoad(() => measureSeconds(message, CORE_COUNT)) / seconds).toFixed(2)} × as long`,
    );
    const largeTiming = timeRealize(message, large, CORE_COUNT);
    console.log(
      `  ${formatGridLabel(large)} runs at ${(largeTiming.updates / largeTiming.seconds / rate).toFixed(2)} × that rate, in ${(largeTiming.peakBytes / 1e6).toFixed(0)} MB`,
    );
  }
}

export function benchStartUp(): void {
  const inspect = [CLI_PATH, 'inspect', getReferenceBytes('valley').toString('base64url')];
  const ratios = Array.from({ length: 21 }, () => timeNode(inspect) / timeNode(['--eval', '']));
  console.log(`ninety inspect takes ${computeMedian(ratios).toFixed(2)} × an empty Node program`);
}

export function benchGpu(): void {
  for (const grid of [createFlatGrid(2048), createSolidGrid(256)]) {
    const [gpu, cpu] = ['gpu', 'cpu'].map((engine) =>
      timeRealize(getFirstStageBytes('valley'), grid, CORE_COUNT, engine),
    );
    if (gpu.fingerprint !== cpu.fingerprint)
      throw new Error(`${formatGridLabel(grid)}: the fingerprints differ.`);
    console.log(
      `${formatGridLabel(grid)} on the GPU: ${(gpu.updates / gpu.seconds / 1e9).toFixed(1)} G updates/s, ${(cpu.seconds / gpu.seconds).toFixed(1)} × the CPU`,
    );
  }
}
