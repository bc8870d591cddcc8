// Compares the builds of each world and shape in a plan, across sizes and budgets.
import {
  compareBuildSamples,
  type Comparison,
  type ComparisonRow,
  type BuildSample,
} from '#core/measure/comparison';
import { type ComparisonWarning, listComparisonWarnings } from '#core/measure/format';
import { toBase64url } from '#core/message/text';
import { type Shape, SHAPES, toResolution } from '#core/receiver/grid';
import { encodeMessage } from '#core/sender/encode';
import type { BuildJob, BatchPlan } from '../plan/plan';
import type { StoredComparison, StoredComparisonRow } from '../schemas/drift-report';

export interface WorldComparison extends Comparison {
  readonly world: string;
  /** base64url */
  readonly message: string;
  readonly shape: Shape;
  readonly materials: { name: string; colour: string }[];
  readonly warnings: ComparisonWarning[];
}

export type BuildMeasurement = Pick<BuildSample, 'sweeps' | 'counts' | 'profile'>;

export interface ComparedWorld {
  readonly comparison: WorldComparison;
  /** The jobs that have a measurement. */
  readonly jobs: BuildJob[];
}

/** `measurements` is keyed by file stem. Jobs without an entry are omitted. */
export function compareWorldBuilds(
  { jobs, referenceSizes: references }: Pick<BatchPlan, 'jobs' | 'referenceSizes'>,
  measurements: ReadonlyMap<string, BuildMeasurement>,
): ComparedWorld[] {
  const listSamples = ({ stem, grid, budget, message }: BuildJob): BuildSample[] => {
    const measurement = measurements.get(stem);
    return measurement ? [{ ...measurement, size: toResolution(grid).size, budget, seed: message.seed }] : [];
  };
  const jobsByWorld = Map.groupBy(
    jobs.filter(({ stem }) => measurements.has(stem)),
    ({ world }) => world,
  );

  return [...jobsByWorld].flatMap(([{ name, message, vocabulary }, worldJobs]) =>
    SHAPES.flatMap((shape): ComparedWorld[] => {
      const shapeJobs = worldJobs.filter(({ grid }) => grid.shape === shape);
      if (!shapeJobs.some(({ budget }) => budget === undefined)) return [];
      const buildComparison = compareBuildSamples(shape, shapeJobs.flatMap(listSamples), references[shape]);
      const comparison: WorldComparison = {
        world: name,
        message: toBase64url(encodeMessage(message)),
        shape,
        materials: vocabulary.map((material) => ({ name: material.name, colour: material.colour })),
        warnings: listComparisonWarnings(message, buildComparison),
        ...buildComparison,
      };
      return [{ comparison, jobs: shapeJobs }];
    }),
  );
}

/** Returns the row's first job, which has the message's own seed. */
export function findRowJob({ jobs }: ComparedWorld, { size, budget }: ComparisonRow): BuildJob | undefined {
  return jobs.find((job) => toResolution(job.grid).size === size && (job.budget ?? null) === budget);
}

function toStoredRow(row: ComparisonRow): StoredComparisonRow {
  return {
    size: row.size,
    budget: row.budget,
    sweeps: row.sweeps,
    seeds: row.seeds,
    tooSmall: row.tooSmall,
    shares: row.shares,
    drift: row.drift,
    verdict: row.verdict,
    shift: row.shift,
    material: row.material,
    shiftRange: row.shiftRange,
    noiseFloor: row.noiseFloor,
    foldChanges: row.foldChanges,
    profile: row.profile,
    byHeight: row.byHeight.map(({ shift, material, chance }) => ({ shift, material, chance })),
  };
}

export function toStoredComparison(comparison: WorldComparison): StoredComparison {
  return {
    world: comparison.world,
    message: comparison.message,
    shape: comparison.shape,
    materials: comparison.materials.map(({ name, colour }) => ({ name, colour })),
    warnings: comparison.warnings.map(({ code, message }) => ({ code, message })),
    referenceSize: comparison.referenceSize,
    noiseFloor: comparison.noiseFloor,
    sizes: comparison.sizes.map(toStoredRow),
    budgets: comparison.budgets.map(toStoredRow),
  };
}
