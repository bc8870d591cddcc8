// Runs the product and the C baseline as processes, and reads their own timings.
import { spawnSync, type SpawnSyncOptions, type SpawnSyncReturns } from 'node:child_process';
import { createHash } from 'node:crypto';
import { dirname } from 'node:path';
import { build } from 'vite';
import { type Grid, toResolution } from '../src/core/receiver/grid';

export const CLI_PATH = 'out/cli/ninety.js';
const WARM_SCRIPT = 'out/bench/warm-child.js';
const BASELINE_PATH = 'out/baseline';
const USAGE_REPORTER_URL =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

export interface Timing {
  readonly seconds: number;
  readonly fingerprint: string;
}

export interface RealizeTiming extends Timing {
  readonly updates: number;
  readonly peakBytes: number;
}

function runProcess(
  command: string,
  args: string[],
  options: SpawnSyncOptions = {},
): SpawnSyncReturns<Buffer> {
  const result = spawnSync(command, args, { maxBuffer: Infinity, ...options, encoding: 'buffer' });
  if (result.status !== 0) throw new Error(`${command} failed: ${String(result.error ?? result.stderr)}`);
  return result;
}

function toGridArguments(grid: Grid): string[] {
  const { shape, size } = toResolution(grid);
  return [shape, String(size)];
}

export function compileBaseline(): void {
  runProcess('cc', ['-O3', '-march=native', '-fopenmp', 'bench/baseline.c', '-lm', '-o', BASELINE_PATH]);
}

/** Bundled as the product is, since code that is loaded module by module calls its imports far more slowly. */
export async function compileWarmScript(): Promise<void> {
  const options = { ssr: 'bench/warm-child.ts', outDir: dirname(WARM_SCRIPT), target: 'node26' };
  await build({
    configFile: false,
    logLevel: 'error',
    assetsInclude: ['**/*.wasm'],
    ssr: { noExternal: true, external: ['webgpu'] },
    build: options,
  });
}

export function timeWarmBuild(message: Buffer, grid: Grid, threads: number): number {
  return Number(
    runProcess(process.execPath, [
      WARM_SCRIPT,
      message.toString('base64url'),
      ...toGridArguments(grid),
      String(threads),
    ]).stdout,
  );
}

export function timeBaseline(message: Buffer, grid: Grid, threads: number): Timing {
  const env = { ...process.env, OMP_NUM_THREADS: String(threads) };
  const { stdout, stderr } = runProcess(BASELINE_PATH, [message.toString('hex'), ...toGridArguments(grid)], {
    env,
  });
  return {
    seconds: parseFloat(stderr.toString()),
    fingerprint: createHash('sha256').update(stdout).digest('hex'),
  };
}

/** A cold process: its time includes WebAssembly's warm-up and waiting for threads to start. */
export function timeRealize(message: Buffer, grid: Grid, threads: number, engine = 'cpu'): RealizeTiming {
  const [shape, size] = toGridArguments(grid);
  const args = [
    'realize',
    '-',
    '--shape',
    shape,
    '--size',
    size,
    '--threads',
    String(threads),
    '--engine',
    engine,
  ];
  const { json, peakBytes } = runNinety<Timing & { updates: number }>(args, message);
  return { ...json, peakBytes };
}

export interface ProcessUsage<T> {
  readonly json: T;
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly peakBytes: number;
}

/** The whole process, start-up included. */
export function runNinety<T>(args: string[], input?: Buffer): ProcessUsage<T> {
  const startTime = performance.now();
  const { stdout, stderr } = runProcess(
    process.execPath,
    ['--import', USAGE_REPORTER_URL, CLI_PATH, ...args, '--json'],
    {
      input,
    },
  );
  const seconds = (performance.now() - startTime) / 1000;
  const usage = JSON.parse(stderr.toString().trim().split('\n').at(-1) ?? '') as NodeJS.ResourceUsage;
  const cpuSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return { json: JSON.parse(stdout.toString()) as T, seconds, cpuSeconds, peakBytes: 1024 * usage.maxRSS };
}

export function timeNode(args: string[]): number {
  const startTime = performance.now();
  runProcess(process.execPath, args);
  return performance.now() - startTime;
}

export function computeMedian(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
