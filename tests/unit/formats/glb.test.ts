import { validateBytes } from 'gltf-validator';
import { Box3, DoubleSide, FrontSide, Triangle, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, it } from 'vitest';
import { encodeMessage } from '#core/sender/encode';
import {
  getEnlargedCell,
  exportMainFile,
  EDGE_CASE_NAME,
  toCubeCoordinates,
  buildExportInput,
  withMaterialChanges,
  withSolid,
} from '../../support/exports';

const solid = await buildExportInput('valley', 'solid', 16);

async function loadGlb(input, options) {
  const bytes = new Uint8Array(exportMainFile('glb', input, options));
  const { issues } = await validateBytes(bytes);
  expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
  const { scene, parser } = await new GLTFLoader().parseAsync(bytes.buffer, '');
  const meshes = [];
  scene.traverse((node) => node.isMesh && meshes.push(node));
  return { scene, meshes, json: parser.json };
}

/** One entry per unit square of each quad: its material, the cell behind it and its normal, in field axes. */
function listMeshFaces(meshes, metresPerCell) {
  return meshes.flatMap(({ geometry: { index, attributes }, material }) => {
    const faces = [];
    const readVector = (name, offset) =>
      new Vector3().fromBufferAttribute(attributes[name], index.getX(offset));
    for (let offset = 0; offset < index.count; offset += 6) {
      const corners = [0, 1, 2, 3, 4, 5].map((i) =>
        readVector('position', offset + i).divideScalar(metresPerCell),
      );
      const triangles = [new Triangle(...corners.slice(0, 3)), new Triangle(...corners.slice(3))];
      const normal = readVector('normal', offset);
      const box = new Box3().setFromPoints(corners);
      const centre = box.getCenter(new Vector3());
      // Both triangles are wound along the normal, and they are point-symmetric about the centre.
      const isWindingCorrect = triangles.every(
        (triangle) => triangle.getNormal(new Vector3()).dot(normal) > 0.999,
      );
      const isRectangle = corners
        .slice(0, 3)
        .every((a) => corners.slice(3).some((b) => a.clone().lerp(b, 0.5).distanceTo(centre) < 1e-3));
      if (!isWindingCorrect || !isRectangle) faces.push('invalid quad');
      const { min, max } = box.expandByPoint(centre.sub(normal));
      [min, max].forEach((corner) => corner.round());
      for (let x = min.x; x < max.x; x++)
        for (let y = min.z; y < max.z; y++)
          for (let z = min.y; z < max.y; z++)
            faces.push(`${material.name} ${[x, y, z]} ${[normal.x, normal.z, normal.y]}`);
    }
    return faces;
  });
}

/** A cell has a face towards each neighbour of a lower rank. The outside has rank 0. */
function listExpectedFaces(input, ranks) {
  const { cells, width: size } = input.field;
  const directions = [0, 1, 2].flatMap((axis) => [1, -1].map((step) => [0, 0, 0].with(axis, step)));
  return [...cells].flatMap((material, index) =>
    directions.flatMap((direction) => {
      const neighbour = toCubeCoordinates(index, size).map(
        (coordinate, axis) => coordinate + direction[axis],
      );
      const rank = neighbour.every((coordinate) => coordinate >= 0 && coordinate < size)
        ? ranks[getEnlargedCell(input, 1, ...neighbour)]
        : 0;
      return rank < ranks[material]
        ? `${input.vocabulary[material].name} ${toCubeCoordinates(index, size)} ${direction}`
        : [];
    }),
  );
}

const joinSorted = (faces) => faces.sort().join('\n');

it.each([{}, { enlarge: 3, cellSize: 0.1 }])(
  'covers exactly the visible faces, wound outwards, with %j',
  async (options) => {
    const { meshes } = await loadGlb(solid, options);
    const metresPerCell = (options.enlarge ?? 1) * (options.cellSize ?? 1);
    expect(joinSorted(listMeshFaces(meshes, metresPerCell))).toBe(
      joinSorted(listExpectedFaces(solid, [0, 1, 2, 2, 2, 2])),
    );
  },
);

it('keeps the faces under opaque liquids and of translucent solids, with one face between translucent materials', async () => {
  const haze = withMaterialChanges(await buildExportInput('haze', 'solid', 8), [
    { opacity: 0.1 },
    { opacity: 1 },
    { opacity: 0.3 },
    { opacity: 0 },
  ]);
  const { meshes } = await loadGlb(haze);
  expect(joinSorted(listMeshFaces(meshes, 1))).toBe(joinSorted(listExpectedFaces(haze, [1, 2, 3, 0, 4, 4])));
});

it('merges a block into six quads, and writes an empty field', async () => {
  const withoutStages = { ...solid, message: { ...solid.message, stages: [] } };
  const block = await loadGlb(withSolid(withoutStages, 16, () => 4));
  expect(block.meshes.map(({ geometry }) => geometry.index.count)).toEqual(Array(6).fill(6));
  for (const input of [withoutStages, solid])
    expect((await loadGlb(withSolid(input, 8, () => 0))).meshes).toEqual([]);
});

it('splits meshes that exceed 16-bit indices', async () => {
  const chequered = withSolid(solid, 34, (x, y, z) => 4 * ((x + y + z) % 2));
  const { meshes } = await loadGlb(chequered);
  expect(meshes.length).toBe(12);
  expect(joinSorted(listMeshFaces(meshes, 1))).toBe(
    joinSorted(listExpectedFaces(chequered, [0, 1, 1, 1, 1])),
  );
});

it('has translucent water without collision, linear colours, and unmodified names', async () => {
  const { meshes, json } = await loadGlb(withMaterialChanges(solid, { 3: { name: EDGE_CASE_NAME } }));
  const findMaterial = (name) => meshes.find(({ material }) => material.name === name).material;
  expect(findMaterial('water')).toMatchObject({ transparent: true, opacity: 0.6, side: DoubleSide });
  expect(findMaterial('rock')).toMatchObject({ transparent: false, metalness: 0, side: FrontSide });
  expect(`#${findMaterial(EDGE_CASE_NAME).color.getHexString()}`).toBe(solid.vocabulary[3].colour);
  expect(json.nodes.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['water-fluid', 'rock-col', `${EDGE_CASE_NAME}-col`]),
  );
  expect(json.scenes[0].name).toBe(EDGE_CASE_NAME);
});

it('positions a node at each mark: on the floor of a cavity, and on top of matter', async () => {
  const stage = solid.message.stages[0];
  const mark = { kind: 'dot', radius: 0, spare: 0, anchor: 2, start: 2, thickness: 1 };
  const marks = [
    { ...mark, material: 0, positions: [{ x: 1024, y: 3072 }] },
    { ...mark, kind: 'path', material: 2, positions: [] },
    {
      ...mark,
      kind: 'path',
      material: 5,
      positions: [
        { x: 0, y: 512 },
        { x: 4095, y: 512 },
      ],
    },
  ];
  const marked = await buildExportInput(
    encodeMessage({ ...solid.message, stages: [{ ...stage, marks }] }),
    'solid',
    16,
  );
  const nodes = (await loadGlb(marked, { enlarge: 2 })).scene.getObjectByName('marks').children;
  expect(nodes.map(({ position }) => position.toArray())).toEqual([
    [9, 8, 25],
    [1, 12, 5],
  ]);
  expect(nodes[1].userData).toMatchObject({
    kind: 'path',
    stage: 1,
    mark: 3,
    material: 'ore',
    points: [
      [1, 12, 5],
      [31, 12, 5],
    ],
  });
});
