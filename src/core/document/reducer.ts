// The open world as a pure reducer: its content, its undo history and its relation to a library file.
import type { Message } from '#core/message/model';
import { findReferenceName } from '#core/message/reference-worlds';
import { encodeMessage } from '#core/sender/encode';
import type { Vocabulary } from '#core/vocabulary/vocabulary';
import type { UnsavedState, WorldDocument, WorldContent } from '#core/world/schema';
import type { FileOrigin } from '#core/world/summary';
import {
  extractWorldContent,
  createMetadataMerger,
  hasSamePreviewSizes,
  isSameContent,
  isSameEditableState,
  type WorldMetadata,
  UNTITLED,
  type EditableState,
} from '#core/world/world';
import { commitSnapshot, createHistory, type History, mapSnapshots, redoStep, undoStep } from './history';
import {
  createSnapshot,
  replaceBytes,
  replaceSource,
  replaceVocabulary,
  resolveDraft,
  type DocumentSnapshot,
  type TypedHex,
  updateEditableState,
} from './source-sync';

export interface DocumentState {
  readonly history: History<DocumentSnapshot>;
  /** Saved with the world, but outside the undo history. */
  readonly previewSizes: WorldContent['previewSizes'];
  /** The content as opened or last saved. Null when that copy no longer exists. */
  readonly savedContent: WorldContent | null;
  /** The library file that a save replaces. */
  readonly origin: FileOrigin | null;
  /** The former `origin`, while that file is in the trash. */
  readonly trashedOrigin: FileOrigin | null;
  /** The saved world that was opened, from the library or from elsewhere. */
  readonly base: WorldDocument | null;
  /** Increments when another world is opened, so that views can reset. */
  readonly openCount: number;
}

/** Undoable. Consecutive edits with the same `gestureId` form one step. */
export type EditAction = { readonly gestureId?: string } & (
  | { readonly type: 'change'; readonly changes: Partial<EditableState> }
  | { readonly type: 'setBytes'; readonly bytes: Uint8Array }
  | { readonly type: 'setMessage'; readonly message: Message }
  | { readonly type: 'paste'; readonly bytes: Uint8Array }
  | { readonly type: 'typeHex'; readonly hex: TypedHex; readonly bytes: Uint8Array | null }
  | { readonly type: 'typeSource'; readonly text: string }
  | { readonly type: 'resolveDraft'; readonly winner: 'text' | 'bytes' }
  | { readonly type: 'setVocabulary'; readonly vocabulary: Vocabulary }
);

interface FileVersion {
  readonly origin: FileOrigin;
  readonly world: WorldDocument;
}

export type DocumentAction =
  | EditAction
  | { readonly type: 'undo' | 'redo' | 'fileMissing' | 'fileTrashed' }
  | { readonly type: 'setPreviewSizes'; readonly previewSizes: WorldContent['previewSizes'] }
  | ({ readonly type: 'open'; readonly content: WorldContent } & Pick<DocumentState, 'origin' | 'base'>)
  | { readonly type: 'resume'; readonly unsaved: UnsavedState }
  | ({ readonly type: 'saved'; readonly content: WorldContent } & FileVersion)
  | ({ readonly type: 'fileChanged' } & FileVersion)
  | { readonly type: 'fileRenamed'; readonly name: string }
  | { readonly type: 'fileRestored'; readonly file: string };

export function createDocument(content: WorldContent): DocumentState {
  return {
    history: createHistory(createSnapshot(content)),
    previewSizes: content.previewSizes,
    savedContent: content,
    origin: null,
    trashedOrigin: null,
    base: null,
    openCount: 0,
  };
}

export function getContent({ history, previewSizes }: DocumentState): WorldContent {
  return { ...history.present.work, previewSizes };
}

/** The one definition of "saved": all that a file holds equals the saved copy, and no invalid hex is pending. */
export function hasUnsavedChanges(state: DocumentState): boolean {
  const { history, savedContent } = state;
  if (history.present.hex?.error || savedContent === null) return true;
  return !isSameContent(getContent(state), savedContent);
}

/** How the `fileChanged` action treats `world`, a version of the open file that another program wrote. */
export function classifyFileChange(
  state: DocumentState,
  world: WorldDocument,
): 'merge' | 'replace' | 'conflict' {
  const { work, hex } = state.history.present;
  if (!state.base) return 'conflict';
  if (createMetadataMerger(state.base, work, world)) return 'merge';
  return !hex?.error && isSameEditableState(work, state.base) ? 'replace' : 'conflict';
}

function updateHistoryMetadata(
  history: History<DocumentSnapshot>,
  getMetadata: (metadata: WorldMetadata) => Partial<WorldMetadata>,
): History<DocumentSnapshot> {
  return mapSnapshots(history, (snapshot) => updateEditableState(snapshot, getMetadata(snapshot.work)));
}

