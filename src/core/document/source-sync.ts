// The undoable part of the document, and the edits that keep its message and source text synchronized.
import { createSuccess, type InputError, type Result } from '#core/input/result';
import { decodeMessage } from '#core/message/decode';
import type { Message } from '#core/message/model';
import { scanMessage } from '#core/message/outline';
import { decodeBase64url, toBase64url } from '#core/message/text';
import { encodeMessage } from '#core/sender/encode';
import { patchSource, removeVocabulary } from '#core/sender/source/patch';
import { VOCABULARY_KEY } from '#core/sender/source/keys';
import { parseSource } from '#core/sender/source/parse';
import { getMaterialNames, type Vocabulary } from '#core/vocabulary/vocabulary';
import type { EditableState } from '#core/world/world';

/** The hex editor's text as typed, for the bytes from offset `from` up to the last `tail` bytes. */
export interface TypedHex {
  readonly text: string;
  readonly from: number;
  readonly tail: number;
  /** The parse error, if any. The message is then that of the last text that parsed. */
  readonly error: InputError | null;
}

/** Recorded when typing makes the source text stop encoding. */
export interface SourceDraft {
  /** The last text that encoded. */
  readonly lastValidText: string | null;
  /** The material names that `lastValidText` uses. */
  readonly names: readonly string[];
  /** The message at that time. If it has changed since, correcting the text must not overwrite it. */
  readonly message: string | null;
}

export interface DocumentSnapshot {
  readonly work: EditableState;
  readonly hex: TypedHex | null;
  readonly draft: SourceDraft | null;
}

export function createSnapshot({
  name,
  notes,
  tags,
  message,
  source,
  vocabulary,
  glow,
}: EditableState): DocumentSnapshot {
  return { work: { name, notes, tags, message, source, vocabulary, glow }, hex: null, draft: null };
}

export function updateEditableState(
  snapshot: DocumentSnapshot,
  changes: Partial<EditableState>,
): DocumentSnapshot {
  return { ...snapshot, work: { ...snapshot.work, ...changes } };
}

/** Returns the message as base64url. */
export function encodeSourceText(source: string, names: readonly string[]): Result<string> {
  const { message } = parseSource(source, names);
  return message.ok ? createSuccess(toBase64url(encodeMessage(message.value))) : message;
}

/** Whether source text that gave `encoded` (null for no text) has an error or encodes to another message. */
export function isSourceDraft(encoded: Result<string> | null, message: string | null): boolean {
  return encoded !== null && (!encoded.ok || encoded.value !== message);
}

function encodeWorkSource({ source, vocabulary }: EditableState): Result<string> | null {
  return source === null ? null : encodeSourceText(source, getMaterialNames(vocabulary));
}

function decodeSnapshot({ work, hex }: DocumentSnapshot): Message | null {
  const decoded = decodeMessage(decodeBase64url(work.message ?? ''));
  return decoded.ok && !hex?.error ? decoded.value : null;
}

/** Text that does not encode is returned unchanged. */
function renameMaterials(source: string, names: readonly string[], newNames: readonly string[]): string {
  if (names.every((name, index) => name === newNames[index])) return source;
  const { message } = parseSource(source, names);
  return (message.ok && patchSource(source, names, message.value, { newNames })) || source;
}

/** Null unless the source text encodes and has a `vocabulary` key. */
function parseOwnVocabulary(work: EditableState): { vocabulary: Vocabulary; remainingSource: string } | null {
  const { source } = work;
  // Avoids parsing most texts again on each keystroke.
  if (!source?.includes(VOCABULARY_KEY)) return null;
  const { message, tree, vocabulary } = parseSource(source, getMaterialNames(work.vocabulary));
  return message.ok && tree && vocabulary
    ? { vocabulary, remainingSource: removeVocabulary(source, tree) }
    : null;
}

