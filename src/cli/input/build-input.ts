// Reads one message and its grid from a command's arguments, and validates them before the build.
import { createSuccess, type Result } from '#core/input/result';
import { decodeMessage } from '#core/message/decode';
import type { Message } from '#core/message/model';
import { checkCost } from '#core/receiver/cost';
import { type Grid, validateGrid, type Resolution } from '#core/receiver/grid';
import type { BuildCommandOptions } from '../options/build';
import { readWorldInputs, type WorldInput } from './worlds';

export interface BuildInput extends WorldInput {
  readonly message: Message;
  readonly grid: Grid;
  /** In cell updates. */
  readonly cost: number;
}

export async function readBuildInput(
  argument: string,
  options: BuildCommandOptions & Resolution,
): Promise<Result<BuildInput>> {
  const inputs = await readWorldInputs([argument], options.vocabulary);
  if (!inputs.ok) return inputs;
  const [input] = inputs.value;
  const message = decodeMessage(input.bytes);
  if (!message.ok) return message;
  const grid = validateGrid(options.shape, options.size);
  if (!grid.ok) return grid;
  const cost = checkCost(message.value, grid.value, options.maxUpdates);
  return cost.ok
    ? createSuccess({ ...input, message: message.value, grid: grid.value, cost: cost.value })
    : cost;
}
