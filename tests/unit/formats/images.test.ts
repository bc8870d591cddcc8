import { execFileSync } from 'node:child_process';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { renderFieldImage, toRgbaPixels } from '#core/export/field-image';
import { encodeIndexedImagePng } from '#core/export/png';
import { DEFAULT_VOCABULARY as vocabulary, getMaterialRgb } from '#core/vocabulary/vocabulary';
import {
  getEnlargedCell,
  exportMainFile,
  exportAllFiles,
  skipUnlessInstalled,
  toCubeCoordinates,
  buildExportInput,
  withMaterialChanges,
  withSolid,
} from '../../support/exports';
import { getVectorText } from '../../support/messages';

const flat = await buildExportInput('valley', 'flat', 50);
const solid = await buildExportInput('valley', 'solid', 16);
/** Air, except for ore at x = 7 and water at y = 7 on the floor, and sand at the top of the far corner. */
const corners = withSolid(
  solid,
  8,
  (...coordinates) => ({ '7,0,0': 5, '0,7,0': 1, '0,0,7': 2 })[coordinates] ?? 0,
);

const createPlane = (sampleCount, getValue) =>
  Array.from({ length: sampleCount * sampleCount }, (_, i) => getValue(...toCubeCoordinates(i, sampleCount)));
const getOpaqueColour = (material) => [...getMaterialRgb(vocabulary[material]), 255];

function createPixelReader(png) {
  const { width, data } = PNG.sync.read(png);
  return (x, y) => [
    ...data.subarray(4 * (Math.floor(x * width) + width * Math.floor(y * width))).subarray(0, 4),
  ];
}

it.each([1, 3])('writes a flat world with %i pixels per cell, as pngjs reads it', (enlarge) => {
  const { width, height, data, palette } = PNG.sync.read(exportMainFile('png', flat, { enlarge }));
  expect([width, height, palette]).toEqual([
    50 * enlarge,
    50 * enlarge,
    [0, 1, 2, 3, 4, 5].map(getOpaqueColour),
  ]);
  expect([...data]).toEqual(
    createPlane(width, (x, y) => getOpaqueColour(getEnlargedCell(flat, enlarge, x, y))).flat(),
  );
});

it.each([1, 20])(
  'draws a solid with x to the right, y to the left and z up, enlarged %i times',
  (enlarge) => {
    const png = exportMainFile('png', corners, { enlarge });
    const readPixel = createPixelReader(png);
    const findClosestMaterial = ([r, g, b]) => {
      const getDistance = (material) => {
        const [mr, mg, mb] = getMaterialRgb(material);
        return Math.hypot(r / g - mr / mg, b / g - mb / mg);
      };
      return vocabulary.reduce((best, material) =>
        getDistance(material) < getDistance(best) ? material : best,
      ).name;
    };
    const samples = [readPixel(0.94, 0.72), readPixel(0.06, 0.72), readPixel(0.5, 0.05)];
    expect(samples.map(findClosestMaterial)).toEqual(['ore', 'water', 'sand']);
    expect([readPixel(0.5, 0.5), ...samples].map((colour) => colour[3])).toEqual([0, 255, 153, 255]);
    expect(PNG.sync.read(png).width).toBe(enlarge === 1 ? 512 : 640);
  },
);

it('blends water over the lake bed by its opacity', () => {
  const lake = withSolid(solid, 8, (x, y, z) => (z < 5 ? 2 : 1));
  const [bed, water, blended] = [0, 1, 0.25].map((opacity) =>
    createPixelReader(exportMainFile('png', withMaterialChanges(lake, { 1: { opacity } })))(0.5, 0.4),
  );
  expect(bed).not.toEqual(water);
  blended.forEach((value, i) => expect(Math.abs(value - 0.75 * bed[i] - 0.25 * water[i])).toBeLessThan(1));
});

it('writes RGBA when an image has more than 256 colours', async () => {
  const picture = renderFieldImage((await buildExportInput('haze', 'solid', 16)).field, vocabulary);
  expect(picture.palette.length).toBeGreaterThan(256);
  expect(
    PNG.sync
      .read(Buffer.from(encodeIndexedImagePng(picture, {})))
      .data.equals(Buffer.from(toRgbaPixels(picture))),
  ).toBe(true);
});

it.each([1, 2])(
  'slices a solid from the floor up, with air and water translucent, enlarged %i times',
  (enlarge) => {
    const files = Object.entries(exportAllFiles('slices', solid, { enlarge }));
    expect([files.length, files[0][0], files[12][0]]).toEqual([
      16 * enlarge,
      'w-slice-000.png',
      'w-slice-012.png',
    ]);
    const getColour = (m) => [...getMaterialRgb(vocabulary[m]), [0, 153][m] ?? 255];
    for (const [z, [, png]] of files.entries()) {
      const expected = createPlane(16 * enlarge, (x, y) =>
        getColour(getEnlargedCell(solid, enlarge, x, y, z)),
      );
      expect(PNG.sync.read(png).data).toEqual(Buffer.from(expected.flat()));
    }
  },
);

