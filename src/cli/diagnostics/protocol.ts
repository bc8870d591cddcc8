// Requests a field, a trace or a refusal from an external receiver. docs/receiver.md specifies the protocol.
import { constants } from 'node:os';
import { truncateText } from '#core/input/text';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { countGridCells, type Grid, toResolution } from '#core/receiver/grid';
import { MAX_RECEIVER_TIMEOUT_SECONDS, type ReceiverOptions } from '../options/receiver';
import { quoteShellWord } from './next-command';
import { runSubprocess, type SubprocessOutput } from './subprocess';

export interface ReceiverRequest {
  readonly base64url: string;
  readonly grid: Grid;
  readonly updates: number;
  /** The optional fourth argument: `trace`, or the checkpoint to stop at. */
  readonly mode?: string;
}

/** `rejection` is the error that the receiver printed instead of a field. */
type ReceiverResponse = SubprocessOutput & { readonly rejection: { code: string; offset: number } | null };

const STARTUP_TIMEOUT_SECONDS = 10;
/** Slower than plain Python. */
const MIN_UPDATES_PER_SECOND = 1e5;
/** Allows a field as text or as wide integers, so that those are diagnosed instead of exceeding the output limit. */
const MAX_BYTES_PER_CELL = 8;
const MAX_TRACE_BYTES_PER_SWEEP = 400;
const OUTPUT_MARGIN_BYTES = 1e6;
/** Windows allows 8191 characters in a command, and Linux 131,072. */
const MAX_COMMAND_LENGTH = process.platform === 'win32' ? 8000 : 130_000;
/** The exit statuses of sh and cmd for a command that is not executable or not found. */
const SPAWN_FAILURE_STATUSES: SubprocessOutput['status'][] = [126, 127, 9009];
const REJECTION_STATUS = 2;
const MAX_STDERR_LINES = 8;

export function formatReceiverCommand(
  receiver: string,
  { base64url, grid, mode }: Omit<ReceiverRequest, 'updates'>,
): string {
  const { shape, size } = toResolution(grid);
  const words = [base64url, shape, String(size), ...(mode === undefined ? [] : [mode])];
  return [receiver, ...words.map(quoteShellWord)].join(' ');
}

export async function invokeReceiver(
  { receiver, timeout }: ReceiverOptions,
  request: ReceiverRequest,
): Promise<Result<ReceiverResponse>> {
  const { grid, updates, mode } = request;
  const commandLine = formatReceiverCommand(receiver, request);
  if (commandLine.length > MAX_COMMAND_LENGTH)
    return createFailure(
      'too-large',
      `The receiver’s command line has ${commandLine.length} characters, over the maximum of ${MAX_COMMAND_LENGTH}. Use --against.`,
    );
  const cells = countGridCells(grid);
  const traceBytes = mode === 'trace' ? (MAX_TRACE_BYTES_PER_SWEEP * updates) / cells : 0;
  const timeoutSeconds =
    timeout ??
    Math.min(MAX_RECEIVER_TIMEOUT_SECONDS, STARTUP_TIMEOUT_SECONDS + updates / MIN_UPDATES_PER_SECOND);
  const result = await runSubprocess(
    commandLine,
    timeoutSeconds,
    OUTPUT_MARGIN_BYTES + MAX_BYTES_PER_CELL * cells + traceBytes,
  );
  if (!result.ok) return result;

  const { status, stdout, stderr } = result.value;
  if (status === 0) return createSuccess({ ...result.value, rejection: null });
  const printed = status === REJECTION_STATUS ? stdout.toString('utf8', 0, 200).trim() : '';
  const match = /^([a-z-]+) +(\d+)$/.exec(printed);
  if (match)
    return createSuccess({ ...result.value, rejection: { code: match[1], offset: Number(match[2]) } });
  if (SPAWN_FAILURE_STATUSES.includes(status))
    return createFailure('no-receiver', `“${receiver}” could not be started.${formatStderr(stderr)}`);
  const printedText = printed === '' ? 'nothing on standard output' : `“${truncateText(printed, 60)}”`;
  const reason =
    status === REJECTION_STATUS
      ? `exited with 2, but printed ${printedText} instead of an error code and an offset`
      : describeExitStatus(status);
  return createFailure('crash', `The receiver ${reason}.${formatStderr(stderr)}`);
}

/** Like `invokeReceiver`, for a valid message: a rejection is an error. */
export async function requestBuild(
  receiver: ReceiverOptions,
  request: ReceiverRequest,
): Promise<Result<SubprocessOutput>> {
  const response = await invokeReceiver(receiver, request);
  if (!response.ok || !response.value.rejection) return response;
  const { code, offset } = response.value.rejection;
  return createFailure(
    'wrongly-refused',
    `The receiver rejected a valid message with ${code} at offset ${offset} (section 1).`,
  );
}

/** A shell reports a signal as 128 plus its number. */
function describeExitStatus(status: SubprocessOutput['status']): string {
  const signal = Object.entries(constants.signals).find(
    ([name, number]) => status === name || status === 128 + number,
  );
  return signal ? `was terminated by ${signal[0]}` : `exited with status ${status}`;
}

function formatStderr(stderr: string): string {
  const lines = stderr.split(/\r?\n/).filter((line) => line.trim() !== '');
  if (lines.length === 0) return '';
  // Runtimes print the error message either before or after a long stack trace.
  const half = MAX_STDERR_LINES / 2;
  const excerpt =
    lines.length > MAX_STDERR_LINES ? [...lines.slice(0, half), '…', ...lines.slice(-half)] : lines;
  const indented = excerpt.map((line) => `    ${truncateText(line.replaceAll('\t', '  '), 200)}`);
  return [' Standard error:', ...indented].join('\n');
}
