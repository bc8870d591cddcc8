import { type Command, Option } from 'commander';
import { prefixError, createSuccess, createFailure } from '#core/input/result';
import { computeFingerprint } from '#core/receiver/field';
import { type Resolution, toResolution } from '#core/receiver/grid';
import { compareField, type FieldComparison } from '#core/receiver/diagnostics/compare';
import { captureSnapshot } from '#core/receiver/diagnostics/explain';
import { findTraceDivergence, type TraceDivergence } from '#core/receiver/diagnostics/divergence';
import { parseExternalField } from '#core/receiver/diagnostics/external-field';
import { parseExternalTrace, MAX_TRACE_UPDATES, traceBuild } from '#core/receiver/diagnostics/trace';
import { describeComparison, describeDivergence } from '#core/receiver/diagnostics/format';
import { setHandler } from '../command';
import { type DiagnosticContext, withDiagnosticContext } from '../diagnostics/context';
import { createReceiverRequest, requestTrace } from '../diagnostics/external-trace';
import {
  EXPLAIN_PURPOSE,
  formatExplainCommand,
  formatNextCommand,
  formatNextStep,
} from '../diagnostics/next-command';
import { requestBuild } from '../diagnostics/protocol';
import { checkStdinUsedOnce, getInputName, readInputBytes } from '../input/file';
import { addBuildOptions, addSingleWorldOptions, type BuildCommandOptions } from '../options/build';
import { addReceiverOptions, type ReceiverOptions } from '../options/receiver';
import { toFieldComparisonJson, toKnownFaultJson } from '../output/json';
import type { CommandResult } from '../output/result';

interface TraceOptions extends BuildCommandOptions, Resolution, Partial<ReceiverOptions> {
  readonly against?: string;
}

const CHANGED_AFTER_BUILD_MESSAGE =
  'But the field that it hands over differs, so something changes it after the last sweep.';

export function defineTraceCommand(command: Command): void {
  addSingleWorldOptions(command).addOption(
    new Option(
      '--against <file>',
      'name the first point at which this trace parts; - for standard input',
    ).conflicts('receiver'),
  );
  addReceiverOptions(command, 'run this program, and name the point and the cell at which it parts');
  addBuildOptions(command, '1e10');
  setHandler(command, runTraceCommand);
}

async function runTraceCommand(argument: string, options: TraceOptions): Promise<CommandResult> {
  const { against, receiver, timeout, maxUpdates = MAX_TRACE_UPDATES } = options;
  const stdinCheck = checkStdinUsedOnce(argument, against);
  if (!stdinCheck.ok) return stdinCheck;
  if (timeout !== undefined && receiver === undefined)
    return createFailure('bad-usage', '--timeout requires --receiver.');
  return withDiagnosticContext(argument, { ...options, maxUpdates }, async (context) => {
    if (receiver !== undefined) return traceReceiver(context, { receiver, timeout });
    if (against === undefined) return listCheckpointHashes(context);
    const bytes = await readInputBytes(against);
    const externalTrace = bytes.ok
      ? prefixError(getInputName(against), parseExternalTrace(bytes.value))
      : bytes;
    if (!externalTrace.ok) return externalTrace;
    return createTraceResult(context, await findTraceDivergence(context, externalTrace.value), null);
  });
}

async function listCheckpointHashes(context: DiagnosticContext): Promise<CommandResult> {
  const points: { point: string; fingerprint: string }[] = [];
  await traceBuild(
    context,
    ({ checkpoint: point, fingerprint }) => points.push({ point: point.name, fingerprint }) > 0,
  );
  return createSuccess({
    json: () => ({ ...toResolution(context.grid), points: points.values() }),
    lines: () => points.map(({ point, fingerprint }) => `${point} ${fingerprint}`),
  });
}

async function traceReceiver(context: DiagnosticContext, receiver: ReceiverOptions): Promise<CommandResult> {
  const externalTrace = await requestTrace(context, receiver);
  if (!externalTrace.ok) {
    const isInputError = ['no-receiver', 'too-large'].includes(externalTrace.error.code);
    return isInputError ? externalTrace : { ...externalTrace, status: 1 };
  }
  const diagnosis = await findTraceDivergence(context, externalTrace.value);
  const divergence = diagnosis.parting;
  if (!divergence && diagnosis.faults.length > 0) return createTraceResult(context, diagnosis, null);

  const response = await requestBuild(receiver, createReceiverRequest(context, divergence?.point.name));
  if (!response.ok && response.error.code === 'cancelled') return response;
  const parsed = response.ok
    ? parseExternalField(response.value.stdout, toResolution(context.grid))
    : response;
  if (!divergence && !parsed.ok) {
    const { code, message } = parsed.error;
    return {
      ...createFailure(code, `The receiver’s trace matches, but it returned no field. ${message}`),
      status: 1,
    };
  }
  // Stopping at a checkpoint is optional. A receiver without support may print its finished field instead.
  if (
    !parsed.ok ||
    !(await computeFingerprint(parsed.value.field.cells)).startsWith(divergence?.theirs ?? '')
  )
    return createTraceResult(context, diagnosis, null);
  const snapshot = await captureSnapshot(context, divergence?.point ?? context.checkpoint);
  // The whole trace identifies known faults more precisely than one field does.
  const comparison = {
    ...(await compareField(context, snapshot, parsed.value.field.cells)),
    slips: diagnosis.slips,
  };
  const faults = !divergence && comparison.first ? [CHANGED_AFTER_BUILD_MESSAGE] : diagnosis.faults;
  return createTraceResult(context, { ...diagnosis, faults }, comparison.first && comparison);
}

function createTraceResult(
  context: DiagnosticContext,
  diagnosis: TraceDivergence,
  comparison: FieldComparison | null,
): CommandResult {
  const { argument, grid, materialNames } = context;
  const divergence = diagnosis.parting;
  const same = divergence === null && diagnosis.faults.length === 0;
  const next = comparison
    ? formatExplainCommand(context, divergence?.point ?? context.checkpoint, comparison)
    : divergence &&
      formatNextCommand(['compare', argument, 'THEIR.raw'], grid, { at: divergence.point.name });
  return createSuccess({
    failed: !same,
    json: () => ({
      same,
      ...toResolution(grid),
      agreed: diagnosis.agreed,
      lastAgreed: diagnosis.lastAgreed?.name ?? null,
      parting: divergence && {
        point: divergence.point.name,
        ours: divergence.ours,
        theirs: divergence.theirs,
      },
      faults: diagnosis.faults,
      slips: diagnosis.slips.map(toKnownFaultJson),
      comparison: comparison && toFieldComparisonJson(comparison),
      next,
    }),
    lines: () => [
      ...describeDivergence(diagnosis),
      ...(comparison ? describeComparison({ ...comparison, slips: [] }, materialNames) : []),
      ...formatNextStep(
        next,
        comparison ? EXPLAIN_PURPOSE : 'write your field at that point and find the cell',
      ),
    ],
  });
}