/** For source text that encodes to `work.message`. The text's own vocabulary, if any, becomes the world's. */
function createSynchronizedSnapshot(work: EditableState): DocumentSnapshot {
  const vocabulary = parseOwnVocabulary(work)?.vocabulary ?? work.vocabulary;
  // An equal vocabulary keeps its identity, so that views do not redraw.
  const isUnchanged = JSON.stringify(vocabulary) === JSON.stringify(work.vocabulary);
  return createSnapshot(isUnchanged ? work : { ...work, vocabulary });
}

/** A draft is not patched, unless it is outdated only because the previous bytes were invalid. */
function patchSourceToBytes(snapshot: DocumentSnapshot, bytes: Uint8Array, model?: Message): string | null {
  const { work } = snapshot;
  if (work.source === null) return null;
  const isDraft = isSourceDraft(encodeWorkSource(work), work.message);
  if (isDraft && !scanMessage(decodeBase64url(work.message ?? '')).error) return work.source;
  const decoded = model ? createSuccess(model) : decodeMessage(bytes);
  if (!decoded.ok) return work.source;
  const original = isDraft ? null : decodeSnapshot(snapshot);
  return (
    patchSource(work.source, getMaterialNames(work.vocabulary), decoded.value, { original }) ?? work.source
  );
}

/** `model` is the message that `bytes` encode, if the caller has it. Returns `snapshot` if nothing changes. */
export function replaceBytes(
  snapshot: DocumentSnapshot,
  bytes: Uint8Array,
  model?: Message,
): DocumentSnapshot {
  const message = toBase64url(bytes);
  if (message === snapshot.work.message && !snapshot.hex) return snapshot;
  const source = patchSourceToBytes(snapshot, bytes, model);
  return { ...updateEditableState(snapshot, { message, source }), hex: null };
}

/** Text that encodes replaces the message, unless the message was edited elsewhere while the text was a draft. */
export function replaceSource(snapshot: DocumentSnapshot, typedText: string): DocumentSnapshot {
  const { work, draft } = snapshot;
  const names = getMaterialNames(work.vocabulary);
  const source = draft ? renameMaterials(typedText, draft.names, names) : typedText;
  const encoded = encodeSourceText(source, names);
  const wasDraft = isSourceDraft(encodeWorkSource(work), work.message);
  const messageDiverged = wasDraft && Boolean(work.message) && draft?.message !== work.message;
  if (encoded.ok && (!messageDiverged || encoded.value === work.message))
    return createSynchronizedSnapshot({ ...work, source, message: encoded.value });
  const previousDraft = draft ?? {
    lastValidText: work.source,
    names,
    message: wasDraft ? null : work.message,
  };
  return {
    ...updateEditableState(snapshot, { source }),
    draft: encoded.ok ? { ...previousDraft, lastValidText: source, names } : previousDraft,
  };
}

/** Ends a draft in favour of the text or the bytes. Returns `snapshot` if the winner is invalid. */
export function resolveDraft(snapshot: DocumentSnapshot, winner: 'text' | 'bytes'): DocumentSnapshot {
  const { work, draft } = snapshot;
  if (winner === 'text') {
    const encoded = encodeWorkSource(work);
    return encoded?.ok ? createSynchronizedSnapshot({ ...work, message: encoded.value }) : snapshot;
  }
  const message = decodeSnapshot(snapshot);
  if (work.source === null || !message) return snapshot;
  const names = getMaterialNames(work.vocabulary);
  const source =
    patchSource(work.source, names, message) ??
    (draft?.lastValidText
      ? patchSource(draft.lastValidText, draft.names, message, { newNames: names })
      : null);
  return createSynchronizedSnapshot({ ...work, source });
}

/** The text's own vocabulary is removed, because the next keystroke would otherwise restore it. */
export function replaceVocabulary(snapshot: DocumentSnapshot, vocabulary: Vocabulary): DocumentSnapshot {
  const { work } = snapshot;
  const own = parseOwnVocabulary(work);
  const text = own?.remainingSource ?? work.source;
  const source =
    text &&
    renameMaterials(text, getMaterialNames(own?.vocabulary ?? work.vocabulary), getMaterialNames(vocabulary));
  return updateEditableState(snapshot, { vocabulary, source });
}
