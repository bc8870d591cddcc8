import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { castRay } from '#core/play/ray';
import { getWrappedIndex } from '#core/play/terrain';
import { createSeededField } from '#core/receiver/field';
import { toGrid } from '#core/receiver/grid';

const isOre = (material) => material === 5;
const GRID = toGrid({ shape: 'solid', size: 8 });
const oneOreCell = { ...GRID, cells: new Uint8Array(512).with(getWrappedIndex([1, 2, 3], GRID), 5) };

it('returns the cell, the face and the distance, from outside the block and across its edge', () => {
  const down = { origin: [1.5, 2.5, 20], direction: [0, 0, -3], maxDistance: Infinity, wraps: false };
  expect(castRay(oneOreCell, down, isOre)).toMatchObject({ cell: [1, 2, 3], face: [0, 0, 1], distance: 16 });
  expect(castRay(oneOreCell, { ...down, maxDistance: 15 }, isOre)).toBeNull();
  expect(castRay(oneOreCell, down, (_, z) => z < 6)).toMatchObject({ cell: [1, 2, 5], material: 0 });
  expect(castRay(oneOreCell, down, () => true)).toMatchObject({
    cell: [1, 2, 7],
    face: [0, 0, 1],
    distance: 12,
  });

  const east = { origin: [6.5, 2.5, 3.5], direction: [1, 0, 0], maxDistance: 5, wraps: true };
  expect(castRay(oneOreCell, east, isOre)).toMatchObject({
    cell: [1, 2, 3],
    face: [-1, 0, 0],
    distance: 2.5,
  });
  expect(castRay(oneOreCell, { ...east, wraps: false }, isOre)).toBeNull();
  expect(castRay(oneOreCell, east, () => true)).toMatchObject({
    cell: [6, 2, 3],
    face: [0, 0, 0],
    distance: 0,
  });
});

it('returns the first matching cell that fixed small steps along the ray find', async () => {
  const field = createSeededField(GRID, 7);
  const anyVector = (max) => fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: -max, max })));
  const property = fc.property(
    anyVector(120),
    anyVector(9),
    fc.boolean(),
    (originTenths, targetOffset, wraps) => {
      const origin = originTenths.map((component) => component / 10 + 0.013);
      // Avoids cell corners, where the order of cells is ambiguous.
      const direction = targetOffset.map(
        (component, axis) => component + [4.31, 4.57, 4.83][axis] - origin[axis],
      );
      const unit = direction.map((component) => component / Math.hypot(...direction));
      const getCellAtDistance = (distance) =>
        origin.map((component, axis) => Math.floor(component + distance * unit[axis]));
      const isInside = (cell) =>
        cell.slice(wraps ? 2 : 0).every((component) => component >= 0 && component < 8);
      const hit = castRay(field, { origin, direction, maxDistance: 30, wraps }, isOre);

      const cellsBeforeHit = Array.from({ length: 200 }, (_, i) =>
        getCellAtDistance((i / 200) * (hit?.distance ?? 30)),
      );
      const ore = cellsBeforeHit.filter(
        (cell) => isInside(cell) && isOre(field.cells[getWrappedIndex(cell, GRID)]),
      );
      if (hit?.distance !== 0) expect(ore).toEqual([]);
      if (hit) expect(getWrappedIndex(getCellAtDistance(hit.distance + 1e-9), GRID)).toBe(hit.index);
    },
  );
  await fc.assert(property, { seed: 90, numRuns: 300 });
});
