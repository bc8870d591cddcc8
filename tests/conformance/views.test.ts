import { beforeEach, describe, expect, it, vi } from 'vitest';
import { castRay } from '#core/play/ray';
import { createSeededField } from '#core/receiver/field';
import { countGridCells, getCellCoordinates, createGrid, getCellIndex } from '#core/receiver/grid';
import { DEFAULT_VOCABULARY as vocabulary, getMaterialRgb } from '#core/vocabulary/vocabulary';
import { FlatView } from '#views/flat/view';
import { traceSliceBorder, createTopViewSlice, createCrossSection } from '#views/flat/slices';
import { VIEW_FORMAT } from '#gpu/screen-pass';
import { SolidView } from '#views/solid/view';
import {
  createDefaultOrbit,
  createProjection,
  panOrbit,
  projectPoint,
  createCameraRay,
} from '#views/solid/camera';
import { pickCell } from '#views/solid/pick';
import { graphics, NO_ADAPTER } from '../support/gpu';

const SIDE = 128;
const [AIR, WATER, SAND, SOIL, ROCK, ORE] = vocabulary.keys();
beforeEach(({ skip }) => skip(!graphics, NO_ADAPTER));

/**
 * Returns a function from a column and a row to an RGBA pixel, with all of them in `pixels`. A wider target is cropped
 * to its centre.
 */
