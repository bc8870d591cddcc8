// Names, validates and reads the files of saved worlds.
import { createHash, randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { decodeText } from '#core/input/text';
import type { WorldDocument } from '#core/world/schema';
import { slugifyName } from '#core/util/slug';
import type { FileOrigin } from '#core/world/summary';
import { parseWorldText } from '#core/world/stored-world';
import { isSafeFileName, readRegularFile } from '../files';

export interface LibraryEntry extends FileOrigin {
  readonly world: WorldDocument;
}

/** Maps the path of a directory entry to the path that holds its contents. */
export type PathResolver = (path: string) => string;

export function hashContents(data: Uint8Array | string): string {
  return createHash('sha256').update(data).digest('hex');
}

export function createRandomSuffix(): string {
  return randomBytes(4).toString('hex');
}

export function createWorldFileName(name: string): string {
  return `${slugifyName(name)}-${createRandomSuffix()}.json`;
}

export function isWorldFile(file: string): boolean {
  return /^[^.].*\.(?:json|ninety)$/is.test(file);
}

export function resolveLibraryFile(directory: string, file: string): Result<string> {
  if (isWorldFile(file) && isSafeFileName(file)) return createSuccess(join(directory, file));
  return createFailure(
    'bad-path',
    `Library file name “${file}” must end in .json or .ninety, and must not begin with a dot or contain / \\ or :.`,
  );
}

export function readLibraryFile(
  directory: string,
  file: string,
  resolvePath?: PathResolver,
): Result<Uint8Array> {
  const path = resolveLibraryFile(directory, file);
  return path.ok ? readRegularFile(resolvePath?.(path.value) ?? path.value, file) : path;
}

export function readEntry(directory: string, file: string, resolvePath?: PathResolver): Result<LibraryEntry> {
  const bytes = readLibraryFile(directory, file, resolvePath);
  if (!bytes.ok) return bytes;
  const text = decodeText(bytes.value);
  const world = text.ok ? parseWorldText(text.value) : text;
  return world.ok ? createSuccess({ file, hash: hashContents(bytes.value), world: world.value }) : world;
}
