// `library import` and `library export`.
import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import type { Command } from 'commander';
import { createSuccess, createFailure } from '#core/input/result';
import { pluralize } from '#core/util/strings';
import { countExportContents, describeExportContents } from '#core/world/export-contents';
import { readWorldFile, writeFileAtomic } from '#main/files';
import { writeZip } from '#main/library/archive';
import { Importer } from '#main/library/importer';
import { findNestedWorlds } from '#main/library/nested-worlds';
import { readLibraryFile } from '#main/library/world-file';
import { setHandler } from '../../command';
import { findLibraryWorlds, openExistingLibrary, openLibrary } from '../../input/library';
import { LIBRARY_WORLD_HELP, type LibraryOptions } from '../../options/common';
import { toErrorJson, toFileErrorJson } from '../../output/json';
import type { CommandResult } from '../../output/result';

interface LibraryExportOptions extends LibraryOptions {
  readonly out: string;
  readonly overwrite?: boolean;
}

export function defineImportCommand(command: Command): void {
  command.argument('<files...>', 'saved worlds, zips of them, source text or messages');
  setHandler(command, runImportCommand);
}

async function runImportCommand(paths: string[], options: LibraryOptions): Promise<CommandResult> {
  const importer = await Importer.create(openLibrary(options));
  if (!importer.ok) return importer;
  const { imported } = importer.value;
  for (const name of paths) {
    const bytes = await readWorldFile(name);
    if (bytes.ok) await importer.value.importBytes({ name, bytes: bytes.value });
    else imported.refused.push(bytes.error);
  }
  const { added, present, refused, skipped } = imported;
  if (added.length + present === 0 && refused.length === 1 && skipped.length === 0 && !importer.value.stopped)
    return { ok: false, error: refused[0] };
  return createSuccess({
    json: () => ({
      added: added.map(({ file, id, name }) => ({ file, id, name })),
      present,
      refused: refused.map(toErrorJson),
      skipped: skipped.map(({ file, reason }) => ({ file, reason })),
    }),
    lines: () => [
      `Imported ${pluralize(added.length, 'world')}; the library had ${present} already.`,
      ...skipped.map(({ file, reason }) => `Skipped ${file}: ${reason}`),
      ...refused.map(({ message }) => `Not imported: ${message}`),
    ],
    failed: refused.length > 0,
  });
}

export function defineExportCommand(command: Command): void {
  command
    .argument('[worlds...]', LIBRARY_WORLD_HELP)
    .requiredOption('--out <file>', '.zip, or .json for one world')
    .option('--overwrite', 'replace a file of that name');
  setHandler(command, runExportCommand);
}

async function runExportCommand(queries: string[], options: LibraryExportOptions): Promise<CommandResult> {
  const { out, overwrite } = options;
  const opened = openExistingLibrary(options);
  if (!opened.ok) return opened;
  const library = opened.value;
  const matches = await findLibraryWorlds(library.catalog, queries);
  if (!matches.ok) return matches;
  const files = matches.value.map(({ file }) => file);
  const listing = queries.length === 0 ? await library.list() : null;
  const fileErrors = listing?.ok ? [...listing.value.problems, ...(await findNestedWorlds(library))] : [];
  const errorLines = fileErrors.map(({ file, error }) => `Left out ${file}. ${error.message}`);
  if (files.length === 0) {
    const message = `${library.directory} has no worlds to export, so ${out} was not written.`;
    return { ...createFailure('no-worlds', message), lines: () => errorLines };
  }
  const extension = extname(out).toLowerCase();
  if (extension !== '.zip' && (!['.json', '.ninety'].includes(extension) || files.length !== 1))
    return createFailure(
      'bad-usage',
      `--out must end in .zip, or in .json or .ninety for one world; got “${out}” for ${pluralize(files.length, 'world')}.`,
    );
  if (!overwrite && existsSync(out))
    return createFailure('already-there', `${out} already exists. Add --overwrite to replace it.`);
  const bytes =
    extension === '.zip'
      ? await writeZip(library.directory, files)
      : readLibraryFile(library.directory, files[0]);
  const written = bytes.ok ? await writeFileAtomic(out, bytes.value) : bytes;
  if (!written.ok) return { ...written, status: 1 };
  const contents = countExportContents(matches.value);
  return createSuccess({
    json: () => ({
      out,
      worlds: files.length,
      contents: {
        worldsWithNotes: contents.worldsWithNotes,
        tags: contents.tags,
        revisions: contents.revisions,
      },
      problems: fileErrors.map(toFileErrorJson),
    }),
    lines: () => [
      `Wrote ${pluralize(files.length, 'world')} to ${out}`,
      describeExportContents(contents),
      ...errorLines,
    ],
    failed: fileErrors.length > 0,
  });
}
