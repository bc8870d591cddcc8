// Finds the first checkpoint at which an external receiver's trace differs, and the known faults that reproduce it.
import { type BuildPlan, planBuild } from '../plan';
import { findCheckpoint, type Checkpoint, iterateCheckpoints } from './checkpoints';
import { type KnownFault, findMatchingFaults } from './known-faults';
import { type CheckpointHash, type BuildContext, type ExternalTrace, traceBuild } from './trace';

interface TraceComparison {
  /** The number of checkpoints that match before the first mismatch. */
  readonly agreed: number;
  readonly lastAgreed: Checkpoint | null;
  /** The first mismatch: `ours` is the expected fingerprint and `theirs` the actual one. */
  readonly parting: { readonly point: Checkpoint; readonly ours: string; readonly theirs: string } | null;
}

/** Its keys are in the output of `trace --json`. */
export interface TraceDivergence extends TraceComparison {
  /** Errors in the list of checkpoints, regardless of the fingerprints. */
  readonly faults: string[];
  readonly slips: KnownFault[];
}

/** With fewer checkpoints several faults may match by chance; with more, a second fault would hide the first. */
const MAX_MATCHED_CHECKPOINTS = 16;

/** Compares only the checkpoints in `externalTrace`, which must include the last. */
export async function findTraceDivergence(
  context: BuildContext,
  externalTrace: ExternalTrace,
): Promise<TraceDivergence> {
  const plan = planBuild(context.message, context.grid);
  const comparison = await compareTrace(context, externalTrace);
  const faults = listCheckpointErrors(plan, externalTrace);
  if (!comparison.parting) return { ...comparison, faults, slips: [] };
  const hashes: CheckpointHash[] = [];
  for (const checkpoint of iterateCheckpoints(plan)) {
    const fingerprint =
      checkpoint.index >= comparison.parting.point.index && externalTrace.get(checkpoint.name);
    if (fingerprint && hashes.push({ checkpoint, fingerprint }) === MAX_MATCHED_CHECKPOINTS) break;
  }
  return { ...comparison, faults, slips: await findMatchingFaults(context, hashes) };
}

async function compareTrace(context: BuildContext, externalTrace: ExternalTrace): Promise<TraceComparison> {
  let comparison: TraceComparison = { agreed: 0, lastAgreed: null, parting: null };
  await traceBuild(context, ({ checkpoint, fingerprint: expected }) => {
    const actual = externalTrace.get(checkpoint.name);
    if (actual === undefined) return true;
    comparison = expected.startsWith(actual)
      ? { agreed: comparison.agreed + 1, lastAgreed: checkpoint, parting: null }
      : { ...comparison, parting: { point: checkpoint, ours: expected, theirs: actual } };
    return comparison.parting === null;
  });
  return comparison;
}

function listCheckpointErrors(plan: BuildPlan, externalTrace: ExternalTrace): string[] {
  // A receiver may print a stamp checkpoint for a stage without marks.
  const unknownNames = new Set(externalTrace.keys().filter((name) => !name.endsWith('stamp')));
  let lastName = '';
  for (const { name } of iterateCheckpoints(plan)) {
    unknownNames.delete(name);
    lastName = name;
  }
  const errors: string[] = [];
  const [unknownName] = unknownNames;
  const lookup = unknownName === undefined ? null : findCheckpoint(plan, unknownName);
  if (lookup?.ok === false) errors.push(`Their trace has a point too many. ${lookup.error.message}`);
  if (!externalTrace.has(lastName)) errors.push(`Their trace does not have the last point, ${lastName}.`);
  return errors;
}
