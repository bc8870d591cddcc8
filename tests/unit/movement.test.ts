import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createToolEdit } from '#core/play/tools';
import { EditedField } from '#core/play/edited-field';
import { getMovementMode, isAtRest, stepPlayer, NO_MOVEMENT_INPUT } from '#core/play/movement';
import { getEyePosition, createPlayerAtPose } from '#core/play/player';
import { findFreePosition, findSpawnPose } from '#core/play/spawn';
import { createGrid } from '#core/receiver/grid';
import { computeDraw } from '#core/receiver/random';
import { adaptPixelCount } from '#core/util/submission-sizer';
import { DEFAULT_VOCABULARY as vocabulary } from '#core/vocabulary/vocabulary';
import { buildExportInput, withSolid } from '../support/exports';

const AIR = 0;
const WATER = 1;
const ROCK = 4;
const createTerrain = (getMaterial, size = 16) => ({ ...withSolid({}, size, getMaterial).field, vocabulary });
const createPlain = (getMaterialAbove = () => AIR) =>
  createTerrain((x, y, z) => (z < 4 ? ROCK : getMaterialAbove(x, y, z)));
const createPlayer = (...position) => createPlayerAtPose({ position, yaw: 0, pitch: 0 });
const simulate = (terrain, player, input, seconds) =>
  stepPlayer(terrain, player, { ...NO_MOVEMENT_INPUT, ...input }, seconds);

/** Samples points just inside the collision box, independently of the code under test. */
function isInsideMatter({ cells, width, depth }, player) {
  const [px, py, pz] = player.position;
  const sides = [-0.3124, 0.3124];
  const points = sides.flatMap((x) =>
    sides.flatMap((y) => [1e-4, 0.9, 1.7499].map((z) => [px + x, py + y, pz + z])),
  );
  return [...points, getEyePosition(player)].some((point) => {
    const [x, y, z] = point.map(Math.floor);
    return z < 0 || cells[((x + width) % width) + width * (((y + depth) % depth) + depth * z)] > WATER;
  });
}

describe('a player', () => {
  it('falls to the ground, and then rests', () => {
    expect(isAtRest(createPlain(), createPlayer(8, 8, 12))).toBe(false);
    const landed = simulate(createPlain(), createPlayer(8, 8, 12), {}, 2);
    expect(landed.position).toEqual([8, 8, 4]);
    expect(isAtRest(createPlain(), landed)).toBe(true);
  });

  it.each([0, 1, 2, 3])('wraps around the edge when walking at quarter turn %i', (quarter) => {
    const { position } = simulate(
      createPlain(),
      { ...createPlayer(8, 8, 4), yaw: (quarter * Math.PI) / 2 },
      { forward: 1 },
      2.5,
    );
    expect(position.map(Math.round)).toEqual(
      [
        [3, 8, 4],
        [8, 3, 4],
        [13, 8, 4],
        [8, 13, 4],
      ][quarter],
    );
  });

  it('collides with a wall across the wrapping edge', () => {
    const terrain = createPlain((x) => (x === 0 ? ROCK : AIR));
    expect(simulate(terrain, createPlayer(12, 8, 4), { forward: 1, sprint: true }, 3).position).toEqual([
      15.6875, 8, 4,
    ]);
  });

  it('steps up one cell, jumps up two, and flies over three', () => {
    const canPassWall = (height, input, flying = false) => {
      const terrain = createPlain((x, _, z) => (x === 6 && z < 4 + height ? ROCK : AIR));
      return (
        simulate(terrain, { ...createPlayer(4.5, 8, 4), flying }, { forward: 1, ...input }, 1.2).position[0] >
        6
      );
    };
    expect([canPassWall(1, {}), canPassWall(2, {}), canPassWall(3, { up: 1 })]).toEqual([true, false, false]);
    expect([canPassWall(2, { up: 1 }), canPassWall(3, { up: 1 }, true)]).toEqual([true, true]);
  });

  it('floats at rest in water, dives, surfaces and climbs ashore', () => {
    const terrain = createPlain((x, _, z) => (x >= 8 && z < 11 ? ROCK : z < 10 ? WATER : AIR));
    const floating = simulate(terrain, createPlayer(4, 8, 12), {}, 3);
    expect([getMovementMode(terrain, floating), isAtRest(terrain, floating)]).toEqual(['swimming', true]);
    expect(floating.position[2]).toBeGreaterThan(6);
    expect(simulate(terrain, floating, { up: -1 }, 3).position[2]).toBe(4);
    const ashore = simulate(terrain, simulate(terrain, floating, { forward: 1, up: 1 }, 2.4), {}, 1);
    expect([getMovementMode(terrain, ashore), ashore.position[2]]).toEqual(['walking', 11]);
  });

  it('hovers when flying, and stops at the maximum altitude', () => {
    const high = simulate(
      createPlain(),
      simulate(createPlain(), { ...createPlayer(8, 8, 4), flying: true }, { up: 1 }, 9),
      {},
      1,
    );
    expect([high.position[2], isAtRest(createPlain(), high)]).toEqual([24, true]);
  });

  it('wraps, flies and blasts by the extent of each axis in a non-cubic grid', () => {
    const grid = createGrid(8, 20, 12);
    const cells = new Uint8Array(8 * 20 * 12).fill(ROCK, 0, 8 * 20 * 4);
    const terrain = { ...grid, cells, clamps: new Uint16Array(cells.length), vocabulary };
    const walk = (yaw) =>
      simulate(terrain, { ...createPlayer(4, 12, 4), yaw }, { forward: 1 }, 2.5).position.map(Math.round);
    expect([walk(0), walk(Math.PI / 2)]).toEqual([
      [7, 12, 4],
      [4, 3, 4],
    ]);
    expect(simulate(terrain, { ...createPlayer(4, 12, 4), flying: true }, { up: 1 }, 9).position[2]).toBe(18);
    expect(findSpawnPose(terrain, vocabulary).position).toEqual([4.5, 10.5, 4]);

    const edit = createToolEdit('mine', terrain, { ...createPlayer(7.5, 19.5, 4), pitch: -1.55 }, ROCK);
    expect(edit).toEqual(['mine', 7, 19, 3]);
    const changed = new EditedField({ field: terrain, report: { marks: [] } }).apply(['blast', 7, 19, 3, 1]);
    // Both neighbours across the wrapping edges: (0, 19, 3) and (7, 0, 3).
    expect(changed).toEqual(expect.arrayContaining([8 * (19 + 20 * 3), 7 + 8 * 20 * 3]));
  });

  it('builds on the floor of an empty world, but not inside their own collision box', () => {
    const buildAtPitch = (pitch) =>
      createToolEdit(
        'build',
        createTerrain(() => AIR),
        { ...createPlayer(15.5, 8.5, 0), pitch },
        3,
      );
    expect([buildAtPitch(-0.7), buildAtPitch(-1.5), buildAtPitch(0.2)]).toEqual([
      ['build', 1, 8, 0, 3],
      null,
      null,
    ]);
  });
});

