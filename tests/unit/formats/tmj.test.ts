import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { DEFAULT_VOCABULARY as vocabulary, getMaterialRgb } from '#core/vocabulary/vocabulary';
import {
  getEnlargedCell,
  exportMainFile,
  exportAllFiles,
  skipUnlessInstalled,
  EDGE_CASE_NAME,
  toCubeCoordinates,
  writeTemporaryFiles,
  buildExportInput,
  withMaterialChanges,
} from '../../support/exports';

const flat = withMaterialChanges(await buildExportInput('valley', 'flat', 40), {
  1: { name: EDGE_CASE_NAME },
});
const solid = await buildExportInput('valley', 'solid', 16);
const getPropertyValues = ({ properties }) =>
  Object.fromEntries(properties.map(({ name, value }) => [name, value]));

function rasterizeLayer(files, layer, onFinished) {
  const path = writeTemporaryFiles(files, onFinished);
  const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
  execFileSync('tmxrasterizer', ['--show-layer', layer, path, `${path}.png`], { env, stdio: 'pipe' });
  const { width, data } = PNG.sync.read(readFileSync(`${path}.png`));
  return {
    width,
    readPixel: (x, y) => [...data.subarray(4 * (Math.floor(x) + width * Math.floor(y))).subarray(0, 4)],
  };
}

it.for([1, 2])(
  'is drawn by Tiled cell for cell, with translucent water, enlarged %i times',
  (enlarge, context) => {
    skipUnlessInstalled('tmxrasterizer', context.skip);
    const { width, readPixel } = rasterizeLayer(
      exportAllFiles('tmj', flat, { enlarge }),
      'cells',
      context.onTestFinished,
    );
    const outputSize = 40 * enlarge;
    expect(width).toBe(16 * outputSize);
    for (let i = 0; i < outputSize * outputSize; i++) {
      const [x, y] = toCubeCoordinates(i, outputSize);
      const material = getEnlargedCell(flat, enlarge, x, y);
      const expected =
        material === 0 ? [0, 0, 0, 0] : [...getMaterialRgb(vocabulary[material]), material === 1 ? 153 : 255];
      // Qt stores premultiplied alpha, which rounds the channels.
      expect(
        Math.max(...readPixel(16 * x + 8, 16 * y + 8).map((value, c) => Math.abs(value - expected[c]))),
      ).toBeLessThan(2);
    }
    expect(new Set(flat.field.cells)).toContain(1);
  },
);

it('writes a solid as its top view', () => {
  const { data } = PNG.sync.read(exportMainFile('top', solid, { enlarge: 2 }));
  const tiles = JSON.parse(exportMainFile('tmj', solid, { enlarge: 2 })).layers[0].data;
  expect(tiles.flatMap((tile) => [...getMaterialRgb(vocabulary[tile]), 255])).toEqual([...data]);
});

it.for([1, 3])(
  'has each mark as an object on the cells that it stamped, enlarged %i times',
  (enlarge, context) => {
    const files = exportAllFiles('tmj', flat, { enlarge });
    const { objects } = JSON.parse(files['w.tmj']).layers[1];
    const marks = flat.message.stages.flatMap((stage) => stage.marks);
    expect(objects.map(({ type }) => type)).toEqual(marks.map(({ kind }) => kind));
    expect(new Set(objects.map(({ type }) => type))).toEqual(new Set(['dot', 'path']));
    const centres = objects.flatMap((object, i) => {
      expect(getPropertyValues(object).material).toBe(flat.vocabulary[marks[i].material].name);
      const points = object.polyline ?? [{ x: object.width / 2, y: object.height / 2 }];
      expect(points.length).toBe(marks[i].positions.length);
      return points.map(({ x, y }) => [object.x + x, object.y + y, object.id]);
    });
    for (const [x, y, id] of centres) {
      const clamps = { field: { width: 40, cells: flat.field.clamps } };
      expect(getEnlargedCell(clamps, 16 * enlarge, x, y)).toBeGreaterThanOrEqual(id);
    }
    skipUnlessInstalled('tmxrasterizer', context.skip);
    const { readPixel } = rasterizeLayer(files, 'marks', context.onTestFinished);
    for (const [x, y] of centres) expect(readPixel(x, y)[3]).toBeGreaterThan(0);
    expect(readPixel(0, 0)[3]).toBe(0);
  },
);

it('describes each tile’s material in its properties', () => {
  const map = JSON.parse(exportMainFile('tmj', flat, { cellSize: 0.25 }));
  expect(map.tilesets[0].tiles.slice(0, 2).map(getPropertyValues)).toEqual([
    { material: EDGE_CASE_NAME, liquid: true, collides: false },
    { material: 'sand', liquid: false, collides: true },
  ]);
  expect(getPropertyValues(map)).toMatchObject({ cellSize: 0.25, 'Ninety fingerprint': flat.fingerprint });
});

it('declares every mark an area, which Godot’s YATI importer would otherwise make a static body', () => {
  const { objects } = JSON.parse(exportMainFile('tmj', flat)).layers[1];
  expect(objects).toHaveLength(7);
  for (const { properties } of objects)
    expect(properties).toContainEqual({ name: 'godot_node_type', type: 'string', value: 'area' });
});
