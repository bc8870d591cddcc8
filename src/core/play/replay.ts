// Replays a log onto a built solid, and creates a log from an edited one.
import { createSuccess, createFailure, type Result } from '#core/input/result';
import type { Build } from '#core/receiver/build';
import { computeFingerprint } from '#core/receiver/field';
import { removeIsolatedCells } from '#core/receiver/isolated-cells';
import { EditedField } from './edited-field';
import type { ReplayLog } from './log';

/** Identifies the field that is edited, and how it is displayed. */
export type ReplayTarget = Pick<ReplayLog, 'name' | 'message' | 'size' | 'tidy' | 'vocabulary'>;

/** A copy of the build as it is before the first edit. `tidy` does not change clamped cells. */
export function createInitialBuild({ field, report }: Build, tidy: boolean): Build {
  return { field: { ...field, cells: tidy ? removeIsolatedCells(field) : field.cells.slice() }, report };
}

export function checkReplayTarget(
  log: ReplayLog,
  { message, size }: Pick<ReplayTarget, 'message' | 'size'>,
): Result<void> {
  if (log.message !== message)
    return createFailure(
      'other-world',
      'The log is of another world: its message differs from this world’s.',
    );
  if (log.size !== size)
    return createFailure(
      'other-world',
      `The log is of another world: its size is ${log.size}³; expected ${size}³.`,
    );
  return createSuccess(undefined);
}

function describeMismatch(actual: string, expected: string): string {
  return `fingerprint is ${actual.slice(0, 12)}…; the log expects ${expected.slice(0, 12)}….`;
}

/** `initial` comes from `createInitialBuild`. Its cells are modified in place, even if the result is an error. */
export async function applyReplayLog(log: ReplayLog, initial: Build): Promise<Result<EditedField>> {
  const { fingerprint } = initial.report;
  if (fingerprint !== log.fingerprint)
    return createFailure(
      'other-world',
      `The log is of another world: this world’s ${describeMismatch(fingerprint, log.fingerprint)}`,
    );
  const edited = new EditedField(initial);
  for (const edit of log.edits) edited.apply(edit);
  const editedFingerprint = await computeFingerprint(edited.field.cells);
  return editedFingerprint === log.editedFingerprint
    ? createSuccess(edited)
    : createFailure(
        'damaged-log',
        `The replayed field’s ${describeMismatch(editedFingerprint, log.editedFingerprint)}`,
      );
}

/** Snapshots the edits synchronously, so more can be applied before it resolves. */
export async function createReplayLog(
  site: ReplayTarget,
  edited: EditedField,
  pose: ReplayLog['pose'],
): Promise<ReplayLog> {
  const { position, yaw, pitch } = pose;
  return {
    ...site,
    fingerprint: edited.report.fingerprint,
    pose: { position, yaw, pitch },
    edits: [...edited.edits],
    editedFingerprint: await computeFingerprint(edited.field.cells),
  };
}