describe('the spawn position', () => {
  it.each([
    ['rock', ROCK, 16, 'walking'],
    ['air', AIR, 0, 'walking'],
    ['water', WATER, 15, 'swimming'],
  ])('is safe in a world of %s', (_, material, height, mode) => {
    const terrain = createTerrain(() => material);
    const player = createPlayerAtPose(findSpawnPose(terrain, vocabulary));
    expect([player.position[2], getMovementMode(terrain, player), isAtRest(terrain, player)]).toEqual([
      height,
      mode,
      true,
    ]);
  });

  it('is on the only island', () => {
    const terrain = createPlain((x, y, z) => (z > 7 ? AIR : x < 3 && y < 3 ? ROCK : WATER));
    expect(
      findSpawnPose(terrain, vocabulary).position.map((coordinate) => coordinate < 3 || coordinate),
    ).toEqual([true, true, 8]);
  });

  it.each(['valley', 'strata'])('is at rest in %s', async (name) => {
    const terrain = { ...(await buildExportInput(name, 'solid', 32)).field, vocabulary };
    const player = createPlayerAtPose(findSpawnPose(terrain, vocabulary));
    expect([isInsideMatter(terrain, player), isAtRest(terrain, player)]).toEqual([false, true]);
  });
});

it('keeps the player outside matter for any terrain, input, frame times and edits', async () => {
  const axisInput = fc.constantFrom(-1, 0, 1);
  const input = fc.record({
    forward: axisInput,
    right: axisInput,
    up: axisInput,
    yaw: axisInput,
    pitch: axisInput,
    sprint: fc.boolean(),
  });
  const anyAction = fc.constantFrom('none', 'fly', 'mine', 'blast', 'build', 'build', 'undo', 'undo', 'redo');
  const anyFrames = fc.array(fc.tuple(input, fc.integer({ min: 1, max: 600 }), anyAction), {
    minLength: 20,
    maxLength: 40,
  });
  const property = fc.property(
    fc.nat(),
    fc.nat(10),
    fc.constantFrom(8, 10),
    anyFrames,
    (seed, rockTenths, size, frames) => {
      const getRandom = (x, y, z, stream) => computeDraw(seed, x + 16 * (y + 16 * z), stream) / 2 ** 24;
      const terrain = createTerrain(
        (...cell) => (getRandom(...cell, 0) < rockTenths / 10 ? ROCK : Number(getRandom(...cell, 1) < 0.3)),
        size,
      );
      const edited = new EditedField({ field: terrain, report: { marks: [] } });
      let player = createPlayerAtPose(findSpawnPose(terrain, vocabulary));
      const isValid = () =>
        !isInsideMatter(terrain, player) &&
        player.position.slice(0, 2).every((coordinate) => coordinate >= 0 && coordinate < size);
      for (const [frameInput, ms, action] of frames) {
        if (!isValid()) return false;
        player = stepPlayer(terrain, player, frameInput, ms / 1000);
        if (!isValid()) return false;
        if (action === 'fly') player = { ...player, flying: !player.flying };
        else if (action === 'undo' || action === 'redo') {
          edited[action]();
          player = { ...player, position: findFreePosition(terrain, player.position) };
        } else if (action !== 'none') {
          const edit = createToolEdit(action, terrain, player, ROCK);
          if (edit) edited.apply(edit);
        }
      }
      player = simulate(terrain, player, {}, 4);
      return isValid() && isAtRest(terrain, player);
    },
  );
  await fc.assert(property, { seed: 90, numRuns: 120 });
});

it('converges to the pixel count that meets the target frame time, limited by the minimum', () => {
  const getStablePixelCount = (msPerPixel) => {
    const sizes = [50_000];
    while (sizes.length < 20)
      sizes.push(
        adaptPixelCount(sizes.at(-1), 2 + sizes.at(-1) * msPerPixel, {
          targetMs: 12,
          minPixelCount: 1000,
        }),
      );
    expect(sizes.at(-1)).toBe(sizes.at(-2));
    return sizes.at(-1);
  };
  for (const msPerPixel of [1e-6, 1e-3])
    expect(Math.abs(getStablePixelCount(msPerPixel) * msPerPixel - 10)).toBeLessThan(4);
  expect(getStablePixelCount(1)).toBe(1000);
});
