// Measures drift: builds a plan's jobs to compare them, and exports no files.
import { CANCELLED, prefixError, createSuccess, type Failure, type Result } from '#core/input/result';
import { toBase64url } from '#core/message/text';
import { toResolution } from '#core/receiver/grid';
import { encodeMessage } from '#core/sender/encode';
import {
  type BuildMeasurement,
  compareWorldBuilds,
  toStoredComparison,
  type WorldComparison,
} from './comparisons';
import { type SchedulerHost, runJobs } from '../jobs/scheduler';
import type { BuildJob, BatchPlan } from '../plan/plan';
import { DRIFT_REPORT_HEADER, type StoredDriftReport } from '../schemas/drift-report';

/** Detects a shift of three noise floors in nearly every trial; see docs/drift.md. */
export const DEFAULT_DRIFT_SEED_COUNT = 8;

interface DriftMeasurement extends BuildMeasurement {
  readonly fingerprint: string;
  /** A PNG of the field. Only a job with the message's own seed has one. */
  readonly image: Uint8Array | null;
}

/** By file stem. */
export type DriftMeasurements = ReadonlyMap<string, DriftMeasurement>;

export interface DriftReport {
  readonly drift: WorldComparison[];
  readonly builds: { readonly job: BuildJob; readonly measurement: DriftMeasurement }[];
}

/** Stops at the first failure, because a verdict on a subset of the seeds would look like a complete one. */
export async function measurePlanDrift(
  { jobs, options }: BatchPlan,
  host: SchedulerHost,
  includeImages: boolean,
): Promise<Result<DriftMeasurements>> {
  const measurements = new Map<string, DriftMeasurement>();
  let failure: Failure = CANCELLED;
  const isComplete = await runJobs(
    {
      jobs,
      exportOptions: options,
      shouldRenderImage: ({ message, world }) => includeImages && message.seed === world.message.seed,
      onJobEnd(job, jobResult) {
        const result = prefixError(job.stem, jobResult);
        if (!result.ok) {
          failure = result;
          return false;
        }
        const { report, profile, image } = result.value;
        const { sweeps, counts, fingerprint } = report;
        measurements.set(job.stem, { sweeps, counts, fingerprint, profile, image });
        return true;
      },
    },
    host,
  );
  return isComplete ? createSuccess(measurements) : failure;
}

export function createDriftReport(
  plan: Pick<BatchPlan, 'jobs' | 'referenceSizes'>,
  measurements: DriftMeasurements,
): DriftReport {
  return {
    drift: compareWorldBuilds(plan, measurements).map(({ comparison }) => comparison),
    builds: plan.jobs.flatMap((job) => {
      const measurement = measurements.get(job.stem);
      return measurement ? { job, measurement } : [];
    }),
  };
}

/** The content of a .json drift report, and of the `--json` output of `drift`. */
export function toStoredDriftReport({ drift, builds }: DriftReport): StoredDriftReport {
  return {
    ...DRIFT_REPORT_HEADER,
    drift: drift.map(toStoredComparison),
    builds: builds.map(({ job, measurement }) => ({
      world: job.world.name,
      message: toBase64url(encodeMessage(job.message)),
      shape: job.grid.shape,
      size: toResolution(job.grid).size,
      seed: job.message.seed,
      budget: job.budget ?? null,
      fingerprint: measurement.fingerprint,
      counts: [...measurement.counts],
    })),
  };
}
