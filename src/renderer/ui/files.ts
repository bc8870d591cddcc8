// Reads dropped or selected files with the command line's size limit and decoder, and downloads files.
import { checkFileSize } from '#core/input/limits';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { decodeText } from '#core/input/text';

export async function readFileBytes(file: Blob): Promise<Result<Uint8Array>> {
  const sizeCheck = checkFileSize(file.size);
  if (!sizeCheck.ok) return sizeCheck;
  const buffer = await file.arrayBuffer().catch(() => null);
  return buffer
    ? createSuccess(new Uint8Array(buffer))
    : createFailure('no-access', 'The file could not be read.');
}

export async function readFileText(file: Blob): Promise<Result<string>> {
  const bytes = await readFileBytes(file);
  return bytes.ok ? decodeText(bytes.value) : bytes;
}

/** Long enough for the browser to start reading the object URL. */
const OBJECT_URL_LIFETIME_MS = 60_000;

/** In the desktop app, a download shows a save dialog. */
export function downloadFile(name: string, parts: readonly (string | Uint8Array | Blob)[]): void {
  const href = URL.createObjectURL(new Blob(parts as BlobPart[]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_LIFETIME_MS);
}
