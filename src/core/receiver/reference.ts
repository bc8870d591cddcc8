// The reference engine: the cell update of docs/language.md, section 4, unoptimized, as the oracle for the fast
// engines.
import { MATERIAL_COUNT } from '#core/message/model';
import { reportProgress, type TaskOptions } from '#core/util/task';
import { type Engine, HostField } from './engine';
import type { CellGrid, Field } from './field';
import { countLayerCells } from './grid';
import type { SweepStep } from './plan';
import { computeDraw, getSweepStream } from './random';
import { getInverseTemperature, type UpdateRule, WEIGHT_CUTOFF, WEIGHTS } from './rule';

const CELLS_PER_PROGRESS_REPORT = 1 << 16;

class ReferenceField extends HostField {
  protected async sweep(step: SweepStep, options: TaskOptions): Promise<void> {
    const field = this.host;
    const sweepCount = step.levels.length;
    let unreportedCells = 0;
    for (let sweep = 0; sweep < sweepCount; sweep++) {
      for (let parity = 0; parity < 2; parity++) {
        for (let layer = 0; layer < field.height; layer++) {
          updateLayer(field, step, sweep, parity, layer);
          unreportedCells += countLayerCells(field);
          if (unreportedCells < CELLS_PER_PROGRESS_REPORT) continue;
          unreportedCells = 0;
          await reportProgress(options, (sweep + (parity + layer / field.height) / 2) / sweepCount);
        }
      }
    }
  }
}

export const referenceEngine: Engine = {
  name: 'reference',
  label: 'Reference',
  createField: (grid) => new ReferenceField(grid),
};

const scores = new Int32Array(MATERIAL_COUNT);
const cumulative = new Int32Array(MATERIAL_COUNT);

function updateLayer(field: Field, step: SweepStep, sweep: number, parity: number, layer: number): void {
  const { cells, clamps, width, depth } = field;
  const stream = getSweepStream(step.epoch + sweep, parity);
  const inverseTemperature = getInverseTemperature(step.levels[sweep]);

  for (let row = 0; row < depth; row++) {
    const rowStart = (layer * depth + row) * width;
    for (let x = (parity + layer + row) & 1; x < width; x += 2) {
      const index = rowStart + x;
      if (clamps[index] !== 0) continue;
      scoreCell(field, step.rule, layer, row, x);
      cells[index] = pickMaterial(inverseTemperature, computeDraw(step.seed | 0, index, stream));
    }
  }
}

function scoreCell(
  field: CellGrid,
  { layerScores, bonds }: UpdateRule,
  layer: number,
  row: number,
  x: number,
): void {
  const { cells, width, depth, height } = field;
  const area = width * depth;
  const index = layer * area + row * width + x;
  const left = MATERIAL_COUNT * cells[x > 0 ? index - 1 : index - 1 + width];
  const right = MATERIAL_COUNT * cells[x < width - 1 ? index + 1 : index + 1 - width];
  for (let m = 0; m < MATERIAL_COUNT; m++)
    scores[m] = layerScores[MATERIAL_COUNT * layer + m] + bonds[left + m] + bonds[right + m];
  if (depth > 1) {
    addBonds(bonds, cells[row > 0 ? index - width : index - width + area]);
    addBonds(bonds, cells[row < depth - 1 ? index + width : index + width - area]);
  }
  if (layer > 0) addBonds(bonds, cells[index - area]);
  if (layer < height - 1) addBonds(bonds, cells[index + area]);
}

function addBonds(bonds: Int32Array, neighbour: number): void {
  for (let m = 0; m < MATERIAL_COUNT; m++) scores[m] += bonds[MATERIAL_COUNT * neighbour + m];
}

function computeK(m: number, highestScore: number, inverseTemperature: number): number {
  return (((highestScore - scores[m]) * inverseTemperature) / 7650) | 0;
}

function computeTarget(drawValue: number, totalWeight: number): number {
  return Math.floor((drawValue * totalWeight) / 2 ** 24);
}

function pickMaterial(inverseTemperature: number, drawValue: number): number {
  const highestScore = Math.max(scores[0], scores[1], scores[2], scores[3], scores[4], scores[5]);
  let totalWeight = 0;
  for (let m = 0; m < MATERIAL_COUNT; m++)
    cumulative[m] = totalWeight +=
      WEIGHTS[Math.min(computeK(m, highestScore, inverseTemperature), WEIGHT_CUTOFF)];
  const target = computeTarget(drawValue, totalWeight);
  let m = 0;
  while (cumulative[m] <= target) m++;
  return m;
}

/** The intermediate values of one update. Arrays are indexed by material. */
export interface UpdateTrace {
  readonly scores: number[];
  readonly ks: number[];
  readonly cumulative: number[];
  readonly target: number;
  readonly outcome: number;
}

/** Computes one update as a sweep would, without modifying `field`. */
export function traceCellUpdate(
  field: CellGrid,
  rule: UpdateRule,
  index: number,
  level: number,
  drawValue: number,
): UpdateTrace {
  const row = Math.floor(index / field.width);
  scoreCell(field, rule, Math.floor(row / field.depth), row % field.depth, index % field.width);
  const inverseTemperature = getInverseTemperature(level);
  const outcome = pickMaterial(inverseTemperature, drawValue);
  const ks = Array.from(scores, (_, m) => computeK(m, Math.max(...scores), inverseTemperature));
  const target = computeTarget(drawValue, cumulative[MATERIAL_COUNT - 1]);
  return { scores: [...scores], ks, cumulative: [...cumulative], target, outcome };
}
