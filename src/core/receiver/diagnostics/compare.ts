// Compares an external receiver's field with the reference field at a checkpoint, and finds patterns in the
// differences.
import { MATERIAL_COUNT } from '#core/message/model';
import { countCellUpdates } from '../cost';
import { type Field, computeFingerprint } from '../field';
import { getCellCoordinates, getExtents, getCellParity } from '../grid';
import { type MarkLocation, type BuildSnapshot, locateMarkByNumber } from './explain';
import { describeLayout } from './layouts';
import { formatCheckpoint, type Checkpoint } from './checkpoints';
import { type KnownFault, findMatchingFaults } from './known-faults';
import { type BuildContext, traceBuild } from './trace';

/** Its keys are in the output of `compare --json`, where `ours` is the expected value and `theirs` the actual one. */
export interface FieldComparison {
  readonly cells: number;
  readonly differing: number;
  /** The differing cell with the lowest index. */
  readonly first: { readonly cell: number[]; readonly index: number; ours: number; theirs: number } | null;
  /** The marks that clamp a differing cell in the expected field. */
  readonly marks: MarkLocation[];
  /**
   * Explains the whole difference, if the actual cells are the expected ones in another layout or at another
   * checkpoint.
   */
  readonly whole: string | null;
  /** Patterns in the differing cells, as sentences. */
  readonly clues: string[];
  readonly slips: KnownFault[];
}

/** Searching for the checkpoint that matches a field costs a trace. */
const MAX_SEARCH_UPDATES = 3e7;
/** A pattern is reported only if it is less likely than this to occur by chance. */
const SIGNIFICANCE_LEVEL = 0.01;

export async function compareField(
  context: BuildContext,
  { field, checkpoint }: BuildSnapshot,
  actualCells: Uint8Array,
): Promise<FieldComparison> {
  const { cells, clamps } = field;
  const firstIndex = cells.findIndex((material, index) => material !== actualCells[index]);
  const noDifference = {
    cells: cells.length,
    differing: 0,
    first: null,
    marks: [],
    whole: null,
    clues: [],
    slips: [],
  };
  if (firstIndex < 0) return noDifference;

  const markNumbers = new Set<number>();
  let differingCount = 0;
  for (let index = firstIndex; index < cells.length; index++) {
    if (cells[index] === actualCells[index]) continue;
    differingCount++;
    if (clamps[index] !== 0) markNumbers.add(clamps[index]);
  }
  const first = {
    cell: getCellCoordinates(firstIndex, field),
    index: firstIndex,
    ours: cells[firstIndex],
    theirs: actualCells[firstIndex],
  };
  const comparison = { ...noDifference, differing: differingCount, first };
  const fingerprint = await computeFingerprint(actualCells);
  const whole =
    describeLayout(field, actualCells) ?? (await describeMatchingCheckpoint(context, fingerprint));
  if (whole !== null) return { ...comparison, whole };
  return {
    ...comparison,
    marks: [...markNumbers]
      .sort((a, b) => a - b)
      .map((number) => locateMarkByNumber(context.message, number)),
    clues: describePatterns(field, actualCells, checkpoint, differingCount),
    slips: await findMatchingFaults(context, [{ checkpoint, fingerprint }]),
  };
}

async function describeMatchingCheckpoint(
  context: BuildContext,
  actualFingerprint: string,
): Promise<string | null> {
  if (countCellUpdates(context.message, context.grid) > MAX_SEARCH_UPDATES) return null;
  let description: string | null = null;
  await traceBuild(context, ({ checkpoint, fingerprint }) => {
    if (fingerprint === actualFingerprint)
      description = `It is our field at ${formatCheckpoint(checkpoint)}.`;
    return description === null;
  });
  return description;
}

function describePatterns(
  field: Field,
  actualCells: Uint8Array,
  checkpoint: Checkpoint,
  differingCount: number,
): string[] {
  const holdsForEveryDifference = (predicate: (index: number) => boolean): boolean =>
    field.cells.every((material, index) => material === actualCells[index] || predicate(index));
  const extents = getExtents(field);
  const isOnEdge = (index: number): boolean =>
    getCellCoordinates(index, field).some(
      (coordinate, axis) => coordinate === 0 || coordinate === extents[axis] - 1,
    );
  const isAfterSweep = checkpoint.step?.kind === 'sweeps';
  const isSignificant = (cellFraction: number): boolean =>
    isAfterSweep && cellFraction ** differingCount < SIGNIFICANCE_LEVEL;
  const edgeFraction = 1 - extents.reduce((interior, extent) => interior * (1 - 2 / extent), 1);
  const invalidByte = actualCells.find((byte) => byte >= MATERIAL_COUNT);
  return [
    invalidByte !== undefined &&
      `It has the byte ${invalidByte}. A mark’s material 6 or 7 is read as 5 (section 1).`,
    isAfterSweep &&
      holdsForEveryDifference((index) => field.clamps[index] !== 0) &&
      'Only clamped cells differ, and a sweep must skip those (section 5).',
    isSignificant(1 / 2) &&
      holdsForEveryDifference((index) => getCellParity(index, field) !== checkpoint.parity) &&
      'Only cells of the other parity differ, which this half-sweep must leave alone (section 4).',
    isSignificant(edgeFraction) &&
      holdsForEveryDifference(isOnEdge) &&
      'Only cells on the edges differ. Horizontal axes wrap, and the vertical does not (section 2).',
  ].filter((description) => description !== false);
}
