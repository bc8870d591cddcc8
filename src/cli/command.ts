// Registers commands with Commander. For a fast start-up, only the module of the invoked command is loaded.
import type { Command } from 'commander';
import { type CommandResult, printResult } from './output/result';

/** A command as its parent's help lists it. Its module defines its arguments, options and handler. */
export interface CommandEntry {
  /** The name, then `[options]` if it has any, then the arguments. */
  readonly synopsis: string;
  readonly alias?: string;
  readonly description: string;
  readonly load: () => Promise<(command: Command) => void | Promise<void>>;
}

/** A command that no argument names cannot run, so it is added as a placeholder for help and suggestions. */
export async function addCommands(parent: Command, entries: readonly CommandEntry[]): Promise<void> {
  for (const { synopsis, alias, description, load } of entries) {
    const [name] = synopsis.split(' ');
    const isNamed = process.argv.some((argument) => argument === name || argument === alias);
    const command = parent.command(isNamed ? name : synopsis).description(description);
    if (alias) command.alias(alias);
    if (!isNamed) continue;
    const defineCommand = await load();
    await defineCommand(command);
  }
}

/** `handler` receives the command's arguments, then its options merged with its parents'. Its result is printed. */
export function setHandler<Args extends unknown[]>(
  command: Command,
  handler: (...args: Args) => Promise<CommandResult>,
): void {
  command.action(async () => {
    const args = [...(command.processedArgs as unknown[]), command.optsWithGlobals()] as Args;
    await printResult(await handler(...args));
  });
}
