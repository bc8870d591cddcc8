// The drift report, version 1. Changing a key or its position changes users' files: see docs/drift.md.
import * as z from 'zod';
import { MATERIAL_COUNT } from '#core/message/model';

export const DRIFT_REPORT_HEADER = { format: 'ninety-drift', formatVersion: 1 } as const;

const PROFILE_BAND_COUNT = 16;

export const storedShapeSchema = z.enum(['flat', 'solid']);
export const materialValuesSchema = z.array(z.number()).length(MATERIAL_COUNT);
export const storedProfileSchema = z.array(materialValuesSchema).length(PROFILE_BAND_COUNT);

const storedRowSchema = z.object({
  size: z.int(),
  budget: z.int().nullable(),
  sweeps: z.int(),
  seeds: z.int(),
  tooSmall: z.boolean(),
  shares: materialValuesSchema,
  drift: z.number().nullable(),
  verdict: z.enum(['same', 'adrift', 'too-few-seeds', 'reference']),
  shift: z.number(),
  material: z.int(),
  shiftRange: z.tuple([z.number(), z.number()]).nullable(),
  noiseFloor: z.number().nullable(),
  foldChanges: z.array(z.int()),
  profile: storedProfileSchema,
  byHeight: z.array(z.object({ shift: z.number(), material: z.int(), chance: z.number().nullable() })),
});
export type StoredComparisonRow = z.infer<typeof storedRowSchema>;

/** Also an element of `drift` in report.json. */
export const storedComparisonSchema = z.object({
  world: z.string(),
  message: z.string(),
  shape: storedShapeSchema,
  materials: z.array(z.object({ name: z.string(), colour: z.string() })),
  warnings: z.array(z.object({ code: z.string(), message: z.string() })),
  referenceSize: z.int(),
  noiseFloor: z.number().nullable(),
  sizes: z.array(storedRowSchema),
  budgets: z.array(storedRowSchema),
});
export type StoredComparison = z.infer<typeof storedComparisonSchema>;

/** Ninety writes drift reports and never reads one, so this has no `StoredFormat`. */
export const storedDriftReportSchema = z.object({
  format: z.literal(DRIFT_REPORT_HEADER.format),
  formatVersion: z.literal(DRIFT_REPORT_HEADER.formatVersion),
  drift: z.array(storedComparisonSchema),
  builds: z.array(
    z.object({
      world: z.string(),
      message: z.string(),
      shape: storedShapeSchema,
      size: z.int(),
      seed: z.int(),
      budget: z.int().nullable(),
      fingerprint: z.string(),
      counts: materialValuesSchema,
    }),
  ),
});
export type StoredDriftReport = z.infer<typeof storedDriftReportSchema>;
