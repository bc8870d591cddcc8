// `library tags`, `library remove` and `library restore`.
import type { Command } from 'commander';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { countTags, parseTagList } from '#core/world/tags';
import type { Catalog } from '#main/library/catalog';
import { setHandler } from '../../command';
import { findLibraryWorlds, openExistingLibrary } from '../../input/library';
import { collectRepeatedOption, LIBRARY_WORLD_HELP, type LibraryOptions } from '../../options/common';
import type { CommandResult } from '../../output/result';
import { formatTable } from '../../output/table';

interface TagOptions extends LibraryOptions {
  readonly add?: string[];
  readonly remove?: string[];
}

/** Applies `operation` to each matching world, and stops at the first failure. It returns the world's new file name. */
async function updateWorlds(
  catalog: Catalog,
  queries: string[],
  operation: (file: string) => Promise<Result<string>>,
  formatLine: (name: string, file: string) => string,
): Promise<CommandResult> {
  const matches = await findLibraryWorlds(catalog, queries);
  if (!matches.ok) return matches;
  const worlds: { id: string; name: string; file: string }[] = [];
  const lines = (): string[] => worlds.map(({ name, file }) => formatLine(name, file));
  for (const { id, name, file } of matches.value) {
    const result = await operation(file);
    if (!result.ok) return { ...result, lines, status: 1 };
    worlds.push({ id, name, file: result.value });
  }
  return createSuccess({ json: () => ({ worlds }), lines });
}

export function defineRemoveCommand(command: Command): void {
  command.argument('<worlds...>', LIBRARY_WORLD_HELP);
  setHandler(command, runRemoveCommand);
}

async function runRemoveCommand(queries: string[], options: LibraryOptions): Promise<CommandResult> {
  const opened = openExistingLibrary(options);
  if (!opened.ok) return opened;
  const { catalog, trash } = opened.value;
  return updateWorlds(
    catalog,
    queries,
    (file) => trash.put(file),
    (name) => `Moved “${name}” to the trash.`,
  );
}

export function defineRestoreCommand(command: Command): void {
  command.argument('<worlds...>', LIBRARY_WORLD_HELP);
  setHandler(command, runRestoreCommand);
}

async function runRestoreCommand(queries: string[], options: LibraryOptions): Promise<CommandResult> {
  const opened = openExistingLibrary(options);
  if (!opened.ok) return opened;
  const { trash } = opened.value;
  return updateWorlds(
    trash.catalog,
    queries,
    (file) => trash.restore(file),
    (name, file) => `Restored “${name}” as ${file}`,
  );
}

export function defineTagsCommand(command: Command): void {
  command
    .argument('[worlds...]', LIBRARY_WORLD_HELP)
    .option('--add <tags>', 'with commas between, or given again', collectRepeatedOption)
    .option('--remove <tags>', 'the same', collectRepeatedOption);
  setHandler(command, runTagsCommand);
}

async function runTagsCommand(queries: string[], options: TagOptions): Promise<CommandResult> {
  const opened = openExistingLibrary(options);
  if (!opened.ok) return opened;
  const library = opened.value;
  if (options.add || options.remove) {
    if (queries.length === 0)
      return createFailure('bad-usage', '--add and --remove require at least one world argument.');
    const edit = {
      addTags: options.add?.flatMap(parseTagList),
      removeTags: options.remove?.flatMap((text) => [text, ...parseTagList(text)]),
    };
    const applyTagEdit = async (file: string): Promise<Result<string>> => {
      const edited = await library.edit(file, edit);
      return edited.ok ? createSuccess(file) : edited;
    };
    return updateWorlds(library.catalog, queries, applyTagEdit, (name) => `Tagged “${name}”.`);
  }
  const matches = await findLibraryWorlds(library.catalog, queries);
  if (!matches.ok) return matches;
  const counts = countTags(matches.value);
  return createSuccess({
    json: () => ({ tags: counts.map(({ tag, count }) => ({ tag, count })) }),
    lines: () =>
      formatTable(
        'rl',
        counts.map(({ tag, count }) => [String(count), tag]),
      ),
  });
}
