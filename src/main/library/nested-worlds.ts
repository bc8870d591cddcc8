// Finds saved worlds in a library's subdirectories. They are not part of the library, so a full export must list them.
import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { createFailure } from '#core/input/result';
import { WORLD_FORMAT_HEADER } from '#core/world/stored-world';
import { tryFileOperation, readRegularFile } from '../files';
import type { LibraryListing } from './catalog';
import type { Library } from './library';
import { isWorldFile } from './world-file';

const NESTED_WORLD_ERROR = createFailure(
  'in-subdirectory',
  'It is in a subdirectory. Move it to the library directory itself, or import it.',
).error;

/** Paths are relative to the library. Skips the trash and hidden directories, and reports what cannot be read. */
export async function findNestedWorlds({
  directory: root,
  trash,
}: Library): Promise<LibraryListing['problems']> {
  const problems: LibraryListing['problems'] = [];
  // Symlinks are followed, so a directory can be reached twice.
  const visitedPaths = new Set([await realpath(trash.directory).catch(() => trash.directory)]);

  async function searchDirectory(directory: string): Promise<void> {
    const entries = await tryFileOperation(`list ${directory}`, async () => {
      const path = await realpath(join(root, directory));
      if (visitedPaths.has(path)) return [];
      visitedPaths.add(path);
      return readdir(path, { withFileTypes: true });
    });
    if (!entries.ok) {
      if (entries.error.code !== 'not-found') problems.push({ file: directory, error: entries.error });
      return;
    }
    for (const entry of entries.value.filter(({ name }) => !name.startsWith('.'))) {
      const file = join(directory, entry.name);
      const target = entry.isSymbolicLink() ? await stat(join(root, file)).catch(() => entry) : entry;
      if (target.isDirectory()) await searchDirectory(file);
      else if (directory !== '' && isWorldFile(entry.name)) {
        const bytes = readRegularFile(join(root, file), file);
        if (!bytes.ok) problems.push({ file, error: bytes.error });
        // Not parsed, so that a damaged world is listed too.
        else if (bytes.value.includes(`"${WORLD_FORMAT_HEADER.format}"`))
          problems.push({ file, error: NESTED_WORLD_ERROR });
      }
    }
  }

  await searchDirectory('');
  return problems;
}
