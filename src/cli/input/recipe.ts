// Converts the arguments of `batch` and `drift` to a recipe.
import {
  DEFAULT_RECIPE,
  parseIntegerList,
  parseRecipe,
  type Recipe,
  type RecipeWorld,
  splitImageSizes,
} from '#batch/plan/recipe';
import { resolveRecipeTags } from '#batch/plan/library-worlds';
import { type ExportFormat, FORMAT_NAMES, isExportFormat } from '#core/export/formats';
import type { ExportOptions } from '#core/export/options';
import { getChosenGlowLink } from '#core/glow/link';
import { prefixError, createSuccess, createFailure, type Result } from '#core/input/result';
import { toBase64url } from '#core/message/text';
import type { LibraryListing } from '#main/api/types';
import { isRegularFile, readTextFile } from '#main/files';
import type { LibraryOptions, VocabularyOptions } from '../options/common';
import { createArgumentResolver, createRecipeResolver, type OriginResolver } from './origins';
import { readVocabularyFile, readWorldsAndGlows } from './worlds';

export interface RecipeCommandOptions extends Partial<ExportOptions>, VocabularyOptions, LibraryOptions {
  readonly recipe?: string;
  readonly tag?: string[];
  readonly flat?: string;
  readonly solid?: string;
  readonly glow?: string;
  readonly reference?: string;
  readonly formats?: string;
  readonly budgets?: string;
  readonly seeds?: number;
}

function parseFormatList(text: string): Result<ExportFormat[]> {
  const names = text.toLowerCase().match(/[^\s,;.]+/g) ?? [''];
  if (names.every(isExportFormat)) return createSuccess(names);
  const unknownName = names.find((name) => !isExportFormat(name));
  return createFailure(
    'bad-format',
    `--formats has the unsupported format “${unknownName}”. The formats are ${FORMAT_NAMES.join(', ')}.`,
  );
}

async function readRecipeFile(path: string): Promise<Result<Recipe>> {
  const text = await readTextFile(path);
  return text.ok ? prefixError(path, parseRecipe(text.value)) : text;
}

const LIST_OPTIONS = ['flat', 'solid', 'reference', 'budgets', 'glow', 'formats'] as const;

/** The shell splits the unquoted `--flat 16, 32` at the space, which makes `32` a MESSAGE argument. */
function checkSplitLists(args: readonly string[], options: RecipeCommandOptions): Result<void> {
  for (const argument of args) {
    const items = argument.split(',').filter((item) => item !== '');
    const isSizeList = items.every((item) => /^\d{1,5}(?:[x×]\d+)?$/i.test(item));
    if (argument === '' || !(isSizeList || items.every(isExportFormat)) || isRegularFile(argument)) continue;
    const candidates = LIST_OPTIONS.filter(
      (name) => options[name] !== undefined && (items.length === 0 || isSizeList !== (name === 'formats')),
    );
    const name = candidates.find((candidate) => options[candidate]?.endsWith(',')) ?? candidates.at(0);
    if (name === undefined) continue;
    const example = [options[name]?.replace(/,$/, ''), ...items].join(',');
    return createFailure(
      'bad-usage',
      `A space separates “${argument}” from its list, so it was read as a MESSAGE. Write lists without spaces, as in --${name} ${example}, or quote them.`,
    );
  }
  return createSuccess(undefined);
}

/** Returns the recipe with its worlds' origins relative to `directory`, where a report or recipe file will store them. */
export type RecipeFactory = (directory: string) => Recipe;

function createRecipeFactory(recipe: Recipe, resolvers: readonly OriginResolver[]): RecipeFactory {
  return (directory) => ({
    ...recipe,
    worlds: recipe.worlds.map((world, index) => ({ ...world, origin: resolvers[index](directory) })),
  });
}

/** An option overrides the recipe file's value. Any MESSAGE or `--tag` replaces all of its worlds and tags. */
export async function readRecipeArguments(
  args: readonly string[],
  options: RecipeCommandOptions,
): Promise<Result<RecipeFactory>> {
  const lists = checkSplitLists(args, options);
  if (!lists.ok) return lists;
  const base =
    options.recipe === undefined ? createSuccess(DEFAULT_RECIPE) : await readRecipeFile(options.recipe);
  if (!base.ok) return base;
  const {
    seeds = base.value.seeds,
    tidy = base.value.tidy,
    enlarge = base.value.enlarge,
    cellSize = base.value.cellSize,
  } = options;
  const recipe = { ...base.value, seeds, tidy, enlarge, cellSize };
  for (const key of ['flat', 'solid', 'reference'] as const) {
    const sizes =
      options[key] === undefined ? createSuccess(recipe[key]) : parseIntegerList(options[key], 'size');
    if (!sizes.ok) return sizes;
    recipe[key] = sizes.value;
  }
  if (options.glow !== undefined) recipe.glow = splitImageSizes(options.glow);
  const formats =
    options.formats === undefined ? createSuccess(recipe.formats) : parseFormatList(options.formats);
  if (!formats.ok) return formats;
  recipe.formats = formats.value;
  if (args.length === 0 && !options.tag) {
    const resolvers = recipe.worlds.map((world) => createRecipeResolver(options.recipe ?? '', world));
    return createSuccess(createRecipeFactory(recipe, resolvers));
  }

  const worlds: RecipeWorld[] = [];
  const resolvers: OriginResolver[] = [];
  for (const argument of args) {
    const inputs = await readWorldsAndGlows([argument], options.vocabulary, { allowsLists: true });
    if (!inputs.ok) return inputs;
    for (const input of inputs.value) {
      const { name, bytes, vocabulary, world } = input;
      const message = world?.message === null ? null : toBase64url(bytes);
      worlds.push({ name, message, vocabulary, glow: getChosenGlowLink(world?.glow) });
      // A path cannot identify one of several worlds in a file.
      resolvers.push(inputs.value.length === 1 ? createArgumentResolver(argument, input) : () => undefined);
    }
  }
  return createSuccess(createRecipeFactory({ ...recipe, worlds, tags: options.tag ?? [] }, resolvers));
}

export interface ResolvedRecipe {
  readonly recipe: Recipe;
  /** One for each unreadable library file, since it may have a requested tag. */
  readonly unreadFileMessages: string[];
}

/** Expands the recipe's tags to library worlds, and applies `--vocabulary` to every world. */
export async function resolveRecipe(
  recipe: Recipe,
  options: RecipeCommandOptions,
): Promise<Result<ResolvedRecipe>> {
  const vocabularyOverride = await readVocabularyFile(options.vocabulary);
  if (!vocabularyOverride.ok) return vocabularyOverride;
  const listing =
    recipe.tags.length === 0
      ? createSuccess({ worlds: [], problems: [] })
      : await listLibrary(options.library);
  if (!listing.ok) return listing;
  const expanded = resolveRecipeTags(recipe, listing.value.worlds);
  if (!expanded.ok) return expanded;
  const worlds = expanded.value.worlds.map((world) => ({
    ...world,
    vocabulary: vocabularyOverride.value ?? world.vocabulary,
  }));
  const unreadFileMessages = listing.value.problems.map(
    ({ file, error }) => `${file} in the library may have the tag, but was left out: ${error.message}`,
  );
  return createSuccess({ recipe: { ...expanded.value, worlds }, unreadFileMessages });
}

async function listLibrary(directory?: string): Promise<Result<LibraryListing>> {
  const { openExistingLibrary } = await import('./library');
  const library = openExistingLibrary({ library: directory });
  return library.ok ? library.value.list() : library;
}
