// The registry of export formats. Its keys are the names that commands and recipes use.
import { createSuccess, type Result } from '#core/input/result';
import type { Vocabulary } from '#core/vocabulary/vocabulary';
import type { FileFormat } from './format';
import { npy, raw } from './writers/arrays';
import { glb } from './writers/glb';
import { height, r16, unity } from './writers/height-maps';
import { png, slices, top } from './writers/images';
import { schem } from './writers/schem';
import { tmj } from './writers/tmj';
import { vox } from './writers/vox';

export const FORMATS = {
  png,
  raw,
  npy,
  tmj,
  vox,
  glb,
  schem,
  height,
  r16,
  slices,
  top,
  unity,
} satisfies Record<string, FileFormat>;

export type ExportFormat = keyof typeof FORMATS;

export const FORMAT_NAMES = Object.keys(FORMATS) as ExportFormat[];

export function isExportFormat(name: string): name is ExportFormat {
  return Object.hasOwn(FORMATS, name);
}

/** Checks that `format` can represent `vocabulary`. Call it before building. */
export function validateFormat(format: ExportFormat, vocabulary: Vocabulary): Result<void> {
  return FORMATS[format].check?.(vocabulary) ?? createSuccess(undefined);
}
