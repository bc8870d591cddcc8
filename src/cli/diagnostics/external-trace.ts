// Obtains an external receiver's trace. If it only supports stopping at checkpoints, its fields are hashed here.
import { prefixError, createSuccess, createFailure, type Result } from '#core/input/result';
import { countCellUpdates } from '#core/receiver/cost';
import { computeFingerprint } from '#core/receiver/field';
import { toResolution } from '#core/receiver/grid';
import { parseExternalField } from '#core/receiver/diagnostics/external-field';
import {
  parseExternalTrace,
  type CheckpointHash,
  type ExternalTrace,
  traceBuild,
} from '#core/receiver/diagnostics/trace';
import type { ReceiverOptions } from '../options/receiver';
import type { DiagnosticContext } from './context';
import { type ReceiverRequest, requestBuild } from './protocol';

const NO_CHECKPOINT_SUPPORT_MESSAGE =
  'The receiver ignores the fourth argument, so only its finished field is available. Given a point there, such as “seeding” or “1.17.0”, ' +
  'it should print its field at that point and exit. “The protocol” in docs/receiver.md lists the points.';

export function createReceiverRequest(
  { base64url, message, grid }: DiagnosticContext,
  mode?: string,
): ReceiverRequest {
  return { base64url, grid, updates: countCellUpdates(message, grid), mode };
}

export async function requestTrace(
  context: DiagnosticContext,
  receiver: ReceiverOptions,
): Promise<Result<ExternalTrace>> {
  const response = await requestBuild(receiver, createReceiverRequest(context, 'trace'));
  if (!response.ok) return response;
  const { stdout } = response.value;
  const parsed = parseExternalTrace(stdout);
  if (parsed.ok) return parsed;
  // A receiver that treats `trace` as an unknown checkpoint prints its finished field, or nothing.
  if (stdout.length === 0 || parseExternalField(stdout, toResolution(context.grid)).ok)
    return sampleTrace(context, receiver);
  return prefixError('The receiver’s output', parsed);
}

/** Exponential and then binary search for a mismatching checkpoint that directly follows a matching one. */
async function sampleTrace(
  context: DiagnosticContext,
  receiver: ReceiverOptions,
): Promise<Result<ExternalTrace>> {
  const expectedTrace: CheckpointHash[] = [];
  await traceBuild(context, (entry) => expectedTrace.push(entry) > 0);
  const actualTrace = new Map<string, string>();
  const lastIndex = expectedTrace.length - 1;

  async function matchesAt(index: number): Promise<Result<boolean>> {
    const { checkpoint, fingerprint } = expectedTrace[index];
    const response = await requestBuild(receiver, createReceiverRequest(context, checkpoint.name));
    const parsedField = response.ok
      ? parseExternalField(response.value.stdout, toResolution(context.grid))
      : response;
    if (!parsedField.ok) return prefixError(`The receiver’s field at ${checkpoint.name}`, parsedField);
    actualTrace.set(checkpoint.name, await computeFingerprint(parsedField.value.field.cells));
    return createSuccess(actualTrace.get(checkpoint.name) === fingerprint);
  }

  let lastMatchIndex = -1;
  let firstMismatchIndex = Infinity;
  while (lastMatchIndex < lastIndex && firstMismatchIndex - lastMatchIndex > 1) {
    const index =
      firstMismatchIndex === Infinity
        ? Math.min(lastIndex, 2 * lastMatchIndex + 2)
        : (lastMatchIndex + firstMismatchIndex) >> 1;
    const matches = await matchesAt(index);
    if (!matches.ok) return matches;
    if (matches.value) lastMatchIndex = index;
    else firstMismatchIndex = index;
  }
  const lastMatches = actualTrace.has(expectedTrace[lastIndex].checkpoint.name)
    ? null
    : await matchesAt(lastIndex);
  if (lastMatches?.ok === false) return lastMatches;
  return firstMismatchIndex === 0 && new Set(actualTrace.values()).size === 1
    ? createFailure('bad-trace', NO_CHECKPOINT_SUPPORT_MESSAGE)
    : createSuccess(actualTrace);
}
