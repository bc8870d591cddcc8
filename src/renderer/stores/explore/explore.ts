// The Explore panel's settings, and applying a search result while preserving the edits made since the search.
import { defineStore } from 'pinia';
import { ref, shallowRef } from 'vue';
import { decodeMessage } from '#core/message/decode';
import type { Message } from '#core/message/model';
import type { Shape } from '#core/receiver/grid';
import type { MutationGroup } from '#core/search/changes';
import type { MutationStrength } from '#core/search/mutate';
import { type Rebase, rebaseMessage } from '#core/search/rebase';
import { encodeMessage } from '#core/sender/encode';
import { useDocumentStore } from '../document/document';

export const EXPLORE_MODES = ['mutate', 'seeds', 'fit'] as const;

/** In a store, so that the settings persist while the panel is unmounted. */
export const useExploreStore = defineStore('explore', () => ({
  mode: shallowRef<(typeof EXPLORE_MODES)[number]>('mutate'),
  shape: shallowRef<Shape>('flat'),
  strength: shallowRef<MutationStrength>('moderate'),
  /** A new seed moves every feature, which would mask the effect of the other mutations. */
  lockedGroups: ref<MutationGroup[]>(['seed']),
}));

export function isOpenWorld(bytes: Uint8Array): boolean {
  const openBytes = useDocumentStore().bytes;
  return openBytes.length === bytes.length && openBytes.every((byte, offset) => byte === bytes[offset]);
}

function decodeSearchResult(bytes: Uint8Array): Message {
  const message = decodeMessage(bytes);
  if (!message.ok) throw new Error(`A search result failed to decode: ${message.error.message}`);
  return message.value;
}

/** Null while the open message is invalid, since there is nothing to apply the changes to. */
function rebaseOpenMessage({ base, result, superseded }: Rebase<Uint8Array>): Message | null {
  const { message } = useDocumentStore();
  return (
    message &&
    rebaseMessage(message, {
      base: decodeSearchResult(base),
      result: decodeSearchResult(result),
      superseded: superseded.map(decodeSearchResult),
    })
  );
}

export function isResultApplied(rebase: Rebase<Uint8Array>): boolean {
  const rebased = rebaseOpenMessage(rebase);
  return rebased !== null && isOpenWorld(encodeMessage(rebased));
}

/** One undo step. */
export function applyResult(rebase: Rebase<Uint8Array>): void {
  const rebased = rebaseOpenMessage(rebase);
  if (rebased) useDocumentStore().setMessage(rebased);
}
