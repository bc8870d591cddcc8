// The shared setup of trace, compare, explain and realize --stop-at: one world, a checkpoint and an engine.
import { toBase64url } from '#core/message/text';
import type { Resolution } from '#core/receiver/grid';
import { findCheckpoint, type Checkpoint } from '#core/receiver/diagnostics/checkpoints';
import type { BuildContext } from '#core/receiver/diagnostics/trace';
import { planBuild } from '#core/receiver/plan';
import { getMaterialNames } from '#core/vocabulary/vocabulary';
import { readBuildInput } from '../input/build-input';
import type { BuildCommandOptions } from '../options/build';
import type { CommandResult } from '../output/result';
import { withEngine } from '../runtime/services';

export interface DiagnosticContext extends BuildContext {
  readonly name: string;
  readonly materialNames: string[];
  readonly checkpoint: Checkpoint;
  readonly base64url: string;
  /** The MESSAGE argument for a follow-up command. */
  readonly argument: string;
}

export async function withDiagnosticContext(
  argument: string,
  options: BuildCommandOptions & Resolution & { readonly at?: string },
  run: (context: DiagnosticContext) => Promise<CommandResult>,
): Promise<CommandResult> {
  const input = await readBuildInput(argument, options);
  if (!input.ok) return input;
  const { name, bytes, vocabulary, message, grid } = input.value;
  const checkpoint = findCheckpoint(planBuild(message, grid), options.at ?? 'end');
  if (!checkpoint.ok) return checkpoint;
  const base64url = toBase64url(bytes);
  return withEngine(options, input.value.cost, (engine, taskOptions) =>
    run({
      ...taskOptions,
      name,
      materialNames: getMaterialNames(vocabulary),
      base64url,
      argument: argument === '-' ? base64url : argument,
      message,
      grid,
      checkpoint: checkpoint.value,
      engine,
    }),
  );
}
