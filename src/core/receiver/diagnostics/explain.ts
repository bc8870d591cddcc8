// Explains a cell's material at a checkpoint: by seeding, by a mark, or by its latest update.
// The keys of `Explanation` and its parts are in the output of `explain --json`.
import { MATERIAL_COUNT, type Message } from '#core/message/model';
import { scaleProgress } from '#core/util/task';
import { BuildStepper } from '../build-stepper';
import type { CellGrid, Field } from '../field';
import { countLayerCells, getCellCoordinates, findNeighbours, getLayerHeight, getCellParity } from '../grid';
import { computeDraw, computeS1, SEEDING_STREAM, getSweepStream } from '../random';
import { traceCellUpdate } from '../reference';
import { getInverseTemperature, computeGravityScore } from '../rule';
import { planBuild, type SweepStep } from '../plan';
import { computeSurfaceHeights } from '../surface';
import { type Checkpoint, getCheckpointAt } from './checkpoints';
import { type MarkCoverage, computeMarkCoverage } from './mark-coverage';
import type { BuildContext } from './trace';

interface HalfSweep {
  readonly checkpoint: Checkpoint;
  readonly step: SweepStep;
  /** A half-sweep changes no neighbour of a cell that it updates, so these are also the inputs of each update. */
  readonly cellsAfter: CellGrid;
}

/** A build stopped at a checkpoint, with enough history to explain every cell. */
export interface BuildSnapshot {
  readonly checkpoint: Checkpoint;
  readonly field: Field;
  /** The last two, or fewer near the start. */
  readonly halfSweeps: readonly HalfSweep[];
  /** The surface that a restamp step read; null at any other checkpoint. */
  readonly surface: Uint16Array | null;
}

/** The values of docs/language.md for one material. score = abundance + gravity + bonds; `sum` is cumulative. */
export type MaterialScore = Record<
  'abundance' | 'gravity' | 'bonds' | 'score' | 'k' | 'weight' | 'sum',
  number
>;

export interface UpdateExplanation extends Record<
  'up' | 't' | 'epoch' | 'level' | 'coldness' | 'stream' | 'draw' | 'total' | 'target',
  number
> {
  readonly by: 'update';
  readonly point: string;
  readonly neighbours: { readonly cell: number[]; readonly material: number }[];
  readonly materials: MaterialScore[];
}

/** Both indices are from 0, and `mark` is within its stage. */
export interface MarkLocation {
  readonly stage: number;
  readonly mark: number;
}

export type Explanation = {
  readonly cell: number[];
  readonly index: number;
  readonly outcome: number;
  readonly surface: number | null;
  /** Null unless the checkpoint follows a stamp step. */
  readonly reaches: MarkCoverage[] | null;
} & (
  | UpdateExplanation
  | ({ readonly by: 'mark' } & MarkLocation)
  | ({ readonly by: 'seeding' } & Record<'s0' | 's1' | 'stream' | 'draw', number>)
);

export async function captureSnapshot(context: BuildContext, checkpoint: Checkpoint): Promise<BuildSnapshot> {
  const plan = planBuild(context.message, context.grid);
  using stepper = new BuildStepper(plan, context.engine);
  const halfSweeps: HalfSweep[] = [];
  let surface: BuildSnapshot['surface'] = null;
  // At most one stamp step lies between two half-sweeps.
  const firstIndex = Math.max(0, checkpoint.index - 2);
  for (let index = firstIndex; ; index++) {
    const field = await stepper.advanceTo(
      index,
      index === firstIndex ? context : scaleProgress(context, 1, 1),
    );
    const current = getCheckpointAt(plan, index);
    if (current.step?.kind === 'sweeps') {
      const cellsAfter = { ...context.grid, cells: field.cells.slice() };
      halfSweeps.push({ checkpoint: current, step: current.step, cellsAfter });
    }
    if (index === checkpoint.index) return { checkpoint, field, halfSweeps: halfSweeps.slice(-2), surface };
    if (index === checkpoint.index - 1 && checkpoint.step?.kind === 'restamp')
      surface = computeSurfaceHeights(field);
  }
}

/** `markNumber` is a value of `Field.clamps`. */
export function locateMarkByNumber({ stages }: Message, markNumber: number): MarkLocation {
  let stage = 0;
  let mark = markNumber - 1;
  while (mark >= stages[stage].marks.length) mark -= stages[stage++].marks.length;
  return { stage, mark };
}

export function explainCell(message: Message, snapshot: BuildSnapshot, index: number): Explanation {
  const { field, halfSweeps } = snapshot;
  const { step } = snapshot.checkpoint;
  const surface = snapshot.surface?.[index % countLayerCells(field)] ?? null;
  const cell = getCellCoordinates(index, field);
  const isStampStep = step !== null && step.kind !== 'sweeps';
  const coverages = isStampStep
    ? computeMarkCoverage(message.stages[step.stage].marks, cell, field, surface)
    : null;
  const base = { cell, index, outcome: field.cells[index], surface, reaches: coverages };
  if (field.clamps[index] !== 0)
    return { ...base, by: 'mark', ...locateMarkByNumber(message, field.clamps[index]) };
  const halfSweep = halfSweeps.find(({ checkpoint }) => checkpoint.parity === getCellParity(index, field));
  if (halfSweep) return { ...base, ...explainUpdate(message, halfSweep, index) };
  const s0 = message.seed;
  const stream = SEEDING_STREAM >>> 0;
  return {
    ...base,
    by: 'seeding',
    s0,
    s1: computeS1(s0) >>> 0,
    stream,
    draw: computeDraw(s0, index, stream),
  };
}

function explainUpdate(
  message: Message,
  { checkpoint, step, cellsAfter }: HalfSweep,
  index: number,
): UpdateExplanation & { outcome: number } {
  const { seed, rule, levels } = step;
  const sweep = checkpoint.t - step.t;
  const epoch = step.epoch + sweep;
  const level = levels[sweep];
  const stream = getSweepStream(epoch, checkpoint.parity);
  const drawValue = computeDraw(seed, index, stream);
  const { scores, ks, cumulative, target, outcome } = traceCellUpdate(
    cellsAfter,
    rule,
    index,
    level,
    drawValue,
  );

  const layer = Math.floor(index / countLayerCells(cellsAfter));
  const up = getLayerHeight(layer, cellsAfter);
  const materials = scores.map((score, m): MaterialScore => {
    const layerScore = rule.layerScores[MATERIAL_COUNT * layer + m];
    // Adding zero turns −0 into 0.
    const gravity = computeGravityScore(message.stages[step.stage].gravity[m], up, cellsAfter.height) + 0;
    return {
      abundance: layerScore - gravity,
      gravity,
      bonds: score - layerScore,
      score,
      k: ks[m],
      weight: cumulative[m] - (cumulative[m - 1] ?? 0),
      sum: cumulative[m],
    };
  });
  const neighbourIndices = new Int32Array(6);
  const neighbourCount = findNeighbours(cellsAfter, index, neighbourIndices);
  const neighbours = Array.from(neighbourIndices.subarray(0, neighbourCount), (neighbourIndex) => ({
    cell: getCellCoordinates(neighbourIndex, cellsAfter),
    material: cellsAfter.cells[neighbourIndex],
  }));
  return {
    by: 'update',
    point: checkpoint.name,
    t: checkpoint.t,
    epoch,
    level,
    coldness: getInverseTemperature(level),
    stream,
    up,
    neighbours,
    materials,
    draw: drawValue,
    total: cumulative[MATERIAL_COUNT - 1],
    target,
    outcome,
  };
}
