// Plans a batch that writes files. It has format and report size limits that a drift measurement does not.
import prettyBytes from 'pretty-bytes';
import { validateFormat } from '#core/export/formats';
import { MAX_FILE_BYTES } from '#core/input/limits';
import { prefixError, createFailure, type Result } from '#core/input/result';
import { estimateRecordBytes } from './estimate';
import { type BatchPlan, planBatch } from './plan';
import type { Recipe } from './recipe';

/** A resume reads the report back. The other half of the file size limit is reserved for `earlierJobs`. */
const MAX_REPORT_BYTES = MAX_FILE_BYTES / 2;

export function planExports(recipe: Recipe, maxUpdates?: number): Result<BatchPlan> {
  const plan = planBatch(recipe, { maxUpdates });
  if (!plan.ok) return plan;
  const { jobs } = plan.value;
  const usedFormats = new Set(jobs.flatMap(({ formats }) => formats));
  // A job skips the formats that do not support its shape, but a batch must write at least one file.
  if (usedFormats.size === 0 && jobs.length > 0) {
    const unsupportedMessage = `None of the formats (${recipe.formats.join(', ')}) supports a ${jobs[0].grid.shape} world.`;
    return createFailure(
      'bad-format',
      recipe.formats.length === 0 ? 'Choose at least one format.' : unsupportedMessage,
    );
  }
  for (const { name, vocabulary } of recipe.worlds) {
    for (const format of usedFormats) {
      const formatCheck = prefixError(name, validateFormat(format, vocabulary));
      if (!formatCheck.ok) return formatCheck;
    }
  }
  const reportBytes = jobs.reduce((sum, job) => sum + estimateRecordBytes(job), 0);
  return reportBytes <= MAX_REPORT_BYTES
    ? plan
    : createFailure(
        'too-many-jobs',
        `Estimated report size ${prettyBytes(reportBytes)} exceeds the maximum of ${MAX_REPORT_BYTES / 2 ** 20} MB. Split the batch across several output directories.`,
      );
}
