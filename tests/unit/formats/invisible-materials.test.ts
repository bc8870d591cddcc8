// A material of opacity 0 is empty space in play and in every format that describes terrain.
import { expect, it } from 'vitest';
import { createToolEdit } from '#core/play/tools';
import { stepPlayer, NO_MOVEMENT_INPUT } from '#core/play/movement';
import { createPlayerAtPose } from '#core/play/player';
import { exportMainFile, buildExportInput, withMaterialChanges, withSolid } from '../../support/exports';

const SAND = 2;
const ROCK = 4;
const input = withMaterialChanges(await buildExportInput('valley', 'solid', 16), { [SAND]: { opacity: 0 } });
const emptied = {
  ...input,
  field: {
    ...input.field,
    cells: input.field.cells.map((material) => (material === SAND ? 0 : material)),
  },
};
/** Sand fills every empty cell, those of the marks too. */
const filled = {
  ...input,
  field: { ...input.field, cells: input.field.cells.map((material) => material || SAND) },
};

it('has no collision in a Tiled map', () => {
  const { tiles } = JSON.parse(exportMainFile('tmj', input)).tilesets[0];
  const collides = tiles.map(({ properties }) => properties.find(({ name }) => name === 'collides').value);
  expect(collides).toEqual([false, false, true, true, true]);
});

it.each(['tmj', 'vox', 'glb', 'height', 'r16', 'top', 'unity'])(
  'gives the same %s as empty space',
  (format) => {
    expect(exportMainFile(format, filled).equals(exportMainFile(format, emptied))).toBe(true);
  },
);

it('keeps its cells in the raw field', () => {
  expect(exportMainFile('raw', filled).equals(filled.field.cells)).toBe(true);
});

it('blocks neither movement nor aiming in play', () => {
  const { field } = withSolid(input, 16, (x, y, z) => (z < 4 ? ROCK : z < 8 ? SAND : 0));
  const terrain = { ...field, vocabulary: input.vocabulary };
  const player = createPlayerAtPose({ position: [8.5, 8.5, 8], yaw: 0, pitch: -1.55 });
  expect(createToolEdit('mine', terrain, player, ROCK)).toEqual(['mine', 8, 8, 3]);
  expect(stepPlayer(terrain, player, NO_MOVEMENT_INPUT, 2).position).toEqual([8.5, 8.5, 4]);
});
