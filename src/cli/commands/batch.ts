import { dirname } from 'node:path';
import type { Command } from 'commander';
import { planExports } from '#batch/plan/exports';
import { serializeRecipe } from '#batch/plan/recipe';
import { toStoredBatchReport } from '#batch/report/report';
import { Batch } from '#batch/batch';
import { parseShard } from '#batch/plan/shards';
import { createSuccess, createFailure } from '#core/input/result';
import { ExportDirectory } from '#main/export/export-directory';
import { setHandler } from '../command';
import { readRecipeArguments, type RecipeCommandOptions, resolveRecipe } from '../input/recipe';
import { addBuildOptions, addFilterOptions, addMultiWorldOptions, FORMATS_HELP } from '../options/build';
import { createOverwriteOption, joinRepeatedOption, parseNonNegativeInteger } from '../options/common';
import { checkOutput, createContentCheck, writeOutput } from '../output/files';
import { formatBatchReport } from '../output/reports';
import type { CommandResult } from '../output/result';
import { type SchedulerCommandOptions, withScheduler } from '../runtime/scheduler';

interface BatchOptions extends SchedulerCommandOptions, RecipeCommandOptions {
  readonly out?: string;
  readonly overwrite?: boolean;
  readonly shard?: string;
  readonly saveRecipe?: string;
}

export function defineBatchCommand(command: Command): void {
  addMultiWorldOptions(command)
    .option('--glow <sizes>', 'also paint each world’s glow, such as 1920x1080,512', joinRepeatedOption)
    .option('--seeds <n>', 'the message’s seed and those after it (default: 1)', parseNonNegativeInteger)
    .option('--formats <list>', `${FORMATS_HELP} (default: png)`, joinRepeatedOption)
    .option('--out <folder>', 'where the files, report.json and report.html go')
    .addOption(createOverwriteOption())
    .option('--recipe <file>', 'run a saved batch; other options take the place of its values')
    .option('--save-recipe <file>', 'save this batch; without --out, do nothing else')
    .option('--shard <i/n>', 'do one of n parts, from 1');
  addFilterOptions(command);
  addBuildOptions(command);
  setHandler(command, runBatchCommand);
}

async function runBatchCommand(args: string[], options: BatchOptions): Promise<CommandResult> {
  const { out, overwrite, saveRecipe, maxUpdates } = options;
  if (out === '' || (out === undefined && (saveRecipe === undefined || options.dryRun)))
    return createFailure('bad-usage', '--out must specify the output directory.');
  const shard = options.shard === undefined ? createSuccess(null) : parseShard(options.shard);
  if (!shard.ok) return shard;
  const createRecipe = await readRecipeArguments(args, options);
  if (!createRecipe.ok) return createRecipe;
  const resolved = await resolveRecipe(createRecipe.value(out ?? '.'), options);
  if (!resolved.ok) return resolved;
  const plan = planExports(resolved.value.recipe, maxUpdates);
  if (!plan.ok) return plan;

  if (saveRecipe !== undefined && !options.dryRun) {
    const chunks = [Buffer.from(serializeRecipe(createRecipe.value(dirname(saveRecipe))))];
    const replaceable = await checkOutput(saveRecipe, { command: 'batch', overwrite }, [
      createContentCheck(() => chunks),
    ]);
    if (!replaceable.ok) return replaceable;
    const saved = await writeOutput(saveRecipe, 'batch', chunks);
    if (!saved.ok) return { ...saved, status: 1 };
  }
  if (out === undefined)
    return createSuccess({ json: () => ({ recipe: saveRecipe }), lines: () => [`Wrote ${saveRecipe}`] });

  const directory = new ExportDirectory(out);
  const batch = await Batch.open(plan.value, directory, { overwrite, shard: shard.value });
  if (!batch.ok) return batch;
  const { pendingJobs: toDo, pendingGlows: glowsToDo, upToDateCount: upToDate } = batch.value;
  const unread = resolved.value.unreadFileMessages;
  const workload = {
    jobs: toDo,
    glows: glowsToDo,
    options: plan.value.options,
    outputDirectory: { path: out, run: directory.run },
    upToDateCount: upToDate,
  };
  return withScheduler(workload, options, async (host) => {
    const report = await batch.value.run(host);
    return createSuccess({
      failed: report.cancelled || report.failures.length + unread.length > 0,
      json: () => ({
        ...toStoredBatchReport(report),
        jobs: report.jobs.values(),
        ...(unread.length > 0 && { unread }),
      }),
      lines: () => [...formatBatchReport(report, out, upToDate), ...unread],
    });
  });
}
