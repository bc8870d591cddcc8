// `realize --stop-at`. The field is written raw, because other formats' metadata would identify it as the finished world.
import { extname } from 'node:path';
import type { ExportOptions } from '#core/export/options';
import { createSuccess, createFailure } from '#core/input/result';
import { BuildStepper } from '#core/receiver/build-stepper';
import { computeFingerprint } from '#core/receiver/field';
import { formatGrid, type Resolution, toResolution } from '#core/receiver/grid';
import { describeCheckpoint } from '#core/receiver/diagnostics/checkpoints';
import { planBuild } from '#core/receiver/plan';
import { withDiagnosticContext } from '../diagnostics/context';
import type { BuildCommandOptions } from '../options/build';
import { checkOutput, createContentCheck, writeOutput } from '../output/files';
import type { CommandResult } from '../output/result';

interface PartialBuildOptions extends BuildCommandOptions, Resolution, Partial<ExportOptions> {
  readonly out?: string[];
  readonly format?: string;
  readonly overwrite?: boolean;
}

export async function runPartialBuild(
  argument: string,
  stopAt: string,
  options: PartialBuildOptions,
): Promise<CommandResult> {
  const { out: paths = [], overwrite, format, tidy, enlarge, cellSize } = options;
  if ((tidy ?? enlarge ?? cellSize) !== undefined)
    return createFailure('bad-usage', '--stop-at cannot be combined with --tidy, --enlarge or --cell-size.');
  if (paths.some((path) => path === '-' || (format ?? extname(path).slice(1)).toLowerCase() !== 'raw'))
    return createFailure(
      'bad-format',
      '--stop-at requires .raw files for --out; other formats would be mistaken for the finished world.',
    );

  return withDiagnosticContext(argument, { ...options, at: stopAt }, async (context) => {
    const { name, message, grid, engine, checkpoint } = context;
    const plan = planBuild(message, grid);
    using stepper = new BuildStepper(plan, engine);
    const field = await stepper.advanceTo(checkpoint.index, context);
    for (const path of paths) {
      const replaceable = await checkOutput(path, { command: 'realize', overwrite }, [
        createContentCheck(() => [field.cells]),
      ]);
      if (!replaceable.ok) return { ...replaceable, status: 1 };
    }
    for (const path of paths) {
      const written = await writeOutput(path, 'realize', [field.cells]);
      if (!written.ok) return { ...written, status: 1 };
    }
    const finished = checkpoint.index === plan.lastCheckpoint;
    const fingerprintAtStop = await computeFingerprint(field.cells);
    return createSuccess({
      json: () => ({
        ...toResolution(grid),
        stoppedAt: checkpoint.name,
        finished,
        fingerprintAtStop,
        file: paths.at(0) ?? null,
      }),
      lines: () => [
        `${name}, ${grid.shape} ${formatGrid(grid)}: stopped after ${describeCheckpoint(checkpoint)}`,
        finished ? 'That is the last point, so the world is finished.' : 'Unfinished: this is not the world.',
        `${checkpoint.name} ${fingerprintAtStop}`,
        ...(paths.length === 0 ? [] : [`\nWrote ${paths.join(', ')}`]),
      ],
    });
  });
}
