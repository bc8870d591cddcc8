import { extname } from 'node:path';
import type { Command } from 'commander';
import type { WorldComparison } from '#batch/drift/comparisons';
import { DRIFT_FORMATS, createDriftFile, type DriftFormat } from '#batch/drift/files';
import { type BatchPlan, planBatch } from '#batch/plan/plan';
import { parseIntegerList } from '#batch/plan/recipe';
import {
  DEFAULT_DRIFT_SEED_COUNT,
  createDriftReport,
  measurePlanDrift,
  toStoredDriftReport,
} from '#batch/drift/measure';
import { createSuccess, createFailure } from '#core/input/result';
import { formatComparisonRowName } from '#core/measure/format';
import { toResolution } from '#core/receiver/grid';
import { setHandler } from '../command';
import { readRecipeArguments, type RecipeCommandOptions, resolveRecipe } from '../input/recipe';
import { addBuildOptions, addMultiWorldOptions } from '../options/build';
import {
  collectRepeatedOption,
  createOverwriteOption,
  joinRepeatedOption,
  parseDecimalOption,
  parseNonNegativeInteger,
} from '../options/common';
import { checkOutput, writeOutput } from '../output/files';
import { formatDriftReport } from '../output/reports';
import type { CommandResult } from '../output/result';
import { type SchedulerCommandOptions, withScheduler } from '../runtime/scheduler';

interface DriftOptions extends SchedulerCommandOptions, RecipeCommandOptions {
  readonly maxDrift?: number;
  readonly out?: string[];
  readonly overwrite?: boolean;
}

/** An element of `exceeded` in `--json` output. */
interface DriftViolation {
  readonly world: string;
  readonly at: string;
  readonly drift: number;
}

export function defineDriftCommand(command: Command): void {
  addMultiWorldOptions(command)
    .option('--seeds <n>', 'the message’s seed and those after it (default: 8)', parseNonNegativeInteger)
    .option(
      '--budgets <list>',
      'also try these budgets, such as 4,48, at the reference size',
      joinRepeatedOption,
    )
    .option('--max-drift <points>', 'exit with 1 if any drift is larger', parseDecimalOption)
    .option(
      '--out <file>',
      'write the report as .html, .json or .csv; may be repeated',
      collectRepeatedOption,
    )
    .addOption(createOverwriteOption());
  addBuildOptions(command);
  setHandler(command, runDriftCommand);
}

async function runDriftCommand(args: string[], options: DriftOptions): Promise<CommandResult> {
  const { maxDrift, maxUpdates, out = [] } = options;
  const files: [path: string, format: DriftFormat][] = [];
  for (const path of out) {
    const format = DRIFT_FORMATS.find((name) => `.${name}` === extname(path).toLowerCase());
    if (!format) return createFailure('bad-format', `--out must end in .html, .json or .csv; got “${path}”.`);
    const replaceable = await checkOutput(path, { command: 'drift', overwrite: options.overwrite });
    if (!replaceable.ok) return replaceable;
    files.push([path, format]);
  }
  const budgets = parseIntegerList(options.budgets ?? '', 'budget');
  if (!budgets.ok) return budgets;
  const recipe = await readRecipeArguments(args, { seeds: DEFAULT_DRIFT_SEED_COUNT, ...options });
  const resolved = recipe.ok ? await resolveRecipe({ ...recipe.value('.'), formats: [] }, options) : recipe;
  if (!resolved.ok) return resolved;
  const plan = planBatch(resolved.value.recipe, { maxUpdates, budgets: budgets.value });
  if (!plan.ok) return plan;
  if (maxDrift !== undefined && !hasComparisons(plan.value))
    return createFailure('no-sizes', '--max-drift requires two sizes of one shape, or --budgets.');

  return withScheduler(plan.value, options, async (host) => {
    const measurements = await measurePlanDrift(
      plan.value,
      host,
      files.some(([, format]) => format === 'html'),
    );
    if (!measurements.ok) return { ...measurements, status: 1 };
    const writtenPaths: string[] = [];
    const errorMessages = [...resolved.value.unreadFileMessages];
    for (const [path, format] of files) {
      const saved = await writeOutput(
        path,
        'drift',
        createDriftFile(path, format, plan.value, measurements.value).chunks,
      );
      if (saved.ok) writtenPaths.push(path);
      else errorMessages.push(saved.error.message);
    }
    const report = createDriftReport(plan.value, measurements.value);
    const exceeded = findDriftViolations(maxDrift ?? Infinity, report.drift);
    return createSuccess({
      failed: exceeded.length + errorMessages.length > 0,
      json: () => ({ ...toStoredDriftReport(report), exceeded, problems: errorMessages }),
      lines: () => [
        ...formatDriftReport(report.drift),
        ...writtenPaths.map((path) => `Wrote ${path}`),
        ...errorMessages,
        ...exceeded.map(
          ({ world, at, drift }) =>
            `${world} at ${at} drifts ${drift.toFixed(2)} points, over the limit of ${maxDrift}.`,
        ),
      ],
    });
  });
}

function hasComparisons({ jobs, referenceSizes: references }: BatchPlan): boolean {
  return jobs.some(
    ({ grid, budget }) => budget !== undefined || toResolution(grid).size !== references[grid.shape],
  );
}

function findDriftViolations(maxDrift: number, comparisons: readonly WorldComparison[]): DriftViolation[] {
  return comparisons.flatMap(({ world, shape, ...comparison }) =>
    (['sizes', 'budgets'] as const).flatMap((dimension) =>
      comparison[dimension].flatMap((row) => {
        const at = `${dimension === 'budgets' ? `${formatComparisonRowName(shape, 'sizes', row)}, ` : ''}${formatComparisonRowName(shape, dimension, row)}`;
        return row.drift !== null && row.drift > maxDrift ? { world, at, drift: row.drift } : [];
      }),
    ),
  );
}
