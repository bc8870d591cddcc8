// Raw and NumPy arrays: one byte per cell, in index order.
import { getExtents, scaleGrid, SHAPES } from '#core/receiver/grid';
import { toChunks, concatParts, encodeLittleEndian, type BytePart } from '../bytes/parts';
import { enlargeField } from '../enlarge';
import { estimateArrayCost } from '../estimates';
import { type ExportInput, type FileFormat, createLazyFile } from '../format';

export const raw: FileFormat = {
  title: 'Raw cells',
  shapes: SHAPES,
  files: ({ field, options }, stem) => [
    createLazyFile(`${stem}.raw`, () => toChunks(enlargeField(field, options.enlarge))),
  ],
  estimate: estimateArrayCost,
};

export const npy: FileFormat = {
  title: 'NumPy',
  shapes: SHAPES,
  files: (input, stem) => [createLazyFile(`${stem}.npy`, () => toChunks(generateNpyParts(input)))],
  estimate: estimateArrayCost,
};

/** NumPy aligns the data to 64 bytes. */
const NPY_HEADER_BYTES = 128;

function* generateNpyParts({ field, options }: ExportInput): Generator<BytePart> {
  // C order lists the slowest axis first.
  const shape = getExtents(scaleGrid(field, options.enlarge)).reverse();
  const magic = concatParts(Uint8Array.of(0x93), 'NUMPY', Uint8Array.of(1, 0));
  const length = NPY_HEADER_BYTES - magic.length - 2;
  const header = `{'descr': '|u1', 'fortran_order': False, 'shape': (${shape.join(', ')}), }`;
  yield concatParts(magic, encodeLittleEndian(2, length), `${header.padEnd(length - 1)}\n`);
  yield* enlargeField(field, options.enlarge);
}