function applyFileChange(state: DocumentState, { origin, world }: FileVersion): DocumentState {
  const { base, history } = state;
  if (!base || classifyFileChange(state, world) === 'conflict') return state;
  const mergeMetadata = createMetadataMerger(base, history.present.work, world);
  return {
    ...state,
    history: mergeMetadata
      ? updateHistoryMetadata(history, mergeMetadata)
      : commitSnapshot(history, createSnapshot(world)),
    previewSizes: hasSamePreviewSizes(base, world) ? state.previewSizes : world.previewSizes,
    savedContent: extractWorldContent(world),
    origin,
    base: world,
  };
}

/** If the work came from a library file, undo leads back to the saved content. */
function resumeUnsaved(
  state: DocumentState,
  { content, hex, draft, origin, base }: UnsavedState,
): DocumentState {
  const savedContent = origin && base && extractWorldContent(base);
  const snapshot = { ...createSnapshot(content), hex, draft };
  const history = savedContent
    ? commitSnapshot(createHistory(createSnapshot(savedContent)), snapshot)
    : createHistory(snapshot);
  return { ...createDocument(content), history, savedContent, origin, base, openCount: state.openCount + 1 };
}

/** A world that was never named or saved takes the default name of the pasted message. */
function pasteBytes({ history: { present }, origin }: DocumentState, bytes: Uint8Array): DocumentSnapshot {
  const getDefaultName = ({ work }: DocumentSnapshot): string => findReferenceName(work.message) ?? UNTITLED;
  const pasted = replaceBytes(present, bytes);
  const hasDefaultName = !origin && present.work.name === getDefaultName(present);
  return pasted !== present && hasDefaultName
    ? updateEditableState(pasted, { name: getDefaultName(pasted) })
    : pasted;
}

function applyEdit(state: DocumentState, action: EditAction): DocumentSnapshot {
  const { present } = state.history;
  switch (action.type) {
    case 'change':
      return updateEditableState(present, action.changes);
    case 'setBytes':
      return replaceBytes(present, action.bytes);
    case 'setMessage':
      return replaceBytes(present, encodeMessage(action.message), action.message);
    case 'paste':
      return pasteBytes(state, action.bytes);
    case 'typeHex':
      return { ...(action.bytes ? replaceBytes(present, action.bytes) : present), hex: action.hex };
    case 'typeSource':
      return replaceSource(present, action.text);
    case 'resolveDraft':
      return resolveDraft(present, action.winner);
    case 'setVocabulary':
      return replaceVocabulary(present, action.vocabulary);
  }
}

export function reduceDocument(state: DocumentState, action: DocumentAction): DocumentState {
  switch (action.type) {
    case 'undo':
      return { ...state, history: undoStep(state.history) };
    case 'redo':
      return { ...state, history: redoStep(state.history) };
    case 'setPreviewSizes': {
      const { previewSizes } = action;
      // A bare message has no file, so it has no stored sizes to differ from.
      const savedContent = state.base
        ? state.savedContent
        : state.savedContent && { ...state.savedContent, previewSizes };
      return { ...state, previewSizes, savedContent };
    }
    case 'open': {
      const { content, origin, base } = action;
      const isAlreadyOpen =
        origin?.file === state.origin?.file &&
        base?.id === state.base?.id &&
        !hasUnsavedChanges(state) &&
        isSameContent(content, getContent(state));
      if (isAlreadyOpen) return { ...state, origin, base };
      return { ...createDocument(content), origin, base, openCount: state.openCount + 1 };
    }
    case 'resume':
      return resumeUnsaved(state, action.unsaved);
    case 'saved':
      return {
        ...state,
        savedContent: action.content,
        origin: action.origin,
        trashedOrigin: null,
        base: action.world,
      };
    case 'fileChanged':
      return applyFileChange(state, action);
    case 'fileRenamed':
      return { ...state, history: updateHistoryMetadata(state.history, () => ({ name: action.name })) };
    case 'fileMissing':
      // The origin is kept, because the file can reappear when a checkout or a merge ends.
      return { ...state, savedContent: null };
    case 'fileTrashed':
      // The removal is deliberate, so the content does not become unsaved.
      return state.origin ? { ...state, origin: null, trashedOrigin: state.origin } : state;
    case 'fileRestored':
      // The old hash is kept, so that a change made to the file before it was trashed is still detected.
      if (!state.trashedOrigin) return state;
      return { ...state, origin: { ...state.trashedOrigin, file: action.file }, trashedOrigin: null };
    default: {
      const snapshot = applyEdit(state, action);
      if (snapshot === state.history.present) return state;
      return { ...state, history: commitSnapshot(state.history, snapshot, action.gestureId) };
    }
  }
}
