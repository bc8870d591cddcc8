import type { Command } from 'commander';
import { prefixError, createSuccess } from '#core/input/result';
import { formatGrid, validateGrid, type Resolution, toResolution } from '#core/receiver/grid';
import { compareField } from '#core/receiver/diagnostics/compare';
import { captureSnapshot } from '#core/receiver/diagnostics/explain';
import { describeCheckpoint } from '#core/receiver/diagnostics/checkpoints';
import { parseExternalField } from '#core/receiver/diagnostics/external-field';
import { describeComparison } from '#core/receiver/diagnostics/format';
import { setHandler } from '../command';
import { withDiagnosticContext } from '../diagnostics/context';
import {
  EXPLAIN_PURPOSE,
  formatExplainCommand,
  formatNextCommand,
  formatNextStep,
} from '../diagnostics/next-command';
import { checkStdinUsedOnce, getInputName, readInputBytes } from '../input/file';
import {
  addBuildOptions,
  addSingleWorldOptions,
  type BuildCommandOptions,
  CHECKPOINT_HELP,
} from '../options/build';
import { toFieldComparisonJson } from '../output/json';
import type { CommandResult } from '../output/result';

interface CompareOptions extends BuildCommandOptions, Partial<Resolution> {
  readonly at: string;
}

export function defineCompareCommand(command: Command): void {
  addSingleWorldOptions(command, { isResolutionRequired: false })
    .argument(
      '<theirs>',
      'a raw field, whose length gives the shape and size where it can; or - for standard input',
    )
    .option('--at <point>', CHECKPOINT_HELP, 'end');
  addBuildOptions(command);
  setHandler(command, runCompareCommand);
}

async function runCompareCommand(
  argument: string,
  path: string,
  options: CompareOptions,
): Promise<CommandResult> {
  const stdinCheck = checkStdinUsedOnce(argument, path);
  if (!stdinCheck.ok) return stdinCheck;
  const requestedGrid =
    options.size === undefined ? null : validateGrid(options.shape ?? 'flat', options.size);
  if (requestedGrid?.ok === false) return requestedGrid;
  const bytes = await readInputBytes(path);
  const parsed = bytes.ok ? prefixError(getInputName(path), parseExternalField(bytes.value, options)) : bytes;
  if (!parsed.ok) return parsed;
  const { field, faults } = parsed.value;
  const { shape, size } = toResolution(field);

  return withDiagnosticContext(argument, { ...options, shape, size }, async (context) => {
    const { name, materialNames, checkpoint, grid } = context;
    const snapshot = await captureSnapshot(context, checkpoint);
    const comparison = await compareField(context, snapshot, field.cells);
    const same = comparison.differing === 0 && faults.length === 0;
    const isFinished = options.at === 'end';
    // By the end, a difference has spread far from its cause.
    const traceCommand =
      comparison.first && formatNextCommand(['trace', context.argument], grid, { against: 'THEIR.trace' });
    const next = comparison.whole
      ? null
      : isFinished
        ? traceCommand
        : formatExplainCommand(context, checkpoint, comparison);
    return createSuccess({
      failed: !same,
      json: () => ({
        same,
        shape,
        size,
        point: checkpoint.name,
        faults,
        ...toFieldComparisonJson(comparison),
        next,
      }),
      lines: () => [
        `${name}, ${shape} ${formatGrid(grid)}, ${isFinished ? 'finished' : `after ${describeCheckpoint(checkpoint)}`}`,
        ...(faults.length > 0 ? [`${getInputName(path)} is not a raw field. ${faults.join(' ')}`] : []),
        ...describeComparison(comparison, materialNames),
        ...formatNextStep(
          next,
          isFinished ? 'print your trace and find the point at which the builds part' : EXPLAIN_PURPOSE,
        ),
      ],
    });
  });
}
