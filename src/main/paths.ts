// The locations of the library, and of the state and caches that are stored outside it.
import { createHash } from 'node:crypto';
import { readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import envPaths, { type Paths } from 'env-paths';

const getSystemDirectories = (): Paths => envPaths('Ninety', { suffix: '' });

/** The same for the desktop app and the command line. */
export function getDefaultLibraryDirectory(): string {
  return join(getSystemDirectories().data, 'library');
}

export function getDefaultExportRoot(libraryDirectory: string): string {
  return join(dirname(resolve(libraryDirectory)), 'exports');
}

const MAX_SYMLINK_DEPTH = 40;

/** Like `realpath`, but `path` need not exist: a library may not be created yet, or its drive may be unmounted. */
function resolveRealPath(path: string, symlinkDepth = 0): string {
  try {
    return realpathSync.native(path);
  } catch {
    if (dirname(path) === path || symlinkDepth === MAX_SYMLINK_DEPTH) return path;
  }
  const parent = resolveRealPath(dirname(path), symlinkDepth);
  try {
    return resolveRealPath(resolve(parent, readlinkSync(path)), symlinkDepth + 1);
  } catch {
    return join(parent, basename(path));
  }
}

export function getPathKey(path: string): string {
  return createHash('sha256').update(resolve(path)).digest('hex').slice(0, 16);
}

/** The same for every path that leads to `directory`. */
export function getLibraryKey(directory: string): string {
  return getPathKey(resolveRealPath(resolve(directory)));
}

export function getUnsavedDirectory(libraryKey: string): string {
  return join(getSystemDirectories().data, 'unsaved', libraryKey);
}

export function getLayoutPath(libraryKey: string): string {
  return join(getSystemDirectories().data, 'layouts', `${libraryKey}.json`);
}

/** Outside the directory that it indexes, so that it is neither synced nor committed. */
export function getIndexCachePath(directory: string): string {
  return join(getSystemDirectories().cache, `index-${getLibraryKey(directory)}`);
}

/** Lists the hashes of what `command` has written under this file name in any directory, so a project can move. */
export function getOutputLogPath(command: string, fileName: string): string {
  const key = createHash('sha256').update(`${command}/${fileName.normalize()}`).digest('hex').slice(0, 16);
  return join(getSystemDirectories().data, 'outputs', key);
}

/** Outside the library, whose disk may be full or read-only. */
export function getLibraryUnsavedDirectory(libraryDirectory: string): string {
  return getUnsavedDirectory(getLibraryKey(libraryDirectory));
}
