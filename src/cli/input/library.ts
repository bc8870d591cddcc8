// Opens the library, and resolves arguments to its worlds.
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { prefixError, createSuccess, createFailure, type Result } from '#core/input/result';
import type { WorldSummary } from '#core/world/summary';
import { getDefaultLibraryDirectory } from '#main/paths';
import type { Catalog, LibraryListing } from '#main/library/catalog';
import { Library } from '#main/library/library';
import { stripTrashSuffix } from '#main/library/trash';
import type { LibraryOptions } from '../options/common';

const MIN_ID_PREFIX_LENGTH = 4;
const MAX_LISTED_MATCHES = 10;

export function openLibrary({ library }: LibraryOptions): Library {
  return new Library(resolve(library ?? getDefaultLibraryDirectory()));
}

/** For a command that adds no world. A missing default library is empty, but a missing `--library` is a typo. */
export function openExistingLibrary(options: LibraryOptions): Result<Library> {
  const library = openLibrary(options);
  if (options.library === undefined || existsSync(library.directory)) return createSuccess(library);
  return createFailure(
    'not-found',
    `--library must be an existing directory; ${library.directory} was not found.`,
  );
}

function normalizeName(name: string): string {
  return name.normalize().toLowerCase();
}

function findWorld({ directory, worlds, problems }: LibraryListing, query: string): Result<WorldSummary> {
  const file = resolve(query) === resolve(directory, basename(query)) ? basename(query) : query;
  const normalizedQuery = normalizeName(query);
  // In order of precedence.
  const predicates: ((world: WorldSummary) => boolean)[] = [
    (world) => world.file === file,
    // A trashed file also matches its original name.
    (world) => world.id === query || stripTrashSuffix(world.file) === file,
    (world) => world.name === query,
    (world) => normalizeName(world.name) === normalizedQuery,
    (world) => query.length >= MIN_ID_PREFIX_LENGTH && world.id.startsWith(query),
  ];
  const fileError = problems.find((entry) => entry.file === file);
  if (fileError) return prefixError(file, { ok: false, error: fileError.error });
  for (const predicate of predicates) {
    const matches = worlds.filter(predicate);
    if (matches.length === 1) return createSuccess(matches[0]);
    if (matches.length === 0) continue;
    const files = matches.slice(0, MAX_LISTED_MATCHES).map((world) => world.file);
    return createFailure(
      'ambiguous',
      `“${query}” matches ${matches.length} worlds. Specify one by its file name: ${files.join(', ')}`,
    );
  }
  return createFailure('not-found', `No world in ${directory} has the name, file or id “${query}”.`);
}

/** Fails if any query has no unique match, so that a command changes nothing. Without queries, returns every world. */
export async function findLibraryWorlds(
  catalog: Catalog,
  queries: readonly string[],
): Promise<Result<WorldSummary[]>> {
  const listing = await catalog.list();
  if (!listing.ok) return listing;
  const worlds = new Set<WorldSummary>();
  for (const query of queries) {
    const match = findWorld(listing.value, query);
    if (!match.ok) return match;
    worlds.add(match.value);
  }
  return createSuccess(queries.length > 0 ? [...worlds] : listing.value.worlds);
}
