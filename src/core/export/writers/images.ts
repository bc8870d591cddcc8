// The PNG formats that show materials: the world's image, a solid's top view, and its slices.
import type { CellGrid } from '#core/receiver/field';
import { SHAPES } from '#core/receiver/grid';
import { projectSurfaceCells } from '#core/receiver/surface';
import { getMaterialAlpha, getMaterialRgb } from '#core/vocabulary/vocabulary';
import { getLayerCells } from '../enlarge';
import { estimatePngCost, estimateSlicesCost, estimateTopViewCost } from '../estimates';
import { type ExportInput, type ExportFile, type FileFormat, createLazyFile } from '../format';
import { LabelKey, createLabels, MAX_REPEATED_MESSAGE_BYTES } from '../labels';
import { renderFieldImage, renderIsometricImage } from '../field-image';
import { toPngImage, streamPng } from '../png';

function streamFlatPng(flatField: CellGrid, input: ExportInput): Iterable<Uint8Array> {
  return streamPng(
    toPngImage(renderFieldImage(flatField, input.vocabulary), input.options.enlarge),
    createLabels(input),
  );
}

function streamWorldPng(input: ExportInput): Iterable<Uint8Array> {
  const { field, vocabulary, options } = input;
  if (field.shape === 'flat') return streamFlatPng(field, input);
  return streamPng(toPngImage(renderIsometricImage(field, vocabulary, options.enlarge)), createLabels(input));
}

export const png: FileFormat = {
  title: 'Picture',
  shapes: SHAPES,
  files: (input, stem) => [createLazyFile(`${stem}.png`, () => streamWorldPng(input))],
  estimate: estimatePngCost,
};

export const top: FileFormat = {
  title: 'Top-down map',
  shapes: ['solid'],
  files: (input, stem) => [
    createLazyFile(`${stem}-top.png`, () =>
      streamFlatPng(projectSurfaceCells(input.field, input.vocabulary), input),
    ),
  ],
  estimate: estimateTopViewCost,
};

export const slices: FileFormat = {
  title: 'Slices',
  shapes: ['solid'],
  files: generateSliceFiles,
  estimate: estimateSlicesCost,
};

function* generateSliceFiles(input: ExportInput, stem: string): Generator<ExportFile> {
  const { field, vocabulary, options, bytes } = input;
  const palette = vocabulary.map((material) => [...getMaterialRgb(material), getMaterialAlpha(material)]);
  const firstLabels = createLabels(input);
  const laterLabels = { ...firstLabels };
  if (bytes.length > MAX_REPEATED_MESSAGE_BYTES) delete laterLabels[LabelKey.message];
  for (let slice = 0; slice < field.height * options.enlarge; slice++) {
    const image = {
      width: field.width,
      height: field.depth,
      indices: getLayerCells(field, Math.floor(slice / options.enlarge)),
      palette,
    };
    yield createLazyFile(`${stem}-slice-${String(slice).padStart(3, '0')}.png`, () =>
      streamPng(toPngImage(image, options.enlarge), slice === 0 ? firstLabels : laterLabels),
    );
  }
}
