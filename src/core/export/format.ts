// The interface that every export format implements, with its input and output types.
import type { Result } from '#core/input/result';
import type { Message } from '#core/message/model';
import type { Field } from '#core/receiver/field';
import type { Grid, Shape } from '#core/receiver/grid';
import type { Vocabulary } from '#core/vocabulary/vocabulary';
import type { ExportOptions } from './options';

export interface ExportInput {
  /** The world's name, not sanitized. */
  readonly name: string;
  readonly message: Message;
  /** The encoded message. */
  readonly bytes: Uint8Array;
  readonly vocabulary: Vocabulary;
  /** The fingerprint of the built field, before any filter. */
  readonly fingerprint: string;
  /** Already tidied if `options.tidy` is set, but not enlarged. */
  readonly field: Field;
  readonly options: ExportOptions;
  /** Set if the field was edited in play. `fingerprint` covers the edited cells before enlargement. */
  readonly edited?: { readonly edits: number; readonly fingerprint: string };
}

export interface ExportFile {
  readonly name: string;
  /** Streamed in order, so that a large file is never in memory. A chunk is not modified after it is yielded. */
  readonly chunks: Iterable<Uint8Array>;
}

export function createLazyFile(name: string, write: () => Iterable<Uint8Array>): ExportFile {
  return { name, chunks: { [Symbol.iterator]: () => write()[Symbol.iterator]() } };
}

export interface ExportCost {
  readonly bytes: number;
  /** The encoding time, as the number of cell updates that one thread performs in that time. */
  readonly work: number;
}

export interface FileFormat {
  /** The display name, such as "MagicaVoxel". */
  readonly title: string;
  readonly shapes: readonly Shape[];
  /** Rejects a vocabulary that the format cannot represent. `files` throws for such a vocabulary. */
  check?(vocabulary: Vocabulary): Result<void>;
  /** The main file comes first. Every name begins with `stem`. Encoding starts when a file's chunks are read. */
  files(input: ExportInput, stem: string): Iterable<ExportFile>;
  /** Needs no built field. */
  estimate(message: Message, grid: Grid, options: ExportOptions): ExportCost;
}
