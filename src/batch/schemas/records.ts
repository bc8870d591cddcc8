// The record of one job: a line of the journal, and an element of `jobs`, `glows` or `earlierJobs` in report.json.
// Changing a key or its position changes users' files: see docs/batches.md.
import * as z from 'zod';
import { FORMAT_NAMES } from '#core/export/formats';
import { parseJsonAs } from '#core/input/json';
import { materialValuesSchema, storedProfileSchema, storedShapeSchema } from './drift-report';

export const storedOwnerSchema = z.object({
  slug: z.string().refine((slug) => /^[\p{L}\p{N}][\p{L}\p{N}\p{M}-]*$/u.test(slug)),
  keys: z.array(z.string()),
  alias: z.string().optional(),
  content: z.string(),
});
export type StoredOwner = z.infer<typeof storedOwnerSchema>;

const fileRecordSchema = z.object({
  name: z.string(),
  sha256: z.string(),
  bytes: z.int(),
  format: z.enum(FORMAT_NAMES),
});
export type FileRecord = z.infer<typeof fileRecordSchema>;

export const buildRecordSchema = z.object({
  job: z.string(),
  world: z.string(),
  /** Absent in the records of release 0.2.0 and earlier. */
  owner: storedOwnerSchema.optional(),
  /** base64url, with this job's seed. */
  message: z.string(),
  shape: storedShapeSchema,
  size: z.int(),
  seed: z.int(),
  fingerprint: z.string(),
  counts: materialValuesSchema,
  sweeps: z.number(),
  updates: z.number(),
  frozen: z.boolean(),
  stages: z.array(z.object({ sweeps: z.int(), frozen: z.boolean() })),
  marks: z.array(
    z.object({
      stage: z.int(),
      mark: z.int(),
      material: z.int(),
      stamped: z.int(),
      kept: z.int(),
      held: z.int(),
    }),
  ),
  engine: z.string(),
  seconds: z.number(),
  profile: storedProfileSchema,
  /** The filters applied to the cells before writing. Empty if the files are exact. */
  filters: z.array(z.string()),
  /** A hash of every input that determines the files' bytes. */
  inputs: z.string(),
  /** The file count of each format. */
  formats: z.partialRecord(z.enum(FORMAT_NAMES), z.int()),
  files: z.array(fileRecordSchema),
});
export type BuildRecord = z.infer<typeof buildRecordSchema>;

export const glowRecordSchema = z.object({
  job: z.string(),
  world: z.string(),
  /** The message that the glow was derived from. Null for a chosen glow. */
  message: z.string().nullable(),
  shape: z.literal('glow'),
  width: z.int(),
  height: z.int(),
  link: z.string(),
  adapter: z.string(),
  seconds: z.number(),
  inputs: z.string(),
  owner: storedOwnerSchema.optional(),
  files: z.array(fileRecordSchema),
});
export type GlowRecord = z.infer<typeof glowRecordSchema>;

/** A record written by any release. Only its files are validated; its other keys are copied to the next report. */
export const storedJobSchema = z.looseObject({
  files: z.array(z.looseObject({ name: z.string(), sha256: z.string() })),
});
export type StoredJob = z.infer<typeof storedJobSchema>;

/** The keys that identify a record's world. */
export const recordIdentitySchema = z.object({
  owner: storedOwnerSchema.optional(),
  world: z.string(),
  message: z.string().nullable(),
  link: z.string().optional(),
  shape: z.string(),
  files: z.array(z.object({ name: z.string() })),
});
export type RecordIdentity = z.infer<typeof recordIdentitySchema>;

const reusableBuildSchema = buildRecordSchema.pick({
  job: true,
  inputs: true,
  fingerprint: true,
  sweeps: true,
  counts: true,
  profile: true,
  formats: true,
});
const reusableGlowSchema = glowRecordSchema.pick({ job: true, shape: true, inputs: true });

/** Validates the keys that a later batch computes with. */
export function isBuildRecord(job: StoredJob): job is StoredJob & BuildRecord {
  return reusableBuildSchema.safeParse(job).success;
}

/** Validates the keys that a later batch computes with. */
export function isGlowRecord(job: StoredJob): job is StoredJob & GlowRecord {
  return reusableGlowSchema.safeParse(job).success;
}

export function formatJournalLine(record: BuildRecord | GlowRecord): string {
  return JSON.stringify(record);
}

/** A line has no format header. Returns null for an invalid line, such as one truncated by a kill. */
export function parseJournalLine(line: string): StoredJob | null {
  const job = parseJsonAs(line, storedJobSchema, 'bad-note');
  return job.ok ? job.value : null;
}
