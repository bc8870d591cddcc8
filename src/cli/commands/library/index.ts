// `ninety library` and the list of its subcommands.
import type { Command } from 'commander';
import { addCommands, type CommandEntry } from '../../command';
import { createLibraryOption } from '../../options/common';

const SUBCOMMANDS: CommandEntry[] = [
  {
    synopsis: 'add [options] <messages...>',
    description: 'save messages as new worlds; source text is kept, and a saved world stays whole',
    load: async () => (await import('./add')).defineAddCommand,
  },
  {
    synopsis: 'list [options] [words...]',
    alias: 'search',
    description: 'list the worlds, and the files that cannot be read',
    load: async () => (await import('./list')).defineListCommand,
  },
  {
    synopsis: 'show <world>',
    description: 'show one world; with --json, all of it',
    load: async () => (await import('./list')).defineShowCommand,
  },
  {
    synopsis: 'tags [options] [worlds...]',
    description: 'count the tags of some worlds or of all, or change those of some',
    load: async () => (await import('./edit')).defineTagsCommand,
  },
  {
    synopsis: 'remove <worlds...>',
    description: 'move worlds to the trash',
    load: async () => (await import('./edit')).defineRemoveCommand,
  },
  {
    synopsis: 'restore <worlds...>',
    description: 'bring worlds back from the trash',
    load: async () => (await import('./edit')).defineRestoreCommand,
  },
  {
    synopsis: 'import <files...>',
    description: 'bring in worlds, passing over those that are there already',
    load: async () => (await import('./transfer')).defineImportCommand,
  },
  {
    synopsis: 'export [options] [worlds...]',
    description: 'write some worlds, or all, to a file',
    load: async () => (await import('./transfer')).defineExportCommand,
  },
];

/** `--library` is an option of the parent, so that it can precede or follow the subcommand. */
export function defineLibraryCommand(command: Command): Promise<void> {
  return addCommands(command.addOption(createLibraryOption()), SUBCOMMANDS);
}
