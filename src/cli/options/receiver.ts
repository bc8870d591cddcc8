// The options that name an external receiver, for `verify` and `trace`.
import { type Command, InvalidArgumentError } from 'commander';
import { parseDecimalOption } from './common';

export const MAX_RECEIVER_TIMEOUT_SECONDS = 86_400;

export interface ReceiverOptions {
  /** A shell command. */
  readonly receiver: string;
  /** In seconds, for each invocation. */
  readonly timeout?: number;
}

function parseShellCommand(text: string): string {
  if (text.trim() !== '') return text.trim();
  throw new InvalidArgumentError('Expected a shell command, such as "node receiver.js".');
}

function parseTimeoutSeconds(text: string): number {
  const seconds = parseDecimalOption(text);
  if (seconds > 0 && seconds <= MAX_RECEIVER_TIMEOUT_SECONDS) return seconds;
  throw new InvalidArgumentError(`Expected more than 0 and at most ${MAX_RECEIVER_TIMEOUT_SECONDS} seconds.`);
}

export function addReceiverOptions(command: Command, receiverHelp: string): Command {
  return command
    .option('--receiver <command>', receiverHelp, parseShellCommand)
    .option(
      '--timeout <seconds>',
      'for each run of it (default: 10, and 10 more for each million updates)',
      parseTimeoutSeconds,
    );
}
