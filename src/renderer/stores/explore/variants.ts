// Explore's grids of variants: one store for mutations and one for seeds.
import { proxy } from 'comlink';
import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import { toGrid } from '#core/receiver/grid';
import { findSearchGrid } from '#core/search/cost';
import { listUnlockedGroups } from '#core/search/mutate';
import type { Rebase } from '#core/search/rebase';
import { MAX_WORK_PER_VARIANT, type VariantStrategy } from '#core/search/variants';
import type { WorldCandidate } from '#core/search/candidate';
import { useDocumentStore } from '../document/document';
import { applyResult, isOpenWorld, isResultApplied, useExploreStore } from './explore';
import { useSearchTask } from './search-task';

const variantStores = (['mutate', 'seeds'] as const).map((kind) =>
  defineStore(`${kind}-sheet`, () => {
    const document = useDocumentStore();
    const explore = useExploreStore();
    /** The original message is first. */
    const variants = shallowRef<readonly WorldCandidate[]>([]);
    const { run, ...search } = useSearchTask(clearVariants);
    /** Identifies the current run, so that a superseded one adds no variants. */
    let runId = 0;
    /** The variants applied from this run, latest last. Undo can restore any of them. */
    const appliedVariants = shallowRef<readonly WorldCandidate[]>([]);
    const getRebase = (variant: WorldCandidate): Rebase<Uint8Array> => ({
      base: variants.value[0].bytes,
      result: variant.bytes,
      superseded: appliedVariants.value.map(({ bytes }) => bytes),
    });
    /** Undefined when the open message equals none of the variants. */
    const exactVariant = computed(() => variants.value.find(({ bytes }) => isOpenWorld(bytes)));
    const isStale = computed(() => variants.value.length > 0 && !exactVariant.value);
    /** The variant, or the original, whose changes the open world has. */
    const appliedVariant = computed(
      () =>
        exactVariant.value ??
        [...variants.value.slice(0, 1), ...appliedVariants.value].findLast((variant) =>
          isResultApplied(getRebase(variant)),
        ) ??
        null,
    );
    const allLocked = computed(
      () =>
        kind === 'mutate' &&
        !!document.message &&
        listUnlockedGroups(document.message, explore.lockedGroups).length === 0,
    );

    function clearVariants(): void {
      runId++;
      variants.value = [];
      appliedVariants.value = [];
    }

    function applyVariant(variant: WorldCandidate): void {
      applyResult(getRebase(variant));
      appliedVariants.value = [...appliedVariants.value.filter((applied) => applied !== variant), variant];
    }

    async function generateVariants(): Promise<void> {
      const { message, content } = document;
      const { shape, strength, lockedGroups: locked } = explore;
      if (!message || allLocked.value) return;
      clearVariants();
      // Uses the preview's size if the cost allows, since features are positioned differently at another size.
      const grid = findSearchGrid(
        message,
        toGrid({ shape, size: content.previewSizes[shape] }),
        MAX_WORK_PER_VARIANT,
      );
      const strategy: VariantStrategy = kind === 'seeds' ? { kind } : { kind, strength, locked: [...locked] };
      const id = runId;
      const onVariant = proxy((variant: WorldCandidate): void => {
        if (id === runId) variants.value = [...variants.value, variant];
      });
      await run(grid, (api, request, options) => api.generateVariants(request, strategy, onVariant, options));
    }

    return {
      ...search,
      variants,
      appliedVariant,
      isStale,
      allLocked,
      generateVariants,
      applyVariant,
    };
  }),
);

const [useMutationVariantsStore, useSeedVariantsStore] = variantStores;

export const VARIANT_STORES = { mutate: useMutationVariantsStore, seeds: useSeedVariantsStore };
