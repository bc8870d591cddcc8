// Binary glTF. The JSON precedes the buffer and needs each batch's bounds, so the field is meshed twice to avoid storing the mesh.
import {
  streamJsonElements,
  streamJsonWithArray,
  toChunks,
  concatParts,
  sumLengths,
  encodeLittleEndian,
  type BytePart,
} from '../bytes/parts';
import { estimateGlbCost } from '../estimates';
import { type ExportInput, type FileFormat, createLazyFile } from '../format';
import { createLabels } from '../labels';
import { generateQuadBatches } from '../mesh';
import { generateBufferParts, computeBufferLayout, summarizeQuadBatch } from './glb-buffer';
import { generateMarkNodes, createGlbMaterial, createGlbMeshes } from './glb-scene';

export const glb: FileFormat = {
  title: 'glTF mesh',
  shapes: ['solid'],
  files: (input, stem) => [createLazyFile(`${stem}.glb`, () => toChunks(generateGlbParts(input)))],
  estimate: estimateGlbCost,
};

/** Two cells share at most one face of 48 bytes, so even 256³ stays below the format's 4 GB limit. */
function* generateGlbParts(input: ExportInput): Generator<BytePart> {
  const { name, field, message, vocabulary, options } = input;
  const metresPerCell = options.cellSize * options.enlarge;
  const summaries = Array.from(generateQuadBatches(field, vocabulary), (batch) =>
    summarizeQuadBatch(batch, metresPerCell),
  );
  const { primitives, length, ...views } = computeBufferLayout(summaries);
  const materials = [...new Set(summaries.map(({ material }) => material))].sort();
  const meshes = createGlbMeshes(vocabulary, materials, primitives);
  const markCount = message.stages
    .flatMap(({ marks }) => marks)
    .filter(({ positions }) => positions.length > 0).length;
  const roots: object[] = meshes.map(({ name }, mesh) => ({ name, mesh }));
  if (markCount > 0)
    roots.push({
      name: 'marks',
      children: Array.from({ length: markCount }, (_, i) => meshes.length + 1 + i),
    });

  // glTF forbids empty arrays.
  const document = {
    asset: { version: '2.0', generator: 'Ninety', extras: createLabels(input) },
    scene: 0,
    scenes: [{ name, ...(roots.length > 0 && { nodes: [...roots.keys()] }) }],
    ...(length > 0 && {
      materials: materials.map((material) => createGlbMaterial(vocabulary, material)),
      meshes,
      ...views,
      buffers: [{ byteLength: length }],
    }),
  };
  function* generateNodes(): Generator<object> {
    yield* roots;
    if (markCount > 0) yield* generateMarkNodes(input, metresPerCell);
  }
  const json = [
    ...toChunks(
      roots.length > 0
        ? streamJsonWithArray(document, 'nodes', streamJsonElements(generateNodes()))
        : [JSON.stringify(document)],
    ),
  ];
  json.push(concatParts(' '.repeat(-sumLengths(json) & 3)));

  const binaryHeader = length > 0 ? concatParts(encodeLittleEndian(4, length), 'BIN\0') : new Uint8Array();
  const fileLength = 20 + sumLengths(json) + binaryHeader.length + length;
  yield concatParts('glTF', encodeLittleEndian(4, 2, fileLength, sumLengths(json)), 'JSON');
  yield* [...json, binaryHeader];
  yield* generateBufferParts(summaries, generateQuadBatches(field, vocabulary), metresPerCell);
}
