// The report of a finished build: fingerprint, composition and mark survival (docs/language.md, section 6).
import { isFrozen, MATERIAL_COUNT, type Message, getStampedMaterial } from '#core/message/model';
import { countCellUpdates } from './cost';
import { type Field, computeFingerprint } from './field';
import { getSweepCount } from './schedule';

export interface Survival {
  /** The index of the stage, from 0. */
  readonly stage: number;
  /** The index of the mark within its stage, from 0. */
  readonly mark: number;
  readonly material: number;
  /** The number of distinct cells that the mark stamped. */
  readonly stamped: number;
  /** The number of stamped cells that no later mark overwrote. */
  readonly kept: number;
  /** The number of kept cells that have the mark's material in the finished field. */
  readonly held: number;
}

export interface WorldReport {
  readonly fingerprint: string;
  readonly counts: number[];
  /** The total over all stages. */
  readonly sweeps: number;
  readonly updates: number;
  /** That of the last stage, since each stage starts by melting the unclamped cells. */
  readonly frozen: boolean;
  readonly stages: { readonly sweeps: number; readonly frozen: boolean }[];
  readonly marks: Survival[];
}

export const REGIME_DESCRIPTIONS = {
  frozen:
    'The grain is past the mixing window, so the field is stuck on its way to equilibrium and depends on the budget.',
  sampled: 'The grain is inside the mixing window, so the field is a fair sample, whatever the budget.',
};

/** V8 optimizes a separate function sooner than a loop in a long call, which saves 3% of a cold 128³. */
function countRowCells(
  histogram: Uint32Array,
  cells: Uint8Array,
  clamps: Uint16Array,
  start: number,
  end: number,
): void {
  for (let index = start; index < end; index++) histogram[clamps[index] * MATERIAL_COUNT + cells[index]]++;
}

export async function createWorldReport(
  message: Message,
  field: Field,
  stampedCounts: readonly number[],
): Promise<WorldReport> {
  const { cells, clamps } = field;
  const fingerprint = computeFingerprint(cells);
  // Cell counts by clamping mark (0 for none) and material.
  const histogram = new Uint32Array((stampedCounts.length + 1) * MATERIAL_COUNT);
  for (let start = 0; start < cells.length; start += field.width)
    countRowCells(histogram, cells, clamps, start, start + field.width);
  const counts = new Array<number>(MATERIAL_COUNT).fill(0);
  histogram.forEach((count, bin) => (counts[bin % MATERIAL_COUNT] += count));

  const marks = message.stages
    .flatMap((stage, stageIndex) =>
      stage.marks.map((mark, markIndex) => [stageIndex, markIndex, getStampedMaterial(mark.material)]),
    )
    .map(([stage, mark, material], index): Survival => {
      const keptCounts = histogram.subarray((index + 1) * MATERIAL_COUNT, (index + 2) * MATERIAL_COUNT);
      return {
        stage,
        mark,
        material,
        stamped: stampedCounts[index],
        kept: sumValues(keptCounts),
        held: keptCounts[material],
      };
    });
  const stages = message.stages.map((stage) => ({
    sweeps: getSweepCount(stage, field.width),
    frozen: isFrozen(stage.grain),
  }));
  return {
    fingerprint: await fingerprint,
    counts,
    sweeps: sumValues(stages.map(({ sweeps }) => sweeps)),
    updates: countCellUpdates(message, field),
    frozen: stages[stages.length - 1].frozen,
    stages,
    marks,
  };
}

/** The fraction of the stamped cells that still have their mark's material, or null if nothing was stamped. */
export function computeSurvivalRate(marks: readonly Survival[]): number | null {
  const stamped = sumValues(marks.map((mark) => mark.stamped));
  return stamped === 0 ? null : sumValues(marks.map((mark) => mark.held)) / stamped;
}

export function describeSurvivalStatus({ stamped, kept, held }: Survival): string {
  if (stamped === 0) return 'landed on no cell';
  if (held < kept) return 'lost cells to the sampler';
  if (kept === stamped) return 'whole';
  return kept === 0 ? 'taken over' : 'partly taken over';
}

function sumValues(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
