// The root command and the list of its subcommands.
import { Command } from 'commander';
import { description, version } from '../../package.json';
import { addCommands, type CommandEntry } from './command';
import { rejectRepeatedOptions } from './options/common';

const HELP_FOOTER = `
Examples:
  ninety inspect valley
  ninety realize valley --shape flat --size 256 --out valley.png
  ninety batch valley hills --flat 256 --solid 64 --formats png,vox --out worlds

The exit status is 0 when done, 1 when a check or a job failed, and 2 when the
input was refused.`;

const COMMAND_GROUPS: Record<string, CommandEntry[]> = {
  'Reading and writing messages:': [
    {
      synopsis: 'inspect [options] <message>',
      description: 'show every field of a message with its offset, bits and meaning',
      load: async () => (await import('./commands/inspect')).defineInspectCommand,
    },
    {
      synopsis: 'decode [options] <message>',
      description: 'print a message as source text',
      load: async () => (await import('./commands/decode')).defineDecodeCommand,
    },
    {
      synopsis: 'encode [options] <source>',
      description: 'print source text as a message, in base64url',
      load: async () => (await import('./commands/encode')).defineEncodeCommand,
    },
    {
      synopsis: 'diff [options] <first> <second>',
      description: 'show what differs between two messages, field by field',
      load: async () => (await import('./commands/diff')).defineDiffCommand,
    },
  ],
  'Building and exporting:': [
    {
      synopsis: 'realize [options] <message>',
      description: 'build one world, and export it with --out',
      load: async () => (await import('./commands/realize')).defineRealizeCommand,
    },
    {
      synopsis: 'batch [options] [messages...]',
      description: 'build worlds at several sizes and export them; run it again to resume or update',
      load: async () => (await import('./commands/batch')).defineBatchCommand,
    },
    {
      synopsis: 'merge [options] <folders...>',
      description: 'make one batch of shards that ran in separate folders',
      load: async () => (await import('./commands/merge')).defineMergeCommand,
    },
    {
      synopsis: 'drift [options] [messages...]',
      description: 'say whether a world keeps its composition at other sizes and budgets',
      load: async () => (await import('./commands/drift')).defineDriftCommand,
    },
    {
      synopsis: 'glow [options] [glow]',
      description: 'paint a fractal glow, or print its link',
      load: async () => (await import('./commands/glow')).defineGlowCommand,
    },
    {
      synopsis: 'replay [options] <log>',
      description: 'build a replay log’s world, repeat a player’s edits, and check the field',
      load: async () => (await import('./commands/replay')).defineReplayCommand,
    },
  ],
  'Checking a receiver:': [
    {
      synopsis: 'verify [options]',
      description: 'run the conformance vectors, on our engines or on another receiver',
      load: async () => (await import('./commands/verify')).defineVerifyCommand,
    },
    {
      synopsis: 'trace [options] <message>',
      description: 'print the fingerprint after seeding, each stamping and each half-sweep',
      load: async () => (await import('./commands/trace')).defineTraceCommand,
    },
    {
      synopsis: 'compare [options] <message> <theirs>',
      description: 'find the first cell in which another receiver’s field differs from ours',
      load: async () => (await import('./commands/compare')).defineCompareCommand,
    },
    {
      synopsis: 'explain [options] <message>',
      description: 'show the numbers behind one cell’s update, or its stamping',
      load: async () => (await import('./commands/explain')).defineExplainCommand,
    },
    {
      synopsis: 'vectors-page [options]',
      description: 'write one web page that runs the vectors on any machine’s CPU and GPU',
      load: async () => (await import('./commands/vectors-page')).defineVectorsPageCommand,
    },
  ],
  'The studio:': [
    {
      synopsis: 'studio [options]',
      description: 'serve the studio to a browser on this machine',
      load: async () => (await import('./commands/studio')).defineStudioCommand,
    },
    {
      synopsis: 'library [options]',
      description: 'list and change the studio’s library',
      load: async () => (await import('./commands/library/index')).defineLibraryCommand,
    },
  ],
};

export function createProgram(): Command {
  return new Command('ninety')
    .description(description)
    .version(version)
    .option('--json', 'print one JSON object')
    .addHelpText('after', HELP_FOOTER)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => undefined })
    .exitOverride();
}

export async function addAllCommands(program: Command): Promise<void> {
  for (const [heading, entries] of Object.entries(COMMAND_GROUPS))
    await addCommands(program.commandsGroup(heading), entries);
  rejectRepeatedOptions(program);
  program.commandsGroup('Help:').helpCommand(true);
}
