import type { Command } from 'commander';
import { createSuccess } from '#core/input/result';
import { decodeMessage } from '#core/message/decode';
import { printStandaloneSource } from '#core/sender/source/print';
import { setHandler } from '../command';
import { readWorldInputs } from '../input/worlds';
import { createVocabularyOption, MESSAGE_HELP, type VocabularyOptions } from '../options/common';
import type { CommandResult } from '../output/result';

export function defineDecodeCommand(command: Command): void {
  command.argument('<message>', MESSAGE_HELP).addOption(createVocabularyOption());
  setHandler(command, runDecodeCommand);
}

async function runDecodeCommand(argument: string, options: VocabularyOptions): Promise<CommandResult> {
  const inputs = await readWorldInputs([argument], options.vocabulary);
  if (!inputs.ok) return inputs;
  const [{ bytes, vocabulary }] = inputs.value;
  const message = decodeMessage(bytes);
  if (!message.ok) return message;
  const source = printStandaloneSource(message.value, vocabulary);
  return createSuccess({ json: () => ({ source }), lines: () => source.trimEnd().split('\n') });
}
