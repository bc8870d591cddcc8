// `library list` and `library show`.
import { type Command, Option } from 'commander';
import { createSuccess } from '#core/input/result';
import { pluralize } from '#core/util/strings';
import { getMaterialNames } from '#core/vocabulary/vocabulary';
import {
  type WorldSortKey,
  WORLD_SORT_KEYS,
  sortWorldSummaries,
  filterWorldsByQuery,
} from '#core/world/query';
import { toStoredWorld } from '#core/world/stored-world';
import { findDuplicateIds, type WorldSummary } from '#core/world/summary';
import { hasTag } from '#core/world/tags';
import { setHandler } from '../../command';
import { findLibraryWorlds, openExistingLibrary } from '../../input/library';
import { collectRepeatedOption, LIBRARY_WORLD_HELP, type LibraryOptions } from '../../options/common';
import { toFileErrorJson, toWorldSummaryJson } from '../../output/json';
import type { CommandResult } from '../../output/result';
import { formatTable } from '../../output/table';

interface ListOptions extends LibraryOptions {
  readonly tag?: string[];
  readonly sort: WorldSortKey;
  readonly trash?: boolean;
}

const formatTimestamp = (time: string): string => `${time.slice(0, 16).replace('T', ' ')}Z`;

export function defineListCommand(command: Command): void {
  command
    .argument('[words...]', 'only those with all of these in their name, tags or notes')
    .option('--tag <tag>', 'only those with this tag; may be given again', collectRepeatedOption)
    .addOption(
      new Option('--sort <order>', 'times run from the latest').choices(WORLD_SORT_KEYS).default('changed'),
    )
    .option('--trash', 'list the trash');
  setHandler(command, runListCommand);
}

async function runListCommand(words: string[], options: ListOptions): Promise<CommandResult> {
  const opened = openExistingLibrary(options);
  if (!opened.ok) return opened;
  const library = opened.value;
  const listing = await (options.trash ? library.trash : library).catalog.list();
  if (!listing.ok) return listing;
  const { directory, problems: fileErrors } = listing.value;
  const tagged = listing.value.worlds.filter((world) =>
    (options.tag ?? []).every((tag) => hasTag(world, tag)),
  );
  const worlds = sortWorldSummaries(filterWorldsByQuery(tagged, words.join(' ')), options.sort);
  const duplicateIds = options.trash ? new Set() : findDuplicateIds(listing.value.worlds);

  function* iterateWorldJson(): Generator<object> {
    for (const world of worlds) yield { ...toWorldSummaryJson(world), conflict: duplicateIds.has(world.id) };
  }
  const formatRow = ({ id, name, changed, tags, file }: WorldSummary): string[] => [
    id.slice(0, 8),
    name,
    formatTimestamp(changed),
    tags.join(', '),
    file,
    duplicateIds.has(id) ? 'conflict' : '',
  ];
  return createSuccess({
    json: () => ({
      folder: directory,
      worlds: iterateWorldJson(),
      problems: fileErrors.map(toFileErrorJson),
    }),
    lines: () => [
      `${pluralize(worlds.length, 'world')} in ${directory}`,
      ...formatTable('llllll', worlds.map(formatRow)),
      ...fileErrors.map(({ file, error }) => `${file} cannot be read, and is left alone. ${error.message}`),
    ],
  });
}

export function defineShowCommand(command: Command): void {
  command.argument('<world>', LIBRARY_WORLD_HELP);
  setHandler(command, runShowCommand);
}

async function runShowCommand(query: string, options: LibraryOptions): Promise<CommandResult> {
  const opened = openExistingLibrary(options);
  if (!opened.ok) return opened;
  const library = opened.value;
  const matches = await findLibraryWorlds(library.catalog, [query]);
  const entry = matches.ok ? await library.read(matches.value[0].file) : matches;
  if (!entry.ok) return entry;
  const { file, world } = entry.value;
  const rows = [
    ['file', file],
    ['id', world.id],
    ['created', world.created],
    ['changed', world.changed],
    ['tags', world.tags.join(', ')],
    ['materials', getMaterialNames(world.vocabulary).join(', ')],
    ['glow', world.glow.kind === 'derived' ? 'derived from the message' : 'chosen'],
    ['source', world.source === null ? 'none' : pluralize(world.source.trimEnd().split('\n').length, 'line')],
    ['message', world.message ?? 'none'],
    ...world.revisions.map(({ changed, message }, index) => [
      `revision ${index + 1}`,
      `${changed}  ${message ?? 'none'}`,
    ]),
  ];
  return createSuccess({
    json: () => ({ ...toStoredWorld(world), file }),
    lines: () => [
      world.name,
      ...formatTable('ll', rows),
      ...(world.notes ? ['', ...world.notes.split(/\r?\n/)] : []),
    ],
  });
}
