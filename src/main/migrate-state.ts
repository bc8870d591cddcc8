// Release 0.2.0 keyed a library's unsaved work, replay logs and layout by the path as typed. The key is now the real path.
import { existsSync, globSync, mkdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  getDefaultLibraryDirectory,
  getLayoutPath,
  getLibraryKey,
  getPathKey,
  getUnsavedDirectory,
} from './paths';

/** Replaces nothing. After a failure the file stays where it is, and the next launch tries again. */
function moveFile(sourcePath: string, targetPath: string): void {
  if (!existsSync(sourcePath) || existsSync(targetPath)) return;
  try {
    mkdirSync(dirname(targetPath), { recursive: true });
    renameSync(sourcePath, targetPath);
  } catch (error) {
    console.error(`Could not move ${sourcePath} to ${targetPath}: ${String(error)}`);
  }
}

/** A key cannot be turned back into a path, so this tries `libraryDirectory` as given and the default library's path. */
export function migrateLibraryState(libraryDirectory: string): void {
  const key = getLibraryKey(libraryDirectory);
  for (const path of [libraryDirectory, getDefaultLibraryDirectory()]) {
    const oldKey = getPathKey(path);
    if (oldKey === key || getLibraryKey(path) !== key) continue;
    const oldDirectory = getUnsavedDirectory(oldKey);
    for (const file of globSync(['*.json', 'digging/*.json'], { cwd: oldDirectory }))
      moveFile(join(oldDirectory, file), join(getUnsavedDirectory(key), file));
    moveFile(getLayoutPath(oldKey), getLayoutPath(key));
  }
}
