// What the timeline displays of a recording. Plots are SVG points: x is the epoch, and y runs down from 0 to `PLOT_HEIGHT`.
import { computeComposition } from '#core/measure/drift';
import { isFrozen, MATERIAL_COUNT } from '#core/message/model';
import { getRampLength } from '#core/receiver/schedule';
import type { TimelineFrame, Timeline } from '#core/search/timeline';

export const PLOT_HEIGHT = 100;

const toPlotY = (level: number): number => PLOT_HEIGHT * (1 - level / 255);

export const FREEZING_Y = toPlotY(Array.from({ length: 256 }, (_, level) => level).findIndex(isFrozen));

export function createGrainCurve({ stages }: Timeline): string {
  return stages
    .flatMap(({ firstEpoch, sweeps, grain }) => [
      [firstEpoch, toPlotY(0)],
      [firstEpoch + getRampLength(sweeps), toPlotY(grain)],
      [firstEpoch + sweeps, toPlotY(grain)],
    ])
    .join(' ');
}

/** One polygon per material, from its upper edge down to the axis. Each overlaps the previous one, so no seams show. */
export function createCompositionBands({ frames, sweeps }: Timeline): string[] {
  const compositions = frames.map(({ counts }) => computeComposition(counts));
  return Array.from({ length: MATERIAL_COUNT }, (_, material) => {
    const offsets = compositions.map((composition) =>
      composition.slice(0, material).reduce((sum, percentage) => sum + percentage, 0),
    );
    return [
      [0, PLOT_HEIGHT],
      ...frames.map(({ epoch }, i) => [epoch, offsets[i]]),
      [sweeps, PLOT_HEIGHT],
    ].join(' ');
  });
}

export function describeFrame({ stages }: Timeline, { stage, sweep }: TimelineFrame): string {
  if (sweep === 0) return 'Seeded, before the first sweep';
  const { sweeps } = stages[stage];
  const phase = sweep === sweeps ? 'settled' : sweep > getRampLength(sweeps) ? 'holding' : 'cooling';
  return `Stage ${stage + 1} of ${stages.length}, sweep ${sweep} of ${sweeps}, ${phase}`;
}

/** The index of each stage's last frame. */
export function findStageEndIndices(frames: readonly TimelineFrame[]): number[] {
  return frames.flatMap(({ stage }, index) => (frames.at(index + 1)?.stage === stage ? [] : [index]));
}

export function findNearestFrameIndex(frames: readonly TimelineFrame[], epoch: number): number {
  const distances = frames.map((frame) => Math.abs(frame.epoch - epoch));
  return distances.indexOf(Math.min(...distances));
}
