// A batch's configuration, and its conversion to and from a recipe file or a typed list.
import type { ExportFormat } from '#core/export/formats';
import { parseJson, validateValue } from '#core/input/json';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { parseStoredValue, type StoredBody } from '#core/input/stored-format';
import type { Vocabulary } from '#core/vocabulary/vocabulary';
import { hashJson } from '../schemas/hash';
import type { WorldOrigin } from './identity';
import { inferLegacyRecipe } from '../schemas/legacy-recipe';
import {
  RECIPE_FORMAT,
  RECIPE_HEADER,
  type StoredRecipe,
  storedRecipeSchema,
  type StoredRecipeWorld,
} from '../schemas/recipe';
import { BATCH_REPORT_HEADER } from '../schemas/report';

export interface RecipeWorld {
  name: string;
  /** In any notation that `readPaste` accepts. Null for a glow-only world. */
  message: string | null;
  vocabulary: Vocabulary;
  /** The link of a chosen glow. If absent, the glow is derived from the message. */
  glow?: string;
  /** If absent, the name and the message identify the world. */
  origin?: WorldOrigin;
}

export interface Recipe {
  worlds: RecipeWorld[];
  /** Resolved against the library on every run. */
  tags: string[];
  flat: number[];
  solid: number[];
  /** Image sizes, such as "1920x1080". */
  glow: string[];
  /** The sizes that drift is measured against. */
  reference: number[];
  /** The number of consecutive seeds to build, starting at the message's seed. */
  seeds: number;
  formats: ExportFormat[];
  tidy: boolean;
  enlarge: number;
  cellSize: number;
}

export const DEFAULT_RECIPE: Recipe = fromStoredRecipe(storedRecipeSchema.parse({}));

/** The vocabulary schema preserves unknown keys of a material, so they are written back. */
export function toStoredMaterials(vocabulary: Vocabulary): StoredRecipeWorld['vocabulary'] {
  return vocabulary.map(({ name, colour, opacity, liquid, block, ...unknownKeys }) => ({
    name,
    colour,
    opacity,
    liquid,
    block,
    ...unknownKeys,
  }));
}

export function toStoredRecipe(recipe: Recipe): StoredRecipe {
  return {
    worlds: recipe.worlds.map(({ name, message, vocabulary, glow, origin }) => ({
      name,
      message,
      vocabulary: toStoredMaterials(vocabulary),
      glow,
      origin: origin && { kind: origin.kind, key: origin.key, alias: origin.alias },
    })),
    tags: recipe.tags,
    flat: recipe.flat,
    solid: recipe.solid,
    glow: recipe.glow,
    reference: recipe.reference,
    seeds: recipe.seeds,
    formats: recipe.formats,
    tidy: recipe.tidy,
    enlarge: recipe.enlarge,
    cellSize: recipe.cellSize,
  };
}

function fromStoredRecipe(stored: StoredRecipe): Recipe {
  return {
    worlds: stored.worlds.map(({ name, message, vocabulary, glow, origin }) => ({
      name,
      message,
      vocabulary,
      glow,
      origin: origin && { kind: origin.kind, key: origin.key, alias: origin.alias },
    })),
    tags: stored.tags,
    flat: stored.flat,
    solid: stored.solid,
    glow: stored.glow,
    reference: stored.reference,
    seeds: stored.seeds,
    formats: stored.formats,
    tidy: stored.tidy,
    enlarge: stored.enlarge,
    cellSize: stored.cellSize,
  };
}

export function serializeRecipe(recipe: Recipe): string {
  return `${JSON.stringify({ ...RECIPE_HEADER, ...toStoredRecipe(recipe) }, null, 2)}\n`;
}

/** Parses the value of a report's `recipe` key, which has no format header. */
export function parseEmbeddedRecipe(value: unknown): Result<Recipe> {
  const stored = validateValue(value, storedRecipeSchema, RECIPE_FORMAT.errorCodes.invalid);
  return stored.ok ? createSuccess(fromStoredRecipe(stored.value)) : stored;
}

/** `text` is a recipe file, or a report.json, which embeds its recipe. */
export function parseRecipe(text: string): Result<Recipe> {
  const json = parseJson(text);
  if (!json.ok) return json;
  const { format, formatVersion, recipe } = Object(json.value) as StoredBody;
  if (format === BATCH_REPORT_HEADER.format && formatVersion === BATCH_REPORT_HEADER.formatVersion) {
    const embedded = recipe ? createSuccess(recipe) : inferLegacyRecipe(json.value);
    return embedded.ok ? parseEmbeddedRecipe(embedded.value) : embedded;
  }
  const stored = parseStoredValue(json.value, RECIPE_FORMAT);
  return stored.ok ? createSuccess(fromStoredRecipe(stored.value)) : stored;
}

/** Ignores the worlds' origins, which differ between shards that run in different directories. */
export function hashStoredRecipe(storedRecipe: unknown): string {
  return hashJson(
    JSON.stringify(storedRecipe ?? null, (key, value: unknown) => (key === 'origin' ? undefined : value)),
  );
}

function splitList(text: string): string[] {
  return text.split(/[\s,;]+/).filter((item) => item !== '');
}

/** Parses a typed list of integers, such as `256,512` or `256 512`. */
export function parseIntegerList(text: string, kind: 'size' | 'budget'): Result<number[]> {
  const items = splitList(text);
  const invalidItem = items.find((item) => !/^\d+$/.test(item));
  const example = kind === 'size' ? '256, 512' : '4, 12, 48';
  return invalidItem
    ? createFailure(`bad-${kind}`, `Invalid ${kind} “${invalidItem}”: expected integers such as ${example}.`)
    : createSuccess(items.map(Number));
}

/** Splits a typed list of image sizes, such as `1920x1080, 800 × 600`. */
export function splitImageSizes(text: string): string[] {
  return splitList(text.replace(/ ?[x×*] ?/gi, 'x'));
}
