// An immutable undo history of whole snapshots, with one step for each gesture.

export const MAX_UNDO_STEPS = 1000;

export interface History<Snapshot> {
  readonly past: readonly Snapshot[];
  readonly present: Snapshot;
  /** The next snapshot to redo is the last element. */
  readonly future: readonly Snapshot[];
  /** The gesture that produced `present`, while further commits may still join its step. */
  readonly gestureId: string | undefined;
}

export function createHistory<Snapshot>(present: Snapshot): History<Snapshot> {
  return { past: [], present, future: [], gestureId: undefined };
}

/** Consecutive commits with the same `gestureId` form one undo step. */
export function commitSnapshot<Snapshot>(
  history: History<Snapshot>,
  present: Snapshot,
  gestureId?: string,
): History<Snapshot> {
  const continuesGesture = gestureId !== undefined && gestureId === history.gestureId;
  const past = continuesGesture ? history.past : [...history.past.slice(1 - MAX_UNDO_STEPS), history.present];
  return { past, present, future: [], gestureId };
}

export function undoStep<Snapshot>(history: History<Snapshot>): History<Snapshot> {
  const { past, present, future } = history;
  const previous = past.at(-1);
  if (previous === undefined) return history;
  return { past: past.slice(0, -1), present: previous, future: [...future, present], gestureId: undefined };
}

export function redoStep<Snapshot>(history: History<Snapshot>): History<Snapshot> {
  const { past, present, future } = history;
  const next = future.at(-1);
  if (next === undefined) return history;
  return { past: [...past, present], present: next, future: future.slice(0, -1), gestureId: undefined };
}

/** Applies a change to every snapshot, so that undo and redo cannot revert it. */
export function mapSnapshots<Snapshot>(
  { past, present, future, gestureId }: History<Snapshot>,
  transform: (snapshot: Snapshot) => Snapshot,
): History<Snapshot> {
  return { past: past.map(transform), present: transform(present), future: future.map(transform), gestureId };
}
