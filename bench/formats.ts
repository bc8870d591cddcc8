// Time, memory and size of each format, and the accuracy of its estimate. Each runs in a child process.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { type Grid, toResolution } from '../src/core/receiver/grid';
import vectors from '../vectors/vectors.json';
import type { FormatMeasurement } from './formats-child';
import { createFlatGrid, createSolidGrid } from './inputs';
import { CLI_PATH, computeMedian } from './processes';

const CHILD_SCRIPT = 'out/bench/formats-child.js';
const runNode = (...args: string[]): string => execFileSync(process.execPath, args, { encoding: 'utf8' });
const roundToTwoDigits = (value: number): number => Number(value.toPrecision(2));

/** Builds a world, and returns a function that measures its export in the given formats, or in every format. */
function createExportMeasurer(
  world: string,
  grid: Grid,
  directory: string,
): (enlarge: number, ...formats: string[]) => FormatMeasurement[] {
  const { shape, size } = toResolution(grid);
  const cellsPath = join(directory, 'cells.raw');
  const messagePath = join(directory, 'message.txt');
  runNode(CLI_PATH, 'realize', world, '--shape', shape, '--size', String(size), '--out', cellsPath);
  writeFileSync(
    messagePath,
    vectors.worlds.find(({ name }) => name === world)?.message ?? runNode(CLI_PATH, 'encode', world),
  );
  return (enlarge, ...formats) =>
    JSON.parse(
      runNode(CHILD_SCRIPT, messagePath, cellsPath, shape, String(size), String(enlarge), ...formats),
    ) as FormatMeasurement[];
}

function benchScale(directory: string): void {
  console.log(
    'haze, without the disk. “Per cell” is the time for a cell at the large size over that at the usual one.',
  );
  const rows: Record<string, object> = {};
  for (const [usual, large, cellRatio] of [
    [createFlatGrid(1024), createFlatGrid(4096), 16],
    [createSolidGrid(128), createSolidGrid(256), 8],
  ] as const) {
    const measureUsual = createExportMeasurer('haze', usual, directory);
    const usualResults = measureUsual(1).map(({ format }) => measureUsual(1, format)[0]);
    const measureLarge = createExportMeasurer('haze', large, directory);
    for (const { format, seconds } of usualResults) {
      const [largeResult] = measureLarge(1, format);
      const [enlarged] = measureLarge(2, format);
      rows[`${usual.shape} ${format}`] = {
        'usual s': roundToTwoDigits(seconds),
        'large s': roundToTwoDigits(largeResult.seconds),
        'per cell': roundToTwoDigits(largeResult.seconds / seconds / cellRatio),
        'large MB': roundToTwoDigits(largeResult.bytes / 1e6),
        '×2 s': roundToTwoDigits(enlarged.seconds),
        'peak MB': Math.round(Math.max(largeResult.peakBytes, enlarged.peakBytes) / 1e6),
      };
    }
  }
  console.table(rows);
}

function benchEstimates(directory: string): void {
  const examples = readdirSync('examples').filter((name) => name.endsWith('.jsonc'));
  const worlds = [
    ...vectors.worlds.map(({ name }) => name),
    ...examples.map((name) => resolve('examples', name)),
  ];
  console.log(
    `Estimated over written, for ${worlds.length} worlds at 256² and 64³, exact and enlarged 3 times.`,
  );
  const rows: Record<string, object> = {};
  for (const grid of [createFlatGrid(256), createSolidGrid(64)]) {
    const measurements = worlds.flatMap((world) => {
      const measure = createExportMeasurer(world, grid, directory);
      return [...measure(1), ...measure(3)];
    });
    for (const format of new Set(measurements.map((measurement) => measurement.format))) {
      const ofFormat = measurements.filter((measurement) => measurement.format === format);
      const ratios = ofFormat.map(({ estimate, bytes }) => estimate.bytes / bytes);
      rows[`${grid.shape} ${format}`] = {
        'bytes, least': roundToTwoDigits(Math.min(...ratios)),
        median: roundToTwoDigits(computeMedian(ratios)),
        most: roundToTwoDigits(Math.max(...ratios)),
        'time, median': roundToTwoDigits(
          computeMedian(ofFormat.map(({ estimate, seconds }) => estimate.work / 1e9 / seconds)),
        ),
      };
    }
  }
  console.table(rows);
}

export async function benchFormats(): Promise<void> {
  await build({
    configFile: false,
    logLevel: 'warn',
    ssr: { noExternal: true },
    build: { ssr: 'bench/formats-child.ts', outDir: 'out/bench' },
  });
  const directory = mkdtempSync(join(tmpdir(), 'ninety-bench-'));
  try {
    benchScale(directory);
    benchEstimates(directory);
  } finally {
    rmSync(directory, { recursive: true });
  }
}