async function renderImage(draw, width = SIDE) {
  const { device } = graphics;
  const texture = device.createTexture({
    size: [width, SIDE],
    format: VIEW_FORMAT,
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
  });
  const buffer = device.createBuffer({
    size: 4 * SIDE * SIDE,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  await draw(texture);
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer(
    { texture, origin: [(width - SIDE) / 2, 0] },
    { buffer, bytesPerRow: 4 * SIDE },
    [SIDE, SIDE],
  );
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const bytes = new Uint8Array(buffer.getMappedRange());
  const pixels = Array.from({ length: SIDE * SIDE }, (_, i) => [...bytes.subarray(4 * i, 4 * i + 4)]);
  return Object.assign((x, y) => pixels[Math.floor(x) + SIDE * Math.floor(y)], { pixels });
}

const createCube = (size) => createGrid(size, size, size);

function createField(grid, getMaterial) {
  const cells = new Uint8Array(countGridCells(grid)).map((_, index) =>
    getMaterial(...getCellCoordinates(index, grid)),
  );
  return { ...grid, cells };
}

describe('the flat view', () => {
  const field = createSeededField(createGrid(10, 1, 10), 5);
  const getCellColour = (x, y) => [...getMaterialRgb(vocabulary[field.cells[x + 10 * y]]), 255];

  it.each([[[false, false]], [[true, false]], [[true, true]]])(
    'gives each pixel the colour of one cell, repeating %j',
    async (repeats) => {
      const left = 31.3;
      const top = -9.4;
      const side = 73;
      const view = new FlatView(graphics.device);
      const { pixels } = await renderImage((target) =>
        view.draw(target, field, vocabulary, { left, top, width: side, height: side, repeats }),
      );
      const mismatches = pixels.filter((pixel, i) => {
        const position = [(i % SIDE) - left, Math.floor(i / SIDE) - top].map(
          (offset) => (offset + 0.5) / 7.3,
        );
        if (position.some((coordinate) => Math.abs(coordinate - Math.round(coordinate)) < 1e-4)) return false;
        const [x, y] = position.map((coordinate, axis) =>
          Math.floor(repeats[axis] ? (coordinate + 20) % 10 : coordinate),
        );
        return (
          String(pixel) !==
          String(Math.min(x, y) < 0 || Math.max(x, y) > 9 ? [0, 0, 0, 0] : getCellColour(x, y))
        );
      });
      expect(mismatches).toEqual([]);
    },
  );

  it('draws the border of some cells of a slice, at its edges too', () => {
    const slice = createCrossSection(
      createField(createCube(8), () => ROCK),
      1,
      3,
      [],
    );
    const markedIndices = [
      [6, 3, 0],
      [7, 3, 0],
      [2, 4, 2],
    ].map((cell) => getCellIndex(cell, createCube(8)));
    expect(traceSliceBorder(slice, (index) => markedIndices.includes(index))).toBe(
      'M6 7h1M6 7v1M7 7h1M8 7v1M6 8h1M7 8h1',
    );
  });

  it('shows a solid in slices across each axis, and from above', () => {
    const solid = createField(createCube(8), (x, y, z) =>
      String([x, y, z]) === '1,2,6' ? ORE : z < 2 ? ROCK : AIR,
    );
    const locateOre = ({ field: sliceField, getSourceIndex }) => {
      const [column, row] = getCellCoordinates(sliceField.cells.indexOf(ORE), sliceField);
      return [column, row, getCellCoordinates(getSourceIndex(column, row), solid)];
    };
    expect(locateOre(createCrossSection(solid, 0, 1, []))).toEqual([2, 1, [1, 2, 6]]);
    expect(locateOre(createCrossSection(solid, 1, 2, []))).toEqual([1, 1, [1, 2, 6]]);
    expect(locateOre(createCrossSection(solid, 2, 6, []))).toEqual([1, 2, [1, 2, 6]]);
    expect(locateOre(createTopViewSlice(solid, 7, []))).toEqual([1, 2, [1, 2, 6]]);
    for (const plan of [createTopViewSlice(solid, 5, []), createTopViewSlice(solid, 7, [ORE])])
      expect(new Set(plan.field.cells)).toEqual(new Set([ROCK]));
  });
});

describe('the solid', () => {
  const view = graphics && new SolidView(graphics.device);
  const ISOMETRIC = createDefaultOrbit(false);
  const createScene = (field, overrides) => ({ field, vocabulary, camera: ISOMETRIC, ...overrides });
  const renderDraft = (scene) => renderImage((target) => view.draw(target, scene));
  const renderRefined = (scene, sampleCount = 6) =>
    renderImage(async (target) => {
      for await (const completedSamples of view.refine(scene, target, sampleCount))
        expect(completedSamples).toBeLessThanOrEqual(sampleCount);
      view.present(target, scene);
    });
  const toScreenPoint = (i) => [i % SIDE, Math.floor(i / SIDE)].map((pixels) => (2 * pixels + 1) / SIDE - 1);
  /** The pixel onto which a point of the field projects. */
  const getPixelAtPoint = (image, { camera, field }, point) =>
    image(...projectPoint(createProjection(camera, field), point).map((offset) => ((offset + 1) * SIDE) / 2));
  const getBrightness = ([r, g, b]) => r + g + b;

  describe('hits the same cell as a cell-by-cell traversal', () => {
    // Pure colours stay distinguishable in any light. Hills, a slab and isolated cells give uniform regions of every
    // size.
    const pureColours = ['#000000', '#ff0000', '#00ff00', '#0000ff', '#ffff00', '#ff00ff'].map(
      (colour, i) => ({
        ...vocabulary[i],
        colour,
        opacity: Math.sign(i),
        liquid: false,
      }),
    );
    const classifyPixel = ([r, g, b]) =>
      [0, 1, 2, 4, 3, 5][[r, g, b].reduce((bits, value, i) => bits | ((value > 12) << i), 0)];
    function createTerrain(grid) {
      const { width, depth, height } = grid;
      const [a, b, c] = [1, 2, 3].map((seed) => createSeededField(grid, seed).cells);
      return createField(grid, (x, y, z) => {
        const i = getCellIndex([x, y, z], grid);
        if (a[i] + b[i] + c[i] === 0 && (width < 20 || i % 13 === 0)) return ORE;
        if (z === height - 3 && x > width / 2 && y < depth / 3) return 1;
        return z > height * (0.35 + 0.1 * Math.sin(x / 5) * Math.cos(y / 7)) ? AIR : 2 + ((z >> 3) % 3);
      });
    }
    /** Tolerates 0.1% of the pixels, since a ray that grazes an edge may hit either cell. */
    function expectAgreement({ pixels }, getExpectedMaterial) {
      const pairs = pixels
        .map((pixel, i) => [classifyPixel(pixel), getExpectedMaterial(toScreenPoint(i))])
        .filter(([, expected]) => expected !== null);
      expect(new Set(pairs.map(([, expected]) => expected)).size).toBeGreaterThan(2);
      expect(pairs.filter(([actual, expected]) => actual !== expected).length).toBeLessThan(
        pairs.length / 1000,
      );
    }

    it.each([
      ['from the default orbit', 64, { camera: createDefaultOrbit(true) }],
      ['at a size that bricks do not divide', 50, { camera: { ...ISOMETRIC, azimuth: 4, pitch: 0.3 } }],
      [
        'at a small size, from below',
        10,
        { camera: { ...createDefaultOrbit(true), azimuth: 2.2, pitch: -0.6 } },
      ],
      ['along an axis', 34, { camera: { ...ISOMETRIC, azimuth: 0, pitch: 0 } }],
      [
        'zoomed and panned',
        50,
        { camera: panOrbit({ ...createDefaultOrbit(true), zoom: 3 }, createCube(50), [0.7, -0.4]) },
      ],
      [
        'between six cuts',
        50,
        { camera: createDefaultOrbit(true), clipBox: { low: [3, 9, 5], high: [41, 46, 19] } },
      ],
      ['with materials hidden', 50, { camera: createDefaultOrbit(true), hiddenMaterials: [3, 4] }],
    ])('%s', async (_, size, overrides) => {
      const scene = createScene(createTerrain(createCube(size)), { vocabulary: pureColours, ...overrides });
      expectAgreement(
        await renderDraft(scene),
        (screenPoint) => pickCell(scene, screenPoint)?.material ?? AIR,
      );
    });

    it.each([0.4, 3.9])('across the wrap, looking along %d', async (yaw) => {
      const camera = { position: [-20.5, 61.2, 12.3], yaw, pitch: -0.1, fieldOfView: 1.3 };
      const scene = createScene(createTerrain(createCube(18)), {
        vocabulary: pureColours,
        camera,
        viewDistance: 400,
      });
      expectAgreement(await renderDraft(scene), (screenPoint) => {
        const ray = {
          ...createCameraRay(createProjection(camera, scene.field), screenPoint),
          maxDistance: 100,
          wraps: true,
        };
        return castRay(scene.field, ray, (material) => material !== AIR)?.material ?? null;
      });
    });

    it.each([[[52, 14, 30]], [[18, 70, 26]], [[22, 34, 58]]])(
      'in a non-cubic solid of %j, and in its slices',
      async (extents) => {
        const field = createTerrain(createGrid(...extents));
        const scene = createScene(field, { vocabulary: pureColours, camera: createDefaultOrbit(true) });
        const expectPicksToAgree = async () =>
          expectAgreement(
            await renderDraft(scene),
            (screenPoint) => pickCell(scene, screenPoint)?.material ?? AIR,
          );
        await expectPicksToAgree();

        // The corner that is nearest to the camera.
        const corner = extents.map((extent) => extent - 1);
        const cornerIndex = countGridCells(field) - 1;
        field.cells[cornerIndex] = WATER;
        view.updateRegion(field, { low: corner, high: extents });
        await expectPicksToAgree();
        const cornerCentre = corner.map((coordinate) => coordinate + 0.5);
        expect(classifyPixel(getPixelAtPoint(await renderDraft(scene), scene, cornerCentre))).toBe(WATER);
        expect(
          pickCell(scene, projectPoint(createProjection(scene.camera, field), cornerCentre)),
        ).toMatchObject({ cell: corner, index: cornerIndex });

        const camera = {
          position: [-20.5, 81.2, 0.7 * field.height],
          yaw: 0.9,
          pitch: -0.2,
          fieldOfView: 1.3,
        };
        expectAgreement(await renderDraft({ ...scene, camera, viewDistance: 400 }), (screenPoint) => {
          const ray = {
            ...createCameraRay(createProjection(camera, field), screenPoint),
            maxDistance: 100,
            wraps: true,
          };
          return castRay(field, ray, (material) => material !== AIR)?.material ?? null;
        });

        // Each slice is a non-square flat field, with the corner cell at its right edge.
        const [width, depth, height] = extents;
        const flatView = new FlatView(graphics.device);
        for (const [slice, columnCount, rowCount, cornerRow] of [
          [createCrossSection(field, 0, corner[0], []), depth, height, 0],
          [createCrossSection(field, 1, corner[1], []), width, height, 0],
          [createCrossSection(field, 2, corner[2], []), width, depth, depth - 1],
          [createTopViewSlice(field, corner[2], []), width, depth, depth - 1],
        ]) {
          expect(slice.field).toMatchObject({ width: columnCount, height: rowCount });
          expect(slice.getSourceIndex(columnCount - 1, cornerRow)).toBe(cornerIndex);
          const rect = {
            left: 0,
            top: 0,
            width: 3 * columnCount,
            height: 3 * rowCount,
            repeats: [true, true],
          };
          const { pixels } = await renderImage((target) =>
            flatView.draw(target, slice.field, pureColours, rect),
          );
          const mismatches = pixels.filter((pixel, index) => {
            const column = Math.floor((index % SIDE) / 3) % columnCount;
            const row = Math.floor(index / SIDE / 3) % rowCount;
            return classifyPixel(pixel) !== field.cells[slice.getSourceIndex(column, row)];
          });
          expect(mismatches).toEqual([]);
        }
      },
    );

    it('after region updates, exactly as after a full upload', async () => {
      const field = createField(createCube(90), (x, y, z) => (z < 30 ? ROCK : AIR));
      const scene = createScene(field, { vocabulary: pureColours });
      const before = await renderDraft(scene);
      for (const [low, material] of [
        [[41, 43, 70], ORE],
        [[87, 0, 55], SAND],
        [[87, 87, 27], AIR],
      ]) {
        const high = low.map((coordinate) => coordinate + 3);
        for (let i = 0; i < 27; i++)
          field.cells[
            getCellIndex(
              getCellCoordinates(i, createCube(3)).map((offset, axis) => low[axis] + offset),
              field,
            )
          ] = material;
        view.updateRegion(field, { low, high });
      }
      const after = String((await renderDraft(scene)).pixels);
      expect(after === String(before.pixels)).toBe(false);
      expect(
        after ===
          String((await renderDraft({ ...scene, field: { ...field, cells: field.cells.slice() } })).pixels),
      ).toBe(true);
    });
  });

  // A floor of sand, with a tower of ore at maximum x and one of water at maximum y.
  const towers = createField(createCube(16), (x, y, z) =>
    z < 2 ? SAND : x > 13 && y < 2 ? ORE : x < 2 && y > 13 ? WATER : AIR,
  );

  it('draws a large frame in several submissions, without seams', async () => {
    const scene = createScene(towers);
    const submit = vi.spyOn(graphics.device.queue, 'submit');
    const renderAtWidth = async (width) => {
      submit.mockClear();
      const { pixels } = await renderImage((target) => view.draw(target, scene), width);
      return { pixels, submissions: submit.mock.calls.length };
    };
    await renderAtWidth(SIDE);
    const small = await renderAtWidth(SIDE);
    const large = await renderAtWidth(8192);
    submit.mockRestore();
    expect(large.submissions).toBe(small.submissions + 1);
    // Dithering depends on the pixel's position in the target.
    const isDifferent = (pixel, i) => pixel.some((value, c) => Math.abs(value - small.pixels[i][c]) > 2);
    expect(large.pixels.filter(isDifferent)).toEqual([]);
  });

  it('has x to the right, y to the left and z up', async () => {
    const image = await renderDraft(createScene(towers));
    const ore = image(108, 48);
    const water = image(20, 48);
    expect(ore[0]).toBeGreaterThan(2 * ore[2]);
    expect(water[2]).toBeGreaterThan(1.5 * water[0]);
    expect([image(64, 10)[3], image(64, 96)[3]]).toEqual([0, 255]);
  });

  it('transmits light according to a material’s opacity', async () => {
    const alphas = [];
    for (const opacity of [0, 0.2, 0.6, 1]) {
      const scene = createScene(towers, {
        vocabulary: vocabulary.with(WATER, { ...vocabulary[WATER], opacity }),
      });
      alphas.push((await renderDraft(scene))(20, 40)[3] / 255);
    }
    expect(alphas).toEqual([0, expect.closeTo(0.25, 0.7), expect.closeTo(0.6, 0.7), 1]);
  });

  it('tints what is seen from inside a liquid', async () => {
    const camera = { position: [8, 8, 6], yaw: 0, pitch: -1, fieldOfView: 1 };
    const renderFloorThrough = async (material) =>
      (
        await renderDraft(
          createScene(
            createField(createCube(16), (x, y, z) => (z < 2 ? SAND : material)),
            { camera, viewDistance: 64 },
          ),
        )
      )(64, 64);
    const dry = await renderFloorThrough(AIR);
    const wet = await renderFloorThrough(WATER);
    expect(wet[2] / wet[0]).toBeGreaterThan((1.2 * dry[2]) / dry[0]);
  });

  it('casts shadows away from the sun', async () => {
    const measureBrightness = async (azimuth) => {
      const scene = createScene(towers, { sun: { azimuth, elevation: 0.6 } });
      return getBrightness(getPixelAtPoint(await renderDraft(scene), scene, [8, 1, 2]));
    };
    expect(await measureBrightness(0)).toBeLessThan(0.75 * (await measureBrightness(Math.PI / 2)));
  });

  it('darkens the foot of a wall, and when refined the whole floor of a pit', async () => {
    // With the sun under the horizon, only the sky gives light.
    const pit = createField(createCube(16), (x, y, z) =>
      z < 2 || (x < 8 && !(x > 0 && x < 6 && y > 4 && y < 10)) ? SAND : AIR,
    );
    const camera = { ...ISOMETRIC, azimuth: 0, pitch: Math.PI / 2, zoom: 1.7 };
    const scene = createScene(pit, { camera, sun: { azimuth: 0, elevation: -1 } });
    const draft = await renderDraft(scene);
    const refinedImage = await renderRefined(scene);
    const measureBrightness = (image, x) => getBrightness(getPixelAtPoint(image, scene, [x, 7.5, 2]));
    expect(measureBrightness(draft, 8.1)).toBeLessThan(0.9 * measureBrightness(draft, 12.5));
    expect(measureBrightness(draft, 3.5)).toBeGreaterThan(0.9 * measureBrightness(draft, 12.5));
    expect(measureBrightness(refinedImage, 3.5)).toBeLessThan(0.85 * measureBrightness(refinedImage, 15.5));
  });

  describe('resolves layers one cell thick at 256³ when refined', () => {
    /** `getMaterial` is given a layer's z. */
    function createLayers(getMaterial) {
      const cells = new Uint8Array(256 ** 3);
      for (let z = 0; z < 256; z++) cells.fill(getMaterial(z), z * 256 ** 2, (z + 1) * 256 ** 2);
      return { ...createCube(256), cells };
    }

    it('with the same shadow under a thin roof as under a thick one', async () => {
      const camera = { position: [128, 128, 10], yaw: 0, pitch: -Math.PI / 2, fieldOfView: 1.5 };
      const renderFloor = async (thickness) => {
        const field = createLayers((z) => (z < 2 || (z >= 20 && z < 20 + thickness) ? SAND : AIR));
        const { pixels } = await renderRefined(
          createScene(field, { camera, sun: { azimuth: 1, elevation: 1 } }),
          2,
        );
        return pixels.reduce((sum, pixel) => sum + getBrightness(pixel), 0) / pixels.length;
      };
      const thick = await renderFloor(16);
      expect(thick).toBeLessThan(0.6 * (await renderFloor(0)));
      expect((await renderFloor(1)) / thick).toBeCloseTo(1, 2);
    });

    it.each([Math.PI / 2, 0.9])('with an evenly bright seam in the X-ray, at pitch %d', async (pitch) => {
      const field = createLayers((z) => (z === 128 ? ORE : SOIL));
      const counts = [0, 0, 0, 0, 0, 0].with(SOIL, 255).with(ORE, 1);
      const camera = { ...ISOMETRIC, centre: [0.5, 0.5, 0.5], pitch, zoom: 5 };
      // 12 samples, as on a software adapter.
      const renderRed = async (hiddenMaterials) =>
        (
          await renderRefined(createScene(field, { camera, hiddenMaterials, xray: { counts } }), 12)
        ).pixels.map(([red]) => red);
      const background = Math.max(...(await renderRed([SOIL, ORE])));
      const seam = (await renderRed([SOIL])).map((red) => red - background);
      expect(Math.min(...seam)).toBeGreaterThan(0.6 * Math.max(...seam));
    });
  });

  it('highlights the cells of the selected mark or of all, outlines a target, and changes nothing else', async () => {
    const clamps = Uint16Array.from(towers.cells, (material) => ({ [ORE]: 300, [WATER]: 2 })[material] ?? 0);
    const plain = await renderDraft(createScene(towers));
    const findChangedMaterials = async (overrides) => {
      const { pixels } = await renderDraft(createScene(towers, overrides));
      const hits = pixels.flatMap((pixel, i) =>
        String(pixel) === String(plain.pixels[i]) ? [] : pickCell(createScene(towers), toScreenPoint(i)),
      );
      return new Set(hits.map((hit) => hit?.material));
    };
    expect(await findChangedMaterials({ marks: { clamps, selected: 300, highlightsAll: false } })).toEqual(
      new Set([ORE]),
    );
    expect(await findChangedMaterials({ marks: { clamps, selected: 0, highlightsAll: true } })).toEqual(
      new Set([ORE, WATER]),
    );

    const camera = { position: [8.5, 8.5, 5], yaw: 0, pitch: -Math.PI / 2, fieldOfView: 1 };
    const bare = await renderDraft(createScene(towers, { camera }));
    const outlined = await renderDraft(createScene(towers, { camera, outlinedCell: [8, 8, 1] }));
    const cells = outlined.pixels.flatMap((pixel, i) =>
      String(pixel) === String(bare.pixels[i])
        ? []
        : String(pickCell(createScene(towers, { camera }), toScreenPoint(i)).cell),
    );
    expect(new Set(cells)).toEqual(new Set(['8,8,1']));
  });

  it('shows a buried seam and a cave in the X-ray, the seam through the ground when its mark is selected, and picks it', async () => {
    const SEAM = [24, 8, 14];
    const CAVE = [8, 24, 14];
    const isNear = (cell, centre) =>
      Math.hypot(...cell.map((coordinate, axis) => coordinate + 0.5 - centre[axis])) < 4;
    const field = createField(createCube(32), (...cell) =>
      isNear(cell, SEAM) ? ORE : isNear(cell, CAVE) ? AIR : SOIL,
    );
    const counts = vocabulary.map((_, material) => field.cells.filter((cell) => cell === material).length);
    const lit = createScene(field);
    const xray = createScene(field, { xray: { counts } });
    const getDominantChannels = (image) =>
      [SEAM, CAVE, [16, 16, 14]].map((point) => {
        const colour = getPixelAtPoint(image, lit, point).slice(0, 3);
        return 'rgb'[colour.indexOf(Math.max(...colour))];
      });
    expect(getDominantChannels(await renderDraft(lit))).toEqual(['g', 'g', 'g']);
    expect(getDominantChannels(await renderDraft(xray))).toEqual(['r', 'b', 'g']);
    expect(getDominantChannels(await renderRefined(xray))).toEqual(['r', 'b', 'g']);
    const clamps = Uint16Array.from(field.cells, (material) => Number(material === ORE));
    expect(
      getDominantChannels(
        await renderDraft({ ...lit, marks: { clamps, selected: 1, highlightsAll: false } }),
      ),
    ).toEqual(['r', 'g', 'g']);
    const screenPoint = projectPoint(createProjection(ISOMETRIC, field), SEAM);
    expect([lit, xray].map((scene) => pickCell(scene, screenPoint).material)).toEqual([SOIL, ORE]);
  });
});
