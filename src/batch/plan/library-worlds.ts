// Converts library worlds to recipe worlds.
import { createSuccess, createFailure, type Result } from '#core/input/result';
import type { WorldDocument } from '#core/world/schema';
import { hasTag } from '#core/world/tags';
import { getSavedWorldOrigin } from './identity';
import type { Recipe, RecipeWorld } from './recipe';

type ListedWorld = Pick<WorldDocument, 'id' | 'name' | 'tags' | 'message' | 'vocabulary'> & {
  readonly file: string;
  readonly glowLink?: string;
};

/** Sorted by file name without the extension, which puts an original before its “(conflicted copy)”. */
export function toRecipeWorlds(listedWorlds: readonly ListedWorld[]): RecipeWorld[] {
  const getSortKey = ({ file }: ListedWorld): string => file.replace(/\.json$/i, '');
  return listedWorlds
    .toSorted((a, b) => (getSortKey(a) < getSortKey(b) ? -1 : 1))
    .map(({ id, file, name, message, vocabulary, glowLink }) => ({
      name,
      message,
      vocabulary,
      glow: glowLink,
      origin: getSavedWorldOrigin(id, file),
    }));
}

/** Replaces the recipe's tags with the library worlds that currently have them. */
export function resolveRecipeTags(recipe: Recipe, library: readonly ListedWorld[]): Result<Recipe> {
  const unknownTag = recipe.tags.find((tag) => !library.some((world) => hasTag(world, tag)));
  if (unknownTag !== undefined)
    return createFailure('no-worlds', `No world in the library has the tag “${unknownTag}”.`);
  const taggedWorlds = library.filter((world) => recipe.tags.some((tag) => hasTag(world, tag)));
  return createSuccess({ ...recipe, worlds: [...recipe.worlds, ...toRecipeWorlds(taggedWorlds)], tags: [] });
}