describe.each([1, 3])('a solid from above, enlarged %i times', (enlarge) => {
  // A slope from the floor to the top, with a floating cell and a cave, neither of which is the surface.
  const getGroundHeight = (x, y) => Math.min(16, x + (y >> 1));
  const getSurfaceMaterial = (x, y) => 1 + ((x + 2 * y) % 5);
  const slope = withSolid(solid, 16, (x, y, z) => {
    if (z >= getGroundHeight(x, y)) return z === getGroundHeight(x, y) + 3 ? 5 : 0;
    return z === getGroundHeight(x, y) - 1
      ? getSurfaceMaterial(x, y)
      : z === getGroundHeight(x, y) - 4
        ? 0
        : 4;
  });
  const sampleCount = 16 * enlarge;
  const toColumn = (x, y) => [x, y].map((coordinate) => Math.floor((coordinate % sampleCount) / enlarge));
  const heights = createPlane(sampleCount + 1, (x, y) =>
    Math.round((65535 * getGroundHeight(...toColumn(x, y))) / 16),
  );

  it('has the material at the surface', () => {
    const expected = createPlane(sampleCount, (x, y) =>
      getOpaqueColour(getGroundHeight(...toColumn(x, y)) === 0 ? 0 : getSurfaceMaterial(...toColumn(x, y))),
    );
    expect([...PNG.sync.read(exportAllFiles('top', slope, { enlarge })['w-top.png']).data]).toEqual(
      expected.flat(),
    );
  });

  it('has its height in a PNG, over the whole range, repeating the first row and column', () => {
    const png = exportAllFiles('height', slope, { enlarge, cellSize: 0.5 })['w-height.png'];
    const { width, height, depth, data } = PNG.sync.read(png, { skipRescale: true });
    expect([width, height, depth]).toEqual([sampleCount + 1, sampleCount + 1, 16]);
    expect([...data].filter((_, i) => i % 4 === 0)).toEqual(heights);
    expect([Math.min(...heights), Math.max(...heights)]).toEqual([0, 65535]);
    expect(png.includes(`Ninety metres\0${sampleCount / 2}`)).toBe(true);
  });

  it('has the same heights in an R16, with the scale in a sidecar', () => {
    const { 'w.r16': samples, 'w.r16.json': sidecar } = exportAllFiles('r16', slope, {
      enlarge,
      cellSize: 0.5,
    });
    expect(Array.from({ length: samples.length / 2 }, (_, i) => samples.readUInt16LE(2 * i))).toEqual(
      heights,
    );
    expect(JSON.parse(sidecar)).toMatchObject({
      width: sampleCount + 1,
      height: sampleCount + 1,
      metres: sampleCount / 2,
    });
  });
});

it.each([
  [16, 1, 33],
  [32, 1, 33],
  [24, 2, 65],
])(
  'writes %i³ enlarged %i times for Unity as %i² samples, southern row first',
  (size, enlarge, sampleCount) => {
    const getHeight = (x, y) => (x >> 1) + (y >> 2);
    const slope = withSolid(solid, size, (x, y, z) => (z < getHeight(x, y) ? 4 : 0));
    const { 'w-unity.raw': samples, 'w-unity.json': sidecar } = exportAllFiles('unity', slope, { enlarge });
    const getCell = (sample) => Math.floor((sample / (sampleCount - 1)) * size) % size;
    expect(Array.from({ length: samples.length / 2 }, (_, i) => samples.readUInt16LE(2 * i))).toEqual(
      createPlane(sampleCount, (x, z) =>
        Math.round((65535 * getHeight(getCell(x), getCell(sampleCount - 1 - z))) / size),
      ),
    );
    expect(JSON.parse(sidecar)).toMatchObject({
      width: sampleCount,
      height: sampleCount,
      metres: size * enlarge,
    });
  },
);

it('passes pngcheck, which lists the labels', ({ skip }) => {
  skipUnlessInstalled('pngcheck', skip);
  const runPngcheck = (input) =>
    execFileSync('pngcheck', ['-t'], { input, encoding: 'utf8' }).replace(/:\s+/g, ': ');
  for (const [format, input] of [
    ['png', flat],
    ...['png', 'top', 'height', 'slices'].map((name) => [name, solid]),
  ]) {
    const output = runPngcheck(exportMainFile(format, input));
    const { shape, width: size } = input.field;
    for (const [key, value] of Object.entries({
      message: getVectorText('valley'),
      shape,
      size,
      fingerprint: input.fingerprint,
    }))
      expect(output).toContain(`Ninety ${key}: ${value}\n`);
    expect(output).not.toContain('Ninety filters');
    expect(runPngcheck(exportMainFile(format, input, { tidy: true, enlarge: 2 }))).toContain(
      'Ninety filters: tidy x2\n',
    );
  }
  expect(runPngcheck(exportAllFiles('tmj', flat)['w.tiles.png'])).toContain('OK');
});
