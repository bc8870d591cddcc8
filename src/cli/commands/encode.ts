import type { Command } from 'commander';
import { createSuccess } from '#core/input/result';
import { scanMessage } from '#core/message/outline';
import { toBase64url } from '#core/message/text';
import { setHandler } from '../command';
import { readWorldInputs } from '../input/worlds';
import { createVocabularyOption, type VocabularyOptions } from '../options/common';
import type { CommandResult } from '../output/result';

export function defineEncodeCommand(command: Command): void {
  command
    .argument('<source>', 'a file of source text, or - for standard input')
    .addOption(createVocabularyOption());
  setHandler(command, runEncodeCommand);
}

async function runEncodeCommand(argument: string, options: VocabularyOptions): Promise<CommandResult> {
  const inputs = await readWorldInputs([argument], options.vocabulary);
  if (!inputs.ok) return inputs;
  const [{ bytes }] = inputs.value;
  const { error: refusal } = scanMessage(bytes);
  if (refusal) return { ok: false, error: refusal };
  const message = toBase64url(bytes);
  return createSuccess({ json: () => ({ message, length: bytes.length }), lines: () => [message] });
}
