// Compares the optimized footprints and stamps with a literal implementation of docs/language.md, section 5.
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { createSeededField } from '#core/receiver/field';
import { toGrid } from '#core/receiver/grid';
import { stampMarks } from '#core/receiver/stamp';
import { computeSurfaceHeights } from '#core/receiver/surface';
import { createMessageArbitrary, decodeOrThrow } from '../support/messages';

function computeNaiveFootprint({ positions, radius }, n) {
  const bends = positions.map(({ x, y }) => [x, y].map((p) => Math.min(n - 1, Math.floor((p * n) / 4095))));
  const spine = bends.slice(0, 1);
  bends.slice(1).forEach((b, previousIndex) => {
    const a = bends[previousIndex];
    const steps = Math.max(Math.abs(b[0] - a[0]), Math.abs(b[1] - a[1]));
    for (let i = 1; i <= steps; i++)
      spine.push(a.map((from, axis) => from + Math.floor((2 * (b[axis] - from) * i + steps) / (2 * steps))));
  });
  const radiusSquared = Math.floor((radius * n) ** 2 / 2 ** 20);
  const cellRadius = Math.ceil(Math.sqrt(radiusSquared));
  const covered = new Uint8Array(n * n);
  for (const [cx, cy] of spine) {
    for (let y = Math.max(0, cy - cellRadius); y <= Math.min(n - 1, cy + cellRadius); y++) {
      for (let x = Math.max(0, cx - cellRadius); x <= Math.min(n - 1, cx + cellRadius); x++) {
        if ((x - cx) ** 2 + (y - cy) ** 2 <= radiusSquared) covered[x + n * y] = 1;
      }
    }
  }
  return covered;
}

function stampNaively({ shape, width: n, cells, clamps }, { mark, number }, surface) {
  const offset = Math.floor((mark.start * n) / 8);
  const length = Math.max(1, Math.floor(((mark.start + mark.thickness) * n) / 8) - offset);
  let stampedCount = 0;
  computeNaiveFootprint(mark, n).forEach((covered, column) => {
    if (!covered) return;
    const surfaceHeight = surface?.[column];
    const ranges = [
      [0, n],
      [surfaceHeight - offset - length, surfaceHeight - offset],
      [offset, offset + length],
      [surfaceHeight + offset, surfaceHeight + offset + length],
    ];
    const [from, to] = shape === 'flat' ? [0, 1] : ranges[mark.anchor];
    for (let z = Math.max(0, from); z < Math.min(n, to); z++, stampedCount++) {
      cells[column + n * n * z] = Math.min(5, mark.material);
      clamps[column + n * n * z] = number;
    }
  });
  return stampedCount;
}

it.each([
  ['flat', 8],
  ['flat', 66],
  ['flat', 350],
  ['solid', 10],
  ['solid', 70],
])('stamps %s %i as the spec does', async (shape, size) => {
  const expectSameAsNaive = (bytes) => {
    const { seed, stages } = decodeOrThrow(bytes);
    const marks = stages.flatMap((stage) => stage.marks).map((mark, i) => ({ mark, number: i + 1 }));
    const actualField = createSeededField(toGrid({ shape, size }), seed);
    const expectedField = createSeededField(toGrid({ shape, size }), seed);
    const surface =
      shape === 'solid' ? new Uint16Array(size * size).map((_, i) => (i * 7 + seed) % (size + 1)) : undefined;
    expect(stampMarks(actualField, marks, surface)).toEqual(
      marks.map((mark) => stampNaively(expectedField, mark, surface)),
    );
    expect(Buffer.from(actualField.cells).equals(expectedField.cells)).toBe(true);
    expect(Buffer.from(actualField.clamps.buffer).equals(Buffer.from(expectedField.clamps.buffer))).toBe(
      true,
    );
  };
  await fc.assert(fc.property(createMessageArbitrary(), expectSameAsNaive), { seed: size, numRuns: 25 });
});

it.each([
  ['level ground', '####....', 4],
  ['an isolated cell in the air', '###...#.', 3],
  ['a small cave', '##.###..', 6],
  ['a marked tunnel with a roof', '#ooo#...', 5],
  ['a marked shaft', '##oooooo', 2],
  ['a tie, which takes the lower', '##.#....', 2],
  ['an empty column', '........', 0],
])('finds the surface of %s', (_, column, expected) => {
  const field = createSeededField(toGrid({ shape: 'solid', size: 8 }), 1);
  [...column].forEach((cell, z) => {
    field.cells[64 * z] = cell === '#' ? 3 : 0;
    field.clamps[64 * z] = cell === 'o' ? 1 : 0;
  });
  expect(computeSurfaceHeights(field)[0]).toBe(expected);
});
