import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FORMATS } from '#core/export/formats';
import { DEFAULT_EXPORT_OPTIONS, applyTidyFilter } from '#core/export/options';
import { buildWorld } from '#core/receiver/build';
import { createSeededField } from '#core/receiver/field';
import { toGrid } from '#core/receiver/grid';
import { DEFAULT_VOCABULARY } from '#core/vocabulary/vocabulary';
import { CpuEngine } from '#engines/cpu/engine';
import { findOnPath } from '../../scripts/chromium.ts';
import { createTemporaryDirectory } from './files';
import { getVectorBytes, decodeOrThrow } from './messages';

/** Has quotes, markup, a NUL, a line break, and characters outside Latin-1 and outside the BMP. */
export const EDGE_CASE_NAME = 'Tal "ö" </b>\\ \0\n 谷 🏔';

/** A reference world or a message's bytes, built and ready to export. None of them is symmetric. */
export async function buildExportInput(world, shape, size) {
  const bytes = typeof world === 'string' ? getVectorBytes(world) : world;
  const message = decodeOrThrow(bytes);
  const { field, report } = await buildWorld(
    message,
    toGrid({ shape, size }),
    new CpuEngine(1, () => undefined),
  );
  const { fingerprint } = report;
  return {
    name: EDGE_CASE_NAME,
    message,
    bytes,
    vocabulary: DEFAULT_VOCABULARY,
    fingerprint,
    field,
    options: DEFAULT_EXPORT_OPTIONS,
  };
}

/** Replaces the field of `input` with a solid of `materialAt(x, y, z)`. */
export function withSolid(input, size, materialAt) {
  const field = createSeededField(toGrid({ shape: 'solid', size }), 0);
  field.cells.forEach((_, i) => (field.cells[i] = materialAt(...toCubeCoordinates(i, size))));
  return { ...input, field };
}

/** `changes` holds, by material, the values that differ. */
export function withMaterialChanges(input, changes) {
  return {
    ...input,
    vocabulary: input.vocabulary.map((material, index) => ({ ...material, ...changes[index] })),
  };
}

export const toCubeCoordinates = (index, size) => [
  index % size,
  Math.floor(index / size) % size,
  Math.floor(index / size ** 2),
];

/** The material at the given coordinates of the enlarged field. */
export function getEnlargedCell({ field: { cells, width: size } }, enlarge, ...coordinates) {
  return cells[
    coordinates.reduceRight((index, coordinate) => index * size + Math.floor(coordinate / enlarge), 0)
  ];
}

/** Every file's bytes by its name, the main one first. Chunks are kept until all are read, as a sink may. */
export function exportAllFiles(format, input, changes = {}) {
  const options = { ...input.options, ...changes };
  const files = FORMATS[format].files(
    { ...input, options, field: applyTidyFilter(input.field, options) },
    'w',
  );
  return Object.fromEntries([...files].map(({ name, chunks }) => [name, Buffer.concat([...chunks])]));
}

export const exportMainFile = (...args) => Object.values(exportAllFiles(...args))[0];

/** Returns the path of the main file. */
export function writeTemporaryFiles(files, registerCleanup) {
  const directory = createTemporaryDirectory(registerCleanup);
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(directory, name), bytes);
  return join(directory, Object.keys(files)[0]);
}

/** Skips the test if `tool` is not installed, except in CI, where the test then fails. */
export function skipUnlessInstalled(tool, skip, isInstalled = findOnPath(tool)) {
  skip(!isInstalled && !process.env.CI, `${tool} is not installed`);
}
