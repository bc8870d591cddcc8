import { Box3 } from 'three';
import { VOXLoader } from 'three/addons/loaders/VOXLoader.js';
import { expect, it } from 'vitest';
import { DEFAULT_VOCABULARY as vocabulary, getMaterialRgb } from '#core/vocabulary/vocabulary';
import {
  getEnlargedCell,
  exportMainFile,
  buildExportInput,
  withMaterialChanges,
  withSolid,
} from '../../support/exports';

const solid = await buildExportInput('valley', 'solid', 16);
const parseVox = (file) => new VOXLoader().parse(new Uint8Array(file).buffer);

/** Maps each voxel to its position in three.js (x east, y up, z south) and compares it with the field. */
function expectSameWorld(input, enlarge) {
  const file = exportMainFile('vox', input, { enlarge });
  expect(file.readUInt32LE(16)).toBe(file.length - 20);
  const { chunks, scene } = parseVox(file);
  const { min } = new Box3().setFromObject(scene);
  let voxelCount = 0;
  let mismatchCount = 0;
  for (const [model, { data, size }] of chunks.entries()) {
    const { position } = scene.children[model];
    for (let offset = 0; offset < data.length; offset += 4, voxelCount++) {
      const east = position.x + data[offset] - size.x / 2 - min.x;
      const south = position.z - data[offset + 1] - 1 + size.y / 2 - min.z;
      const up = position.y + data[offset + 2] - size.z / 2 - min.y;
      if (getEnlargedCell(input, enlarge, east, south, up) !== data[offset + 3]) mismatchCount++;
    }
  }
  expect([voxelCount, mismatchCount]).toEqual([
    input.field.cells.filter((material) => material > 0).length * enlarge ** 3,
    0,
  ]);
  return chunks;
}

it.each([1, 3])('loads in three.js with the same cells and colours, enlarged %i times', (enlarge) => {
  const [{ size, palette }, ...otherModels] = expectSameWorld(solid, enlarge);
  expect([size.x, size.y, size.z, otherModels.length]).toEqual([16 * enlarge, 16 * enlarge, 16 * enlarge, 0]);
  const colours = palette.slice(1, 6).map((value) => [value & 255, (value >> 8) & 255, (value >> 16) & 255]);
  expect(colours).toEqual(vocabulary.slice(1).map(getMaterialRgb));
});

it('splits a world wider than 256 into eight models', () => {
  const sparse = withSolid(solid, 86, (x, y, z) =>
    x === y && y === z ? 1 + (x % 5) : x === 43 && z === 2 * y ? 4 : 0,
  );
  expect(expectSameWorld(sparse, 3).map(({ size }) => size.x)).toEqual(Array(8).fill(129));
});

it('writes translucent materials as glass, omits invisible ones, and includes a visible empty material', () => {
  const file = exportMainFile('vox', withMaterialChanges(solid, { 0: { opacity: 0.1 }, 4: { opacity: 0 } }));
  const [{ data, palette }] = parseVox(file).chunks;
  const countVoxels = (colour) => data.filter((value, offset) => offset % 4 === 3 && value === colour).length;
  expect([countVoxels(6), countVoxels(4)]).toEqual([
    solid.field.cells.filter((material) => material === 0).length,
    0,
  ]);
  expect(palette[6] & 255).toBe(getMaterialRgb(vocabulary[0])[0]);
  // three skips materials.
  const glassChunks = [
    ...file.toString('latin1').matchAll(/MATL.{8}(.).{17}\0*_glass.{4}_trans.{4}([\d.]+)/gs),
  ];
  expect(glassChunks.map(([, colour, transparency]) => [colour.charCodeAt(0), Number(transparency)])).toEqual(
    [
      [6, 0.9],
      [1, 0.4],
    ],
  );
});
