// Writes a non-square flat field and a non-cubic solid in every format, and reads back the extents and the cells.
import { Box3, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { VOXLoader } from 'three/addons/loaders/VOXLoader.js';
import { PNG } from 'pngjs';
import { Schematic } from 'prismarine-schematic';
import { describe, expect, it } from 'vitest';
import { FORMAT_NAMES, FORMATS } from '#core/export/formats';
import { validateExportOptions } from '#core/export/options';
import { createEmptyField } from '#core/receiver/field';
import { countGridCells, getCellCoordinates, createGrid, getCellIndex, scaleGrid } from '#core/receiver/grid';
import { DEFAULT_VOCABULARY as vocabulary, getMaterialRgb } from '#core/vocabulary/vocabulary';
import { exportMainFile, exportAllFiles, buildExportInput } from '../../support/exports';

const baseInput = await buildExportInput('valley', 'solid', 8);

function createInput(grid, getMaterial) {
  const field = createEmptyField(grid);
  field.cells.set(field.cells.map((_, index) => getMaterial(...getCellCoordinates(index, grid))));
  return { ...baseInput, field };
}

function enlargeCells({ field }, enlarge) {
  const grid = scaleGrid(field, enlarge);
  const cells = Array.from({ length: countGridCells(grid) }, (_, index) => {
    const source = getCellCoordinates(index, grid).map((coordinate) => Math.floor(coordinate / enlarge));
    return field.cells[getCellIndex(source, field)];
  });
  return { ...grid, cells };
}

const createPlane = (width, height, getValue) => ({
  width,
  height,
  values: Array.from({ length: width * height }, (_, i) => getValue(i % width, Math.floor(i / width))),
});

function readMaterialPng(file) {
  const { width, height, data } = PNG.sync.read(file);
  const colours = vocabulary.map((material) => getMaterialRgb(material).join());
  return createPlane(width, height, (x, y) =>
    colours.indexOf(
      data
        .subarray(4 * (x + width * y))
        .subarray(0, 3)
        .join(),
    ),
  );
}

function readTiledMap(file) {
  const { width, height, layers } = JSON.parse(file);
  expect(layers[0]).toMatchObject({ width, height });
  return { width, height, values: layers[0].data };
}

function readNpy(file) {
  const [, shape] = /'shape': \((.*?)\)/.exec(file.toString('latin1', 0, 128));
  return { shape: shape.split(', ').map(Number), cells: [...file.subarray(128)] };
}

function readVoxCells(file, grid) {
  const { chunks, scene } = new VOXLoader().parse(new Uint8Array(file).buffer);
  const cells = Array(countGridCells(grid)).fill(0);
  for (const [model, { data, size }] of chunks.entries()) {
    // three.js has y up and z south, and the origin is the centre of the floor.
    const { position } = scene.children[model];
    for (let offset = 0; offset < data.length; offset += 4) {
      const x = grid.width / 2 + position.x + data[offset] - size.x / 2;
      const y = grid.depth / 2 + position.z - data[offset + 1] - 1 + size.y / 2;
      const z = position.y + data[offset + 2] - size.z / 2;
      cells[getCellIndex([x, y, z], grid)] = data[offset + 3];
    }
  }
  return { sizes: chunks.map(({ size }) => [size.x, size.y, size.z]), cells };
}

/** Declares one test per format that supports the input's shape, so that a format without a check fails. */
function testEveryFormat(input, enlarge, checks) {
  it.each(FORMAT_NAMES.filter((format) => FORMATS[format].shapes.includes(input.field.shape)))(
    '%s',
    (format) => checks[format](Object.values(exportAllFiles(format, input, { enlarge }))),
  );
}

describe.each([1, 2])('a 14 × 8 flat field, enlarged %i times', (enlarge) => {
  const input = createInput(createGrid(14, 1, 8), (x, y) => (x * x + 5 * y + (y >> 2)) % 6);
  const { width, height, cells } = enlargeCells(input, enlarge);
  testEveryFormat(input, enlarge, {
    raw: ([file]) => expect([...file]).toEqual(cells),
    npy: ([file]) => expect(readNpy(file)).toEqual({ shape: [height, width], cells }),
    png: ([file]) => {
      expect(readMaterialPng(file)).toEqual({ width, height, values: cells });
      expect(file.includes('Ninety size\u000014x8')).toBe(true);
    },
    tmj: ([file]) => expect(readTiledMap(file)).toEqual({ width, height, values: cells }),
  });
});

describe.each([
  [14, 8, 10, 1],
  [8, 20, 12, 2],
  [10, 8, 18, 1],
])('a %i × %i × %i solid, enlarged %i times', (fieldWidth, fieldDepth, fieldHeight, enlarge) => {
  // Terrain of opaque materials, without overhangs, that reaches the top at (0, 0).
  const getHeight = (x, y) => fieldHeight - ((x + 3 * y) % 7);
  const getMaterial = (x, y, z) => (z < getHeight(x, y) ? 2 + ((x + 2 * y + (z >> 1)) % 4) : 0);
  const input = createInput(createGrid(fieldWidth, fieldDepth, fieldHeight), getMaterial);
  const output = enlargeCells(input, enlarge);
  const { width, depth, height, cells } = output;
  const toField = (coordinate) => Math.floor(coordinate / enlarge);
  const topView = createPlane(width, depth, (x, y) =>
    getMaterial(toField(x), toField(y), getHeight(toField(x), toField(y)) - 1),
  );
  const getSample = (x, y) =>
    Math.round((65535 * getHeight(toField(x % width), toField(y % depth))) / fieldHeight);
  const heightMap = createPlane(width + 1, depth + 1, getSample);

  function readRawHeights([samples, sidecar]) {
    const layout = JSON.parse(sidecar);
    expect(layout).toMatchObject({ metres: width, depthMetres: depth, heightMetres: height });
    expect(samples).toHaveLength(2 * layout.width * layout.height);
    return createPlane(layout.width, layout.height, (x, y) =>
      samples.readUInt16LE(2 * (x + layout.width * y)),
    );
  }

  testEveryFormat(input, enlarge, {
    raw: ([file]) => expect([...file]).toEqual(cells),
    npy: ([file]) => expect(readNpy(file)).toEqual({ shape: [height, depth, width], cells }),
    top: ([file]) => expect(readMaterialPng(file)).toEqual(topView),
    tmj: ([file]) => expect(readTiledMap(file)).toEqual(topView),
    vox: ([file]) => expect(readVoxCells(file, output)).toEqual({ sizes: [[width, depth, height]], cells }),
    r16: (files) => expect(readRawHeights(files)).toEqual(heightMap),
    slices: (files) =>
      expect(files.map(readMaterialPng)).toEqual(
        Array.from({ length: height }, (_, z) =>
          createPlane(width, depth, (x, y) => cells[getCellIndex([x, y, z], output)]),
        ),
      ),
    height: ([file]) => {
      const png = PNG.sync.read(file, { skipRescale: true });
      expect(createPlane(png.width, png.height, (x, y) => png.data[4 * (x + png.width * y)])).toEqual(
        heightMap,
      );
      expect(file.includes(`Ninety metres\0${width}x${depth}x${height}`)).toBe(true);
    },
    unity: (files) => {
      const intervalCount = Math.max(width, depth) > 32 ? 64 : 32;
      expect(readRawHeights(files)).toEqual(
        createPlane(intervalCount + 1, intervalCount + 1, (x, y) =>
          getSample((x * width) / intervalCount, ((intervalCount - y) * depth) / intervalCount),
        ),
      );
    },
    schem: async ([file]) => {
      const schematic = await Schematic.read(file);
      expect(schematic.size.toArray()).toEqual([width, height, depth]);
      const blocks = cells.map((_, index) => {
        const [x, y, z] = getCellCoordinates(index, output);
        return `minecraft:${schematic.getBlock(schematic.start().offset(x, z, y)).name}`;
      });
      expect(blocks).toEqual(cells.map((material) => vocabulary[material].block));
    },
    glb: async ([file]) => {
      const { scene } = await new GLTFLoader().parseAsync(new Uint8Array(file).buffer, '');
      expect(new Box3().setFromObject(scene).max.toArray()).toEqual([width, height, depth]);
      const actual = [];
      scene.traverse(({ isMesh, geometry, material }) => {
        if (!isMesh) return;
        const { position, normal } = geometry.attributes;
        for (let vertex = 0; vertex < position.count; vertex += 4) {
          const readPosition = (i) =>
            new Vector3().fromBufferAttribute(position, vertex + i).divideScalar(enlarge);
          const direction = new Vector3().fromBufferAttribute(normal, vertex);
          const box = new Box3().setFromPoints([readPosition(0), readPosition(2)]);
          const { min, max } = box.expandByPoint(readPosition(0).sub(direction));
          for (let x = min.x; x < max.x; x++)
            for (let y = min.z; y < max.z; y++)
              for (let z = min.y; z < max.y; z++)
                actual.push(`${material.name} ${[x, y, z]} ${[direction.x, direction.z, direction.y]}`);
        }
      });
      const extents = [fieldWidth, fieldDepth, fieldHeight];
      const isFilled = (cell) =>
        cell.every((value, axis) => value >= 0 && value < extents[axis]) && getMaterial(...cell) > 0;
      const directions = [0, 1, 2].flatMap((axis) => [1, -1].map((step) => [0, 0, 0].with(axis, step)));
      const expected = [...input.field.cells].flatMap((material, index) => {
        const cell = getCellCoordinates(index, input.field);
        return directions
          .filter(
            (direction) => material > 0 && !isFilled(cell.map((value, axis) => value + direction[axis])),
          )
          .map((direction) => `${vocabulary[material].name} ${cell} ${direction}`);
      });
      expect(actual.sort()).toEqual(expected.sort());
    },
    // The image must equal that of an enclosing cube, cropped to the field's bounding box.
    png: ([file]) => {
      const size = Math.max(fieldWidth, fieldDepth, fieldHeight);
      const cube = createInput(createGrid(size, size, size), (x, y, z) =>
        x < fieldWidth && y < fieldDepth ? getMaterial(x, y, z) : 0,
      );
      const actual = PNG.sync.read(file);
      const expected = PNG.sync.read(exportMainFile('png', cube, { enlarge }));
      const radius = expected.width / (2 * size);
      // Brightness depends on the relative height, so only the hue is compared.
      const hues = vocabulary.slice(2).map(getMaterialRgb);
      const readMaterial = ({ data, width: imageWidth }, x, y) => {
        const [r, g, b, alpha] = data.subarray(4 * (x + imageWidth * y));
        const distances = hues.map(([red, green, blue]) =>
          Math.hypot(r / g - red / green, b / g - blue / green),
        );
        return alpha === 0 ? 0 : 2 + distances.indexOf(Math.min(...distances));
      };
      expect(createPlane(actual.width, actual.height, (x, y) => readMaterial(actual, x, y))).toEqual(
        createPlane(
          (fieldWidth + fieldDepth) * radius,
          ((fieldWidth + fieldDepth) / 2 + fieldHeight) * radius,
          (x, y) =>
            readMaterial(expected, x + (size - fieldDepth) * radius, y + (size - fieldHeight) * radius),
        ),
      );
    },
  });
});

it('splits a MagicaVoxel model only along the axes that exceed 256', () => {
  const input = createInput(createGrid(8, 130, 10), (x, y, z) => ((x + y) % 10 === z ? 1 + (y % 5) : 0));
  const output = enlargeCells(input, 2);
  expect(readVoxCells(exportMainFile('vox', input, { enlarge: 2 }), output)).toEqual({
    sizes: Array(2).fill([16, 130, 20]),
    cells: output.cells,
  });
});

it('limits the enlarged size on every axis', () => {
  const isValid = (...extents) =>
    validateExportOptions({ ...baseInput.options, enlarge: 4 }, createGrid(...extents)).ok;
  expect(isValid(128, 8, 128)).toBe(true);
  expect([isValid(8, 130, 8), isValid(8, 8, 130), isValid(8, 1, 2050)]).toEqual([false, false, false]);
});

it('estimates the uncompressed formats from all three extents', () => {
  const input = createInput(createGrid(16, 200, 8), (x, y, z) => (z < 4 ? 4 : 0));
  for (const format of ['raw', 'npy', 'r16', 'unity', 'tmj']) {
    const { bytes } = FORMATS[format].estimate(input.message, input.field, input.options);
    const actualBytes = Buffer.concat(Object.values(exportAllFiles(format, input))).length;
    expect(Math.abs(bytes / actualBytes - 1), format).toBeLessThan(0.2);
  }
});
