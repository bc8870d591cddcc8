import { expect, it } from 'vitest';
import { createSeededField } from '#core/receiver/field';
import { toGrid } from '#core/receiver/grid';
import { removeIsolatedCells } from '#core/receiver/isolated-cells';

const getIndex = (x, y, z) => x + 8 * (y + 8 * z);

it('removes isolated cells, but not clamped cells or pairs, even across the wrap', () => {
  const field = createSeededField(toGrid({ shape: 'solid', size: 8 }), 0);
  const isolatedIndices = [getIndex(3, 3, 3), getIndex(0, 0, 7)];
  const retainedIndices = [
    getIndex(5, 5, 5),
    getIndex(0, 2, 1),
    getIndex(7, 2, 1),
    getIndex(2, 0, 4),
    getIndex(2, 7, 4),
  ];
  field.cells.fill(0);
  for (const index of [...isolatedIndices, ...retainedIndices]) field.cells[index] = 4;
  field.clamps[getIndex(5, 5, 5)] = 1;
  expect([...removeIsolatedCells(field)].flatMap((material, index) => (material === 4 ? index : []))).toEqual(
    retainedIndices.toSorted((a, b) => a - b),
  );
  expect(field.cells[isolatedIndices[0]]).toBe(4);
});

it('removes an isolated cell where several materials meet', () => {
  const field = createSeededField(toGrid({ shape: 'flat', size: 8 }), 0);
  field.cells.fill(0, 0, 32).fill(3, 32).fill(4, 36, 40);
  const originalCells = field.cells.slice();
  field.cells[36] = 5;
  expect(removeIsolatedCells(field)).toEqual(originalCells.with(36, 3));
});

it('leaves a checkerboard unchanged', () => {
  const field = createSeededField(toGrid({ shape: 'flat', size: 8 }), 0);
  field.cells.forEach((_, index) => (field.cells[index] = 3 + ((index + (index >> 3)) & 1)));
  expect(removeIsolatedCells(field)).toEqual(field.cells);
});
