import type { IndexedImage } from '#core/export/field-image';
import { MATERIAL_COUNT } from '#core/message/model';
import type { CellGrid } from '#core/receiver/field';
import { getExtentY } from '#core/receiver/grid';
import { getMaterialRgb, type Vocabulary } from '#core/vocabulary/vocabulary';
import type { ReceiverView } from '../../stores/receiver';

/** The colour of a cell that differs or is not a valid material. It follows the materials in the palette. */
const MISMATCH_COLOUR = [255, 0, 170, 255];
/** The alpha of matching cells in the difference view, so that mismatches stand out in any vocabulary. */
const MATCH_ALPHA = 70;

/** A flat field, or layer `z` of a solid, at one pixel per cell. */
export function renderSliceImage(
  field: CellGrid,
  externalCells: Uint8Array | null,
  view: ReceiverView,
  z: number,
  vocabulary: Vocabulary,
): IndexedImage {
  const pixelCount = field.width * getExtentY(field);
  const getSlice = (cells: Uint8Array): Uint8Array => cells.subarray(z * pixelCount, (z + 1) * pixelCount);
  const createImage = (indices: Uint8Array, alpha: number): IndexedImage => ({
    width: field.width,
    height: getExtentY(field),
    indices,
    palette: [...vocabulary.map((material) => [...getMaterialRgb(material), alpha]), MISMATCH_COLOUR],
  });
  const expected = getSlice(field.cells);
  if (!externalCells || view === 'ours') return createImage(expected, 255);
  const actual = getSlice(externalCells);
  if (view === 'theirs')
    return createImage(
      actual.map((cell) => Math.min(cell, MATERIAL_COUNT)),
      255,
    );
  return createImage(
    expected.map((cell, index) => (cell === actual[index] ? cell : MATERIAL_COUNT)),
    MATCH_ALPHA,
  );
}
