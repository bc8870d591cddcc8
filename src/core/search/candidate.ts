import type { Message } from '#core/message/model';
import type { Build } from '#core/receiver/build';
import type { CellGrid } from '#core/receiver/field';
import { copyGrid } from '#core/receiver/grid';
import { removeIsolatedCells } from '#core/receiver/isolated-cells';
import { encodeMessage } from '#core/sender/encode';
import { type SearchChange, listSearchChanges } from './changes';
import { type LandscapeScore, scoreLandscape } from './score';

/** A result of a search, which the user can apply. */
export interface WorldCandidate {
  readonly bytes: Uint8Array;
  /** For display only: a solid's isolated cells are removed. The other properties describe the unfiltered field. */
  readonly displayField: CellGrid;
  readonly counts: readonly number[];
  readonly fingerprint: string;
  readonly score: LandscapeScore;
  /** Relative to the search's original message. */
  readonly changes: readonly SearchChange[];
}

export function createWorldCandidate(
  original: Message,
  message: Message,
  { field, report }: Build,
): WorldCandidate {
  return {
    bytes: encodeMessage(message),
    displayField: {
      ...copyGrid(field),
      cells: field.shape === 'solid' ? removeIsolatedCells(field) : field.cells,
    },
    counts: report.counts,
    fingerprint: report.fingerprint,
    score: scoreLandscape(field),
    changes: listSearchChanges(original, message),
  };
}
