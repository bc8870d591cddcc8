#!/usr/bin/env node
import { type Command, CommanderError } from 'commander';
import { createFailure } from '#core/input/result';
import { handleOutputErrors, printResult } from './output/result';
import { addAllCommands, createProgram } from './program';

/** The names of the commands that were parsed, such as `ninety library add`. */
function getCommandPath(command: Command): string {
  const [name] = command.args;
  const subcommand = command.commands.find(
    (child) => child.name() === name || child.aliases().includes(name),
  );
  return subcommand ? `${command.name()} ${getCommandPath(subcommand)}` : command.name();
}

/** Formats Commander's message as sentences, followed by the relevant `--help` command. */
function formatUsageError({ code, message }: CommanderError, program: Command): string {
  if (code === 'commander.help') return 'Name a command.';
  const text = message.replace(/^error: /, '').replace(/\n\((.*)\)$/, '. $1');
  return `${text[0].toUpperCase()}${text.slice(1)}${/[.?]$/.test(text) ? '' : '.'} See “${getCommandPath(program)} --help”.`;
}

handleOutputErrors();
const program = createProgram();
try {
  await addAllCommands(program);
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) {
    await printResult({
      ...createFailure('failed', error instanceof Error ? error.message : String(error)),
      status: 1,
    });
  } else if (error.exitCode !== 0) {
    await printResult(createFailure('bad-usage', formatUsageError(error, program)));
  }
}
