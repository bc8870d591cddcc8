// Messages and grids for the benchmarks. The C baseline accepts one 0xC7 stage without marks, which is 27 bytes.
import { randomBytes, randomInt } from 'node:crypto';
import { type Grid, toGrid } from '../src/core/receiver/grid';
import vectors from '../vectors/vectors.json';

const GRAIN_OFFSET = 24;
export const BUDGET_OFFSET = 25;
const MARK_COUNT_OFFSET = 26;

export const createFlatGrid = (size: number): Grid => toGrid({ shape: 'flat', size });
export const createSolidGrid = (size: number): Grid => toGrid({ shape: 'solid', size });

export function getReferenceBytes(name: string): Buffer {
  return Buffer.from(vectors.worlds.find((world) => world.name === name)?.message ?? '', 'base64url');
}

export function getFirstStageBytes(name: string): Buffer {
  const message = getReferenceBytes(name).subarray(0, 27);
  return message.fill(1, 5, 6).fill(0, MARK_COUNT_OFFSET);
}

/** Unseeded, so that an engine cannot be tuned to it. The grain byte is in [`minGrain`, `grainLimit`). */
export function createRandomStage(minGrain = 0, grainLimit = 256): Buffer {
  const message = Buffer.from([
    0xc7,
    ...randomBytes(4),
    1,
    ...Array.from({ length: 21 }, () => randomInt(-32, 33)),
  ]);
  return message
    .fill(randomInt(minGrain, grainLimit), GRAIN_OFFSET)
    .fill(randomInt(8, 13), BUDGET_OFFSET)
    .fill(0, MARK_COUNT_OFFSET);
}

/** Appends 255 paths of 31 random bends at radius 63, with random depths. */
export function appendCostliestMarks(stage: Buffer): Buffer {
  const marks = Array.from({ length: 255 }, () =>
    Buffer.from([0x7f, (randomInt(6) << 5) | 31, ...randomBytes(94)]),
  );
  return Buffer.concat([Buffer.from(stage).fill(255, MARK_COUNT_OFFSET), ...marks]);
}
