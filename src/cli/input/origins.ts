// Derives the origin of a batch's worlds from the paths on the command line.
import { realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { hashJson } from '#batch/schemas/hash';
import { getSavedWorldOrigin, type WorldOrigin } from '#batch/plan/identity';
import type { RecipeWorld } from '#batch/plan/recipe';
import { TRANSIENT_WORLD_ID } from '#core/world/world';
import { isRegularFile } from '#main/files';
import type { WorldInput } from './worlds';

/** `directory` is where the report or recipe that stores the origin is written. */
export type OriginResolver = (directory: string) => WorldOrigin | undefined;

/** The output directory may not exist yet, so symbolic links are resolved in the longest existing prefix. */
function getRealPath(path: string): string {
  const absolute = resolve(path);
  try {
    return realpathSync.native(absolute);
  } catch {
    const parent = dirname(absolute);
    return parent === absolute ? absolute : join(getRealPath(parent), basename(absolute));
  }
}

/** The same on every operating system, and after both paths move together. */
function getRelativePath(directory: string, path: string): string {
  return relative(getRealPath(directory), getRealPath(path)).replaceAll(sep, '/').normalize();
}

function createPathOrigin(directory: string, path: string, member?: string): WorldOrigin {
  const hashFrom = (base: string): string => hashJson([getRelativePath(base, path), member]);
  return { kind: 'path', key: hashFrom(directory), alias: hashFrom('.') };
}

/** A pasted message, a reference world and a pipe have no origin: the message identifies them. */
export function createArgumentResolver(argument: string, { world }: WorldInput): OriginResolver {
  if (argument === '-' || !isRegularFile(argument)) return () => undefined;
  if (world && world.id !== TRANSIENT_WORLD_ID)
    return () => getSavedWorldOrigin(world.id, basename(argument));
  return (directory) => createPathOrigin(directory, argument);
}

/** A world without an origin is identified by the recipe's path and its own name, so a manual edit updates its files. */
export function createRecipeResolver(recipePath: string, { name, origin }: RecipeWorld): OriginResolver {
  return (directory) => {
    if (origin?.kind === 'id') return origin;
    if (!isRegularFile(recipePath)) return undefined;
    if (!origin) return createPathOrigin(directory, recipePath, name);
    const relativePath = getRelativePath(directory, dirname(recipePath));
    return relativePath === '' ? origin : { ...origin, key: hashJson([relativePath, origin.key]) };
  };
}
