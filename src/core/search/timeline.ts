// Records intermediate frames of a build for playback.
import type { Message } from '#core/message/model';
import { buildWorld } from '#core/receiver/build';
import type { Engine } from '#core/receiver/engine';
import type { CellGrid, Field } from '#core/receiver/field';
import { countGridCells, type Grid } from '#core/receiver/grid';
import { computeGrainLevels } from '#core/receiver/schedule';
import type { TaskOptions } from '#core/util/task';
import { countMaterials } from './score';

export const MAX_TIMELINE_WORK = 1e9;
const MAX_RECORDED_BYTES = 48e6;
const TARGET_FRAME_COUNT = 96;
/** The stage's first sweep and its last. */
const MIN_FRAMES_PER_STAGE = 2;

export interface TimelineFrame {
  /** From 0. */
  readonly stage: number;
  /** The sweeps completed in this stage (`sweep`) and in the whole build (`epoch`). */
  readonly sweep: number;
  readonly epoch: number;
  /** The grain byte of the last completed sweep. */
  readonly level: number;
  readonly counts: readonly number[];
  readonly field: CellGrid;
}

export interface StageSpan {
  readonly firstEpoch: number;
  readonly sweeps: number;
  readonly grain: number;
}

export interface Timeline {
  /** The first is the seeded field, and the last is the final field. */
  readonly frames: readonly TimelineFrame[];
  readonly stages: readonly StageSpan[];
  readonly sweeps: number;
  readonly fingerprint: string;
}

/** `count` evenly spaced sweeps, from the first to the last. */
function selectFrameSweeps(sweeps: number, count: number): Set<number> {
  return new Set(
    Array.from({ length: count }, (_, i) => Math.max(1, Math.round((sweeps * i) / (count - 1)))),
  );
}

/** Callers keep the work within `MAX_TIMELINE_WORK`, which also bounds the memory. */
export async function recordTimeline(
  message: Message,
  grid: Grid,
  engine: Engine,
  options: TaskOptions = {},
): Promise<Timeline> {
  const frameCount = Math.min(TARGET_FRAME_COUNT, MAX_RECORDED_BYTES / countGridCells(grid));
  const framesPerStage = Math.max(MIN_FRAMES_PER_STAGE, Math.floor(frameCount / message.stages.length));
  const levels = message.stages.map((stage) => computeGrainLevels(stage, grid.width));
  const stops = levels.map(({ length }) => selectFrameSweeps(length, framesPerStage));
  let sweeps = 0;
  const stages = message.stages.map(({ grain }, i): StageSpan => {
    const firstEpoch = sweeps;
    sweeps += levels[i].length;
    return { firstEpoch, sweeps: levels[i].length, grain };
  });

  const frames: TimelineFrame[] = [];
  const recordFrame = ({ cells }: Field, stage: number, sweep: number): void => {
    const epoch = stages[stage].firstEpoch + sweep;
    const level = levels[stage][Math.max(0, sweep - 1)];
    frames.push({
      stage,
      sweep,
      epoch,
      level,
      counts: countMaterials(cells),
      field: { ...grid, cells: cells.slice() },
    });
  };
  const built = await buildWorld(message, grid, engine, {
    ...options,
    observer: {
      onSeeded: (field) => recordFrame(field, 0, 0),
      getStops: (stage) => stops[stage],
      onSwept: recordFrame,
    },
  });
  return { frames, stages, sweeps, fingerprint: built.report.fingerprint };
}
