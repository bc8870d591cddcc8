// Runs one conformance vector on an external receiver, and diagnoses a failure.
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { decodeMessage } from '#core/message/decode';
import { decodeBase64url } from '#core/message/text';
import { type BuildVector, getVectorGrid, type RefusalVector } from '#core/receiver/conformance';
import { computeFingerprint } from '#core/receiver/field';
import { countGridCells, toGrid, toResolution } from '#core/receiver/grid';
import { compareField } from '#core/receiver/diagnostics/compare';
import { captureSnapshot } from '#core/receiver/diagnostics/explain';
import { getCheckpointAt } from '#core/receiver/diagnostics/checkpoints';
import { parseExternalField } from '#core/receiver/diagnostics/external-field';
import type { BuildContext } from '#core/receiver/diagnostics/trace';
import { describeComparison } from '#core/receiver/diagnostics/format';
import { planBuild } from '#core/receiver/plan';
import { DEFAULT_VOCABULARY, getMaterialNames } from '#core/vocabulary/vocabulary';
import type { ReceiverOptions } from '../options/receiver';
import { invokeReceiver, type ReceiverRequest, requestBuild } from './protocol';

export function createBuildVectorRequest({ message, expected }: BuildVector): ReceiverRequest {
  const grid = getVectorGrid(expected);
  return {
    base64url: message,
    grid,
    updates: countGridCells(grid) * expected.sweeps.reduce((a, b) => a + b),
  };
}

export function createRefusalVectorRequest({ message }: RefusalVector): ReceiverRequest {
  return { base64url: message, grid: toGrid({ shape: 'flat', size: 8 }), updates: 0 };
}

export async function verifyRefusalVector(
  receiver: ReceiverOptions,
  vector: RefusalVector,
): Promise<Result<void>> {
  const requirement = `The receiver must print “${vector.code} ${vector.offset}” and exit with 2 (section 1).`;
  const response = await invokeReceiver(receiver, createRefusalVectorRequest(vector));
  if (!response.ok)
    return response.error.code === 'crash'
      ? createFailure('crash', `${requirement} ${response.error.message}`)
      : response;
  const { rejection } = response.value;
  if (!rejection) return createFailure('not-refused', `${requirement} It exited with 0.`);
  if (rejection.code === vector.code && rejection.offset === vector.offset) return createSuccess(undefined);
  return createFailure('wrong-refusal', `${requirement} It printed “${rejection.code} ${rejection.offset}”.`);
}

/** The vector decides the result. The engine in `reference` is only used to describe a mismatch. */
export async function verifyBuildVector(
  receiver: ReceiverOptions,
  vector: BuildVector,
  reference: Omit<BuildContext, 'message' | 'grid'>,
): Promise<Result<void>> {
  const request = createBuildVectorRequest(vector);
  const response = await requestBuild(receiver, request);
  if (!response.ok) return response;
  const { stdout, stderr } = response.value;
  if ((await computeFingerprint(stdout)) === vector.expected.fingerprint)
    return verifyMarkReports(stderr, vector);

  const parsed = parseExternalField(stdout, toResolution(request.grid));
  const reason = parsed.ok ? parsed.value.faults.join(' ') : parsed.error.message;
  if (!parsed.ok || reason !== '')
    return createFailure('bad-output', `The receiver’s output is not a raw field. ${reason}`);
  const message = decodeMessage(decodeBase64url(vector.message));
  if (!message.ok) throw new Error(`Vector ${vector.name} failed to decode.`);
  const context = { ...reference, message: message.value, grid: request.grid };
  const plan = planBuild(context.message, context.grid);
  const snapshot = await captureSnapshot(context, getCheckpointAt(plan, plan.lastCheckpoint));
  const comparison = await compareField(context, snapshot, parsed.value.field.cells);
  return createFailure(
    'wrong-field',
    describeComparison(comparison, getMaterialNames(DEFAULT_VOCABULARY)).join('\n'),
  );
}

/** Mark reports on stderr are optional, but must be correct if present. */
function verifyMarkReports(stderr: string, { expected }: BuildVector): Result<void> {
  for (const [, number, ...counts] of stderr.matchAll(/^mark (\d+) (\d+) (\d+) (\d+)\s*$/gm)) {
    const stamped = expected.stamped[Number(number) - 1];
    const kept = expected.kept[Number(number) - 1];
    if (stamped === undefined)
      return createFailure(
        'wrong-report',
        `The receiver reports mark ${number}, but the message has ${expected.stamped.length} marks, numbered from 1 across all stages.`,
      );
    if (counts.join() === [stamped, kept, kept].join()) continue;
    const hint =
      Number(counts[0]) !== stamped || expected.shape === 'flat'
        ? 'If its trace agrees too, only the counting is wrong (section 6). If not, the mark lands on other cells.'
        : 'Count the cells that were stamped, never those under a surface read again from the finished field (section 6).';
    return createFailure(
      'wrong-report',
      `The finished field is correct, but the receiver reports mark ${number} as stamped, kept and held ${counts.join(', ')}; expected ${stamped}, ${kept}, ${kept}.\n${hint}`,
    );
  }
  return createSuccess(undefined);
}
