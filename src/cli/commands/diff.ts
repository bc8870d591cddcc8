import type { Command } from 'commander';
import { prefixError, createSuccess } from '#core/input/result';
import { type Difference, iterateDifferences } from '#core/message/diff';
import { scanMessage } from '#core/message/outline';
import { getMaterialNames } from '#core/vocabulary/vocabulary';
import { setHandler } from '../command';
import { readWorldInputs } from '../input/worlds';
import { createVocabularyOption, MESSAGE_HELP, type VocabularyOptions } from '../options/common';
import { toDifferenceJson } from '../output/json';
import type { CommandResult } from '../output/result';

function formatDifference({ change, place: location, before, after }: Difference): string {
  return `${change.padEnd(7)}  ${location}: ${[before, after].filter((side) => side !== null).join(' → ')}`;
}

export function defineDiffCommand(command: Command): void {
  command
    .argument('<first>', MESSAGE_HELP)
    .argument('<second>', 'the same')
    .addOption(createVocabularyOption());
  setHandler(command, runDiffCommand);
}

async function runDiffCommand(
  first: string,
  second: string,
  options: VocabularyOptions,
): Promise<CommandResult> {
  const inputs = await readWorldInputs([first, second], options.vocabulary);
  if (!inputs.ok) return inputs;
  const [a, b] = inputs.value;
  const result = iterateDifferences(a.bytes, b.bytes, getMaterialNames(b.vocabulary));
  if (!result.ok)
    return prefixError(scanMessage(a.bytes).error ? 'The first message' : 'The second message', result);
  const differences = result.value;
  const same = Buffer.compare(a.bytes, b.bytes) === 0;
  return createSuccess({
    json: () => ({ same, differences: differences.map(toDifferenceJson) }),
    lines: () => (same ? ['The messages are the same.'] : differences.map(formatDifference)),
  });
}
