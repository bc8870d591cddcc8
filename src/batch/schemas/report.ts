// report.json, version 1. Changing a key or its position changes users' files: see docs/batches.md.
import * as z from 'zod';
import type { StoredFormat } from '#core/input/stored-format';
import { storedComparisonSchema } from './drift-report';
import { storedRecipeSchema } from './recipe';
import { buildRecordSchema, glowRecordSchema, storedJobSchema } from './records';

export const BATCH_REPORT_HEADER = { format: 'ninety-report', formatVersion: 1 } as const;

/** What this release writes. */
export const storedBatchReportSchema = z.object({
  format: z.literal(BATCH_REPORT_HEADER.format),
  formatVersion: z.literal(BATCH_REPORT_HEADER.formatVersion),
  cancelled: z.boolean(),
  recipe: storedRecipeSchema,
  shard: z.object({ index: z.int(), count: z.int() }).nullable(),
  missingShards: z.array(z.int()),
  jobs: z.array(buildRecordSchema),
  glows: z.array(glowRecordSchema),
  failures: z.array(
    z.object({
      job: z.string(),
      error: z.object({ code: z.string(), offset: z.number().nullable(), message: z.string() }),
    }),
  ),
  drift: z.array(storedComparisonSchema),
  earlierJobs: z.array(storedJobSchema),
});
export type StoredBatchReport = z.infer<typeof storedBatchReportSchema>;

/** The keys that a later batch reads. Earlier releases wrote version 1 without the optional ones. */
const readableReportSchema = z.object({
  cancelled: z.boolean(),
  recipe: z.unknown().optional(),
  shard: storedBatchReportSchema.shape.shard.optional(),
  jobs: z.array(storedJobSchema),
  glows: z.array(storedJobSchema).default([]),
  failures: storedBatchReportSchema.shape.failures,
  earlierJobs: z.array(storedJobSchema),
});

export const BATCH_REPORT_FORMAT: StoredFormat<z.infer<typeof readableReportSchema>> = {
  name: BATCH_REPORT_HEADER.format,
  description: 'report',
  version: BATCH_REPORT_HEADER.formatVersion,
  schema: readableReportSchema,
  errorCodes: { invalid: 'foreign-report' },
};
