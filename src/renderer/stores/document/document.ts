// Holds the state of the open world and dispatches to its reducer. Every view edits the world through here.
import { useEventListener } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import {
  classifyFileChange,
  createDocument,
  type DocumentAction,
  type EditAction,
  hasUnsavedChanges,
  reduceDocument,
} from '#core/document/reducer';
import { encodeSourceText, isSourceDraft, type TypedHex } from '#core/document/source-sync';
import { decodeMessage } from '#core/message/decode';
import type { Message } from '#core/message/model';
import { listNotices } from '#core/message/notices';
import { scanMessage } from '#core/message/outline';
import { REFERENCE_WORLDS } from '#core/message/reference-worlds';
import { decodeBase64url } from '#core/message/text';
import { getMaterialNames, type Vocabulary } from '#core/vocabulary/vocabulary';
import { type WorldDocument, type WorldContent, type UnsavedState } from '#core/world/schema';
import type { FileOrigin } from '#core/world/summary';
import { createWorldContent, type EditableState } from '#core/world/world';

const GESTURE_TIMEOUT_MS = 1000;

/** The returned function gives a gesture the same id while a pointer is held, or until the keys pause. */
function useGestureIds(): (gesture: string) => string {
  let gestureCount = 0;
  let lastEditTime = -Infinity;
  let isPointerHeld = false;
  useEventListener(
    'pointerdown',
    () => {
      isPointerHeld = true;
      gestureCount++;
    },
    { capture: true },
  );
  useEventListener(['pointerup', 'pointercancel'], () => (isPointerHeld = false), { capture: true });
  return (gesture) => {
    const now = performance.now();
    if (!isPointerHeld && now - lastEditTime >= GESTURE_TIMEOUT_MS) gestureCount++;
    lastEditTime = now;
    return `${gesture} ${gestureCount}`;
  };
}

export const useDocumentStore = defineStore('document', () => {
  const state = shallowRef(
    createDocument(createWorldContent(REFERENCE_WORLDS[0].name, REFERENCE_WORLDS[0].message)),
  );
  const getGestureId = useGestureIds();

  function dispatch(action: DocumentAction): void {
    state.value = reduceDocument(state.value, action);
  }

  function dispatchEdit(action: EditAction, gesture?: string): void {
    dispatch({ ...action, gestureId: gesture && getGestureId(gesture) });
  }

  // Each computed value has the narrowest possible dependency, so that a rename does not decode or rebuild anything.
  const editable = computed(() => state.value.history.present.work);
  const previewSizes = computed({
    get: () => state.value.previewSizes,
    set: (sizes) => dispatch({ type: 'setPreviewSizes', previewSizes: sizes }),
  });
  const typedHex = computed(() => state.value.history.present.hex);
  const hexError = computed(() => typedHex.value?.error ?? null);
  const base64url = computed(() => editable.value.message);
  const bytes = computed(() => decodeBase64url(base64url.value ?? ''));
  const outline = computed(() => scanMessage(bytes.value));
  const decoded = computed(() => decodeMessage(bytes.value));
  const vocabulary = computed(() => editable.value.vocabulary);
  const names = computed(() => getMaterialNames(vocabulary.value));
  const source = computed(() => editable.value.source);
  const sourceDraft = computed(() => state.value.history.present.draft);
  const encodedSource = computed(() =>
    source.value === null ? null : encodeSourceText(source.value, names.value),
  );

  return {
    previewSizes,
    typedHex,
    hexError,
    bytes,
    outline,
    vocabulary,
    names,
    source,
    sourceDraft,
    content: computed((): WorldContent => ({ ...editable.value, previewSizes: previewSizes.value })),
    message: computed(() => (decoded.value.ok && !hexError.value ? decoded.value.value : null)),
    error: computed(() => hexError.value ?? (base64url.value === null ? null : outline.value.error)),
    warnings: computed(() => listNotices(outline.value)),
    sourceIsDraft: computed(() => isSourceDraft(encodedSource.value, base64url.value)),
    sourceError: computed(() => (encodedSource.value?.ok === false ? encodedSource.value.error : null)),
    hasLastValidSource: computed(() => sourceDraft.value !== null),
    unsaved: computed(() => hasUnsavedChanges(state.value)),
    savedContent: computed(() => state.value.savedContent),
    origin: computed(() => state.value.origin),
    trashedOrigin: computed(() => state.value.trashedOrigin),
    base: computed(() => state.value.base),
    openCount: computed(() => state.value.openCount),
    canUndo: computed(() => state.value.history.past.length > 0),
    canRedo: computed(() => state.value.history.future.length > 0),

    dispatch,
    classifyFileChange: (world: WorldDocument) => classifyFileChange(state.value, world),
    undo: (): void => dispatch({ type: 'undo' }),
    redo: (): void => dispatch({ type: 'redo' }),
    open: (content: WorldContent, origin: FileOrigin | null, base: WorldDocument | null): void =>
      dispatch({ type: 'open', content, origin, base }),
    resume: (unsaved: UnsavedState): void => dispatch({ type: 'resume', unsaved }),
    applyChanges: (changes: Partial<EditableState>, gesture?: string): void =>
      dispatchEdit({ type: 'change', changes }, gesture),
    setBytes: (newBytes: Uint8Array): void => dispatchEdit({ type: 'setBytes', bytes: newBytes }),
    setMessage: (message: Message, gesture?: string): void =>
      dispatchEdit({ type: 'setMessage', message }, gesture),
    paste: (newBytes: Uint8Array): void => dispatchEdit({ type: 'paste', bytes: newBytes }),
    typeHex: (hex: TypedHex, newBytes: Uint8Array | null): void =>
      dispatchEdit({ type: 'typeHex', hex, bytes: newBytes }, 'hex'),
    typeSource: (text: string): void => dispatchEdit({ type: 'typeSource', text }, 'source'),
    resolveDraft: (winner: 'text' | 'bytes'): void => dispatchEdit({ type: 'resolveDraft', winner }),
    setVocabulary: (newVocabulary: Vocabulary, gesture?: string): void =>
      dispatchEdit({ type: 'setVocabulary', vocabulary: newVocabulary }, gesture),
  };
});
