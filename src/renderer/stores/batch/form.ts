// The batch panel's form, and the recipe that it describes.
import { defineStore } from 'pinia';
import { computed, reactive, shallowRef, watch } from 'vue';
import { hashJson } from '#batch/schemas/hash';
import { getSavedWorldOrigin, type WorldOrigin } from '#batch/plan/identity';
import { DEFAULT_RECIPE, parseIntegerList, type Recipe, splitImageSizes } from '#batch/plan/recipe';
import { toRecipeWorlds } from '#batch/plan/library-worlds';
import { DEFAULT_EXPORT_OPTIONS } from '#core/export/options';
import { getChosenGlowLink } from '#core/glow/link';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { hasTag } from '#core/world/tags';
import { useDocumentStore } from '../document/document';
import { useLibraryStore } from '../library/library';

type WorldSource = 'open' | 'selection' | 'recipe' | `tag:${string}`;
type RecipeWorlds = Pick<Recipe, 'worlds' | 'tags'>;

interface BatchForm extends Pick<Recipe, 'seeds' | 'formats' | 'tidy' | 'enlarge' | 'cellSize'> {
  source: WorldSource;
  flat: string;
  solid: string;
  glow: string;
}

export const DEFAULT_SIZE_TEXTS = { flat: '128, 256, 512', solid: '64, 96' };

export function parseSizeTexts(sizeTexts: typeof DEFAULT_SIZE_TEXTS): Result<Pick<Recipe, 'flat' | 'solid'>> {
  const flat = parseIntegerList(sizeTexts.flat, 'size');
  const solid = parseIntegerList(sizeTexts.solid, 'size');
  if (!flat.ok) return flat;
  return solid.ok ? createSuccess({ flat: flat.value, solid: solid.value }) : solid;
}

const SESSION_ID = crypto.randomUUID();

/** A world that is not in the library has no id, so it keeps one identity for as long as it is open. */
function getOpenWorldOrigin(): WorldOrigin {
  const { origin, base, openCount } = useDocumentStore();
  return origin && base
    ? getSavedWorldOrigin(base.id, origin.file)
    : { kind: 'id', key: hashJson([SESSION_ID, openCount]) };
}

export function getOpenWorldRecipe(): Result<RecipeWorlds> {
  const { error: refusal, content } = useDocumentStore();
  if (refusal) return createFailure('no-message', 'The open message is invalid. Fix it first.');
  const { name, message, vocabulary, glow } = content;
  return createSuccess({
    worlds: [{ name, message, vocabulary, glow: getChosenGlowLink(glow), origin: getOpenWorldOrigin() }],
    tags: [],
  });
}

export const useBatchFormStore = defineStore('batch-form', () => {
  const document = useDocumentStore();
  const library = useLibraryStore();
  const form = reactive<BatchForm>({
    source: 'open',
    ...DEFAULT_SIZE_TEXTS,
    glow: '',
    seeds: 1,
    formats: ['png', 'raw'],
    ...DEFAULT_EXPORT_OPTIONS,
  });
  /** The last recipe that was opened. */
  const openedRecipe = shallowRef<Recipe | null>(null);

  /** The library, with the open world as it is on screen instead of as it was saved. */
  const libraryWorlds = computed(() => {
    const { name, tags, message, vocabulary, glow } = document.content;
    return (library.listing?.worlds ?? []).map((world) =>
      world.file === document.origin?.file
        ? { ...world, name, tags, message, vocabulary, glowLink: getChosenGlowLink(glow) }
        : world,
    );
  });
  const selectedWorlds = computed(() => {
    const selectedFiles = new Set(library.selection.map(({ file }) => file));
    return libraryWorlds.value.filter(({ file }) => selectedFiles.has(file));
  });

  // Selecting several worlds makes them the source. Fewer, or opening a world, makes the open world the source again.
  watch([() => Math.min(2, library.selection.length), () => document.openCount], ([selectedCount]) => {
    if (form.source === 'open' || form.source === 'selection')
      form.source = selectedCount > 1 ? 'selection' : 'open';
  });

  function includesOpenWorld(source: WorldSource, tags: readonly string[]): boolean {
    if (!document.origin) return false;
    if (source === 'selection') return library.selection.some(({ file }) => file === document.origin?.file);
    return tags.some((tag) => hasTag(document.content, tag));
  }

  function resolveWorlds(source: WorldSource): Result<RecipeWorlds> {
    if (source === 'open') return getOpenWorldRecipe();
    if (source === 'recipe') return createSuccess(openedRecipe.value ?? DEFAULT_RECIPE);
    if (source !== 'selection') return createSuccess({ worlds: [], tags: [source.slice('tag:'.length)] });
    return library.selection.length > 0
      ? createSuccess({ worlds: toRecipeWorlds(selectedWorlds.value), tags: [] })
      : createFailure('no-worlds', 'Select worlds in the library.');
  }

  const recipe = computed((): Result<Recipe> => {
    const { source, seeds, formats, tidy, enlarge, cellSize } = form;
    const sourceWorlds = resolveWorlds(source);
    const sizes = parseSizeTexts(form);
    if (!sourceWorlds.ok) return sourceWorlds;
    if (!sizes.ok) return sizes;
    const { worlds, tags } = sourceWorlds.value;
    if (document.error && includesOpenWorld(source, tags))
      return createFailure(
        'no-message',
        `The open world “${document.content.name}” is invalid: ${document.error.message}`,
      );
    const { flat, solid } = sizes.value;
    const recipeReferences = source === 'recipe' ? (openedRecipe.value?.reference ?? []) : [];
    const reference = recipeReferences.filter((size) => flat.includes(size) || solid.includes(size));
    return createSuccess({
      worlds,
      tags,
      flat,
      solid,
      glow: splitImageSizes(form.glow),
      reference,
      seeds,
      formats: [...formats],
      tidy,
      enlarge,
      cellSize,
    });
  });

  function loadRecipe(newRecipe: Recipe): void {
    openedRecipe.value = newRecipe;
    const { flat, solid, glow, seeds, formats, tidy, enlarge, cellSize } = newRecipe;
    Object.assign(form, {
      source: 'recipe',
      flat: flat.join(', '),
      solid: solid.join(', '),
      glow: glow.join(', '),
      seeds,
      formats: [...formats],
      tidy,
      enlarge,
      cellSize,
    });
  }

  return { form, openedRecipe, libraryWorlds, recipe, loadRecipe };
});
