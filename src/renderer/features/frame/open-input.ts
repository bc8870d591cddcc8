// Opens pasted, dropped, selected or linked input: a world, a recipe, a replay log or an archive.
import { until, useEventListener } from '@vueuse/core';
import { prefixError, type Result } from '#core/input/result';
import { decodeText } from '#core/input/text';
import { MAX_MESSAGE_BYTES } from '#core/input/limits';
import { scanMessage } from '#core/message/outline';
import { toBase64url } from '#core/message/text';
import { hasReplayLogHeader } from '#core/play/log';
import { openPosterHeader, POSTER_HEADER_BYTES } from '#core/world/open-glow';
import { splitMessageList } from '#core/world/message-list';
import { openFile, openText } from '#core/world/open-input';
import type { ParsedInput } from '#core/world/parsed-input';
import { MAX_WORLD_NAME_LENGTH } from '#core/world/schema';
import { useBatchStore } from '../../stores/batch/batch';
import { useDocumentStore } from '../../stores/document/document';
import { useLibraryStore } from '../../stores/library/library';
import { usePanesStore } from '../../stores/window/panes';
import { usePlayStore } from '../../stores/play/play';
import { useToastsStore } from '../../stores/window/toasts';
import { readFileBytes } from '../../ui/files';
import { commitFocusedInput, isTextInput } from '../../ui/text-input';

const ZIP_SIGNATURE = 'PK\x03\x04';

let queueTail: Promise<void> = Promise.resolve();

/** Input can arrive at any time, so it is queued behind earlier input and behind the unsaved-changes prompt. */
function enqueueOpen(open: () => Promise<void>): Promise<void> {
  const waitForPrompt = (): Promise<unknown> => until(() => useLibraryStore().isPromptOpen).toBe(false);
  queueTail = queueTail.then(waitForPrompt).then(commitFocusedInput).then(open).catch(reportError);
  return queueTail;
}

/** Invalid bytes are opened if they start with a known version, so that the editor can show the error. */
async function openParsedInput(parsed: Result<ParsedInput>, name?: string): Promise<void> {
  const showError = (message: string): void => useToastsStore().showError(`Nothing was opened. ${message}`);
  if (!parsed.ok) return showError(parsed.error.message);
  const { bytes, world, source, vocabulary } = parsed.value;
  if (world) return useLibraryStore().openWorld(world);
  if (source !== undefined) usePanesStore().editor = 'source';
  const { version, error: refusal } = scanMessage(bytes);
  if (source === undefined && refusal && (version === null || bytes.length > MAX_MESSAGE_BYTES))
    return showError(refusal.message);
  return useLibraryStore().openMessage(
    toBase64url(bytes),
    name,
    source,
    source === undefined ? undefined : (vocabulary ?? useDocumentStore().vocabulary),
  );
}

/** A batch report contains its recipe. Quotes in a world's notes are escaped, so they cannot match. */
function isRecipe(text: string): boolean {
  return /^\s*\{/.test(text) && /"format"\s*:\s*"ninety-(?:recipe|report)"/.test(text);
}

async function dispatchFile(file: File): Promise<void> {
  const bytes = await readFileBytes(file);
  if (!bytes.ok) {
    const prefix = await readFileBytes(file.slice(0, POSTER_HEADER_BYTES));
    return openParsedInput(prefixError(file.name, (prefix.ok && openPosterHeader(prefix.value)) || bytes));
  }
  if (String.fromCharCode(...bytes.value.subarray(0, ZIP_SIGNATURE.length)) === ZIP_SIGNATURE)
    return useLibraryStore().importFiles([file]);
  const text = decodeText(bytes.value);
  if (text.ok && isRecipe(text.value)) return void useBatchStore().openRecipe(text.value, file.name);
  if (text.ok && hasReplayLogHeader(text.value)) return usePlayStore().openLog(text.value, file.name);
  if (splitMessageList(bytes.value)) return useLibraryStore().importFiles([file]);
  const parsed = await openFile(bytes.value, { names: useDocumentStore().names, allowsDrafts: true });
  await openParsedInput(
    prefixError(file.name, parsed),
    file.name.replace(/(?<=.)\.[^.]*$/, '').slice(0, MAX_WORLD_NAME_LENGTH),
  );
}

export function openUserFile(file: File): Promise<void> {
  return enqueueOpen(() => dispatchFile(file));
}

/** Only one world can be open, so several files are imported into the library. */
export async function openUserFiles(files: File[]): Promise<void> {
  await (files.length === 1 ? openUserFile(files[0]) : useLibraryStore().importFiles(files));
}

export function openUserText(text: string): Promise<void> {
  return enqueueOpen(async () => {
    if (isRecipe(text)) useBatchStore().openRecipe(text);
    else if (hasReplayLogHeader(text)) await usePlayStore().openLog(text, 'The pasted log');
    else await openParsedInput(await openText(text, { names: useDocumentStore().names, allowsDrafts: true }));
  });
}

function openDataTransfer(data: DataTransfer | null): void {
  const files = [...(data?.files ?? [])];
  const text = data?.getData('text/plain');
  if (files.length > 0) void openUserFiles(files);
  else if (text) void openUserText(text);
}

/** Text that is dropped on a plain text input is left to the browser. */
function shouldHandleDrop({ target, dataTransfer }: DragEvent): boolean {
  const isPlainInput = isTextInput(target) && !target.closest('.monaco-editor');
  return !isPlainInput || dataTransfer?.types.includes('Files') === true;
}

export function registerOpenHandlers(): void {
  useEventListener('paste', (event) => {
    if (!isTextInput(event.target)) openDataTransfer(event.clipboardData);
  });
  useEventListener('dragover', (event) => {
    if (shouldHandleDrop(event)) event.preventDefault();
  });
  useEventListener('drop', (event) => {
    if (!shouldHandleDrop(event)) return;
    event.preventDefault();
    openDataTransfer(event.dataTransfer);
  });
}
