// The library's `trash` subdirectory. Only an explicit user action deletes or restores its files.
import { readlinkSync } from 'node:fs';
import { unlink } from 'node:fs/promises';
import { isAbsolute, join, sep } from 'node:path';
import { createSuccess, type Result } from '#core/input/result';
import { tryFileOperation } from '../files';
import { ensureDirectory, rename } from '../staging';
import { Catalog } from './catalog';
import { moveIfAbsent } from './compare-and-swap';
import { resolveLibraryFile, createRandomSuffix } from './world-file';

/** Leaves room for the suffixes within the file systems' limit of 255 bytes. */
const MAX_STEM_BYTES = 230;

function getTruncatedStem(file: string): string {
  let stem = file.replace(/\.json$/i, '');
  while (Buffer.byteLength(stem) > MAX_STEM_BYTES) stem = stem.replace(/.$/su, '');
  return stem;
}

export function stripTrashSuffix(trashedFile: string): string {
  return trashedFile.replace(/\.[0-9a-f]{8}(?=\.json$)/, '');
}

/** A symlink is moved to the trash unchanged, so a relative target is still relative to `libraryDirectory`. */
function resolveTrashedPath(libraryDirectory: string, path: string): string {
  try {
    const target = readlinkSync(path);
    // Not `join`, which would resolve ".." without following symlinks.
    return isAbsolute(target) ? target : libraryDirectory + sep + target;
  } catch {
    return path;
  }
}

export class Trash {
  readonly catalog: Catalog;
  readonly directory: string;

  constructor(readonly libraryDirectory: string) {
    this.directory = join(libraryDirectory, 'trash');
    this.catalog = new Catalog(this.directory, (path) => resolveTrashedPath(libraryDirectory, path));
  }

  /** Returns the file's name in the trash, which has a random suffix. */
  async put(file: string): Promise<Result<string>> {
    const path = resolveLibraryFile(this.libraryDirectory, file);
    if (!path.ok) return path;
    const trashedFile = `${getTruncatedStem(file)}.${createRandomSuffix()}.json`;
    return tryFileOperation(`move ${file} to the trash`, async () => {
      await ensureDirectory(this.directory);
      await rename(path.value, join(this.directory, trashedFile));
      return trashedFile;
    });
  }

  /** Returns the file's name in the library: the original name, with a random suffix if that name is taken. */
  async restore(trashedFile: string): Promise<Result<string>> {
    const path = resolveLibraryFile(this.directory, trashedFile);
    if (!path.ok) return path;
    const stem = getTruncatedStem(stripTrashSuffix(trashedFile));
    for (let file = `${stem}.json`; ; file = `${stem}-${createRandomSuffix()}.json`) {
      const moved = await tryFileOperation(`restore ${trashedFile}`, () =>
        moveIfAbsent(path.value, join(this.libraryDirectory, file)),
      );
      if (!moved.ok) return moved;
      if (moved.value) return createSuccess(file);
    }
  }

  async deletePermanently(trashedFile: string): Promise<Result<string>> {
    const path = resolveLibraryFile(this.directory, trashedFile);
    return path.ok
      ? tryFileOperation(`delete ${trashedFile}`, () => unlink(path.value).then(() => trashedFile))
      : path;
  }
}
