// Manages the lifetime of a command's build service, progress bar and SIGINT handler.
import { SingleBar } from 'cli-progress';
import { describeTimeLeft } from '#core/util/duration';
import { catchCancellation, isCancelled } from '#core/input/result';
import type { Engine } from '#core/receiver/engine';
import type { TaskOptions } from '#core/util/task';
import { BuildService } from '#engines/build-service';
import { createNodeHost } from '#engines/hosts/node';
import { EnginePool } from '#engines/pool';
import type { BuildCommandOptions } from '../options/build';
import type { CommandResult } from '../output/result';

const BAR_STEP_COUNT = 1000;

/** Shows the bar, with the remaining time if given an estimate, and returns the task options that update it. */
export type StartProgressBar = (estimatedSeconds?: number) => TaskOptions;

/** Ctrl+C aborts the options' signal, and the command then exits with 1. */
export async function withProgressBar(
  run: (startProgressBar: StartProgressBar) => Promise<CommandResult>,
): Promise<CommandResult> {
  const controller = new AbortController();
  const { signal } = controller;
  const abort = (): void => controller.abort();
  process.once('SIGINT', abort);
  // The bar draws nothing unless stderr is a terminal.
  const bar = new SingleBar({
    format: '{bar} {percentage}%  {duration_formatted}  {remaining}',
    clearOnComplete: true,
    barCompleteChar: '█',
    barIncompleteChar: '░',
  });
  const startProgressBar: StartProgressBar = (estimatedSeconds) => {
    const startTime = performance.now();
    bar.start(BAR_STEP_COUNT, 0, { remaining: '' });
    const onProgress = (fraction: number): void => {
      const elapsedSeconds = (performance.now() - startTime) / 1000;
      const remaining = estimatedSeconds ? describeTimeLeft(fraction, elapsedSeconds, estimatedSeconds) : '';
      bar.update(Math.floor(fraction * BAR_STEP_COUNT), { remaining });
    };
    return { signal, onProgress };
  };
  try {
    const result = await catchCancellation(run(startProgressBar), { signal });
    return !result.ok && isCancelled(result) ? { ...result, status: 1 } : result;
  } finally {
    bar.stop();
    process.off('SIGINT', abort);
  }
}

export async function withBuildService(
  threads: number | undefined,
  run: (service: BuildService, startProgressBar: StartProgressBar) => Promise<CommandResult>,
): Promise<CommandResult> {
  const service = new BuildService(new EnginePool(createNodeHost(threads)));
  try {
    return await withProgressBar((startProgressBar) => run(service, startProgressBar));
  } finally {
    await service.dispose();
  }
}

/** For a command that drives one engine itself. `cost` is the number of updates that it expects to run. */
export function withEngine(
  { engine, threads }: Pick<BuildCommandOptions, 'engine' | 'threads'>,
  cost: number,
  run: (engine: Engine, options: TaskOptions) => Promise<CommandResult>,
): Promise<CommandResult> {
  return withBuildService(threads, async (service, startProgressBar) => {
    const result = await service.run({ engine, cost }, run, startProgressBar());
    return result.ok ? result.value : result;
  });
}
