// Reads and writes zip archives of worlds with zip.js, which uses the central directory and verifies sizes and CRCs.
import type { FileEntry } from '@zip.js/zip.js';
import { checkFileSize, MAX_ZIP_ENTRY_COUNT, MAX_ZIP_TOTAL_BYTES } from '#core/input/limits';
import { prefixError, createSuccess, createFailure, type Failure, type Result } from '#core/input/result';
import { readLibraryFile } from './world-file';

export interface ZipMember {
  readonly name: string;
  readonly isSymlink: boolean;
  /** Decompresses and verifies the member. */
  readonly readBytes: () => Promise<Result<Uint8Array>>;
}

/** Loaded on first use. This entry point has no workers or WebAssembly, and compresses with the runtime's zlib. */
async function loadZipLibrary(): Promise<typeof import('@zip.js/zip.js/lib/zip-core-custom.js')> {
  return import('@zip.js/zip.js/lib/zip-core-custom.js');
}

function checkTotals(entryCount: number, totalBytes: number): Result<null> {
  if (entryCount > MAX_ZIP_ENTRY_COUNT)
    return createFailure(
      'too-large',
      `The zip exceeds the maximum of ${MAX_ZIP_ENTRY_COUNT.toLocaleString('en')} entries.`,
    );
  if (totalBytes > MAX_ZIP_TOTAL_BYTES)
    return createFailure(
      'too-large',
      `The uncompressed size of the zip exceeds the maximum of ${MAX_ZIP_TOTAL_BYTES / 2 ** 30} GB.`,
    );
  return createSuccess(null);
}

function convertZipError(description: string, error: unknown): Failure {
  const cause = error instanceof Error ? error.message : String(error);
  return createFailure('bad-zip', `${description} is damaged, truncated or unsupported: ${cause}.`);
}

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && [3, 5].includes(bytes[2]);
}

/** Stores `files` byte for byte. Refuses to write a zip that `listZipMembers` would refuse. */
export async function writeZip(
  directory: string,
  files: readonly string[],
): Promise<Result<Uint8Array<ArrayBuffer>>> {
  const { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } = await loadZipLibrary();
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  let totalBytes = 0;
  for (const file of files) {
    const bytes = readLibraryFile(directory, file);
    if (!bytes.ok) return bytes;
    totalBytes += bytes.value.length;
    const totals = checkTotals(files.length, totalBytes);
    if (!totals.ok) return totals;
    await writer.add(file, new Uint8ArrayReader(bytes.value));
  }
  const zip = await writer.close();
  const size = prefixError('The zip', checkFileSize(zip.length));
  return size.ok ? createSuccess(zip) : size;
}

/** zip.js stops as soon as a member exceeds its declared size, so the limits on declared sizes bound the real ones. */
async function readMember(entry: FileEntry): Promise<Result<Uint8Array>> {
  if (entry.encrypted)
    return createFailure('bad-zip', 'The zip member is encrypted. Extract it, then import it.');
  const size = checkFileSize(entry.uncompressedSize);
  if (!size.ok) return size;
  try {
    // The central directory is authoritative. In zips from release 0.2.0, the local headers have other flags.
    const options = { checkCrc32: true, checkLocalDirectory: false, useWebWorkers: false };
    return createSuccess(new Uint8Array(await entry.arrayBuffer(options)));
  } catch (error) {
    return convertZipError('The zip member', error);
  }
}

/** Lists the files in the central directory, and decompresses none of them. */
export async function listZipMembers(zip: Uint8Array): Promise<Result<ZipMember[]>> {
  const { Uint8ArrayReader, ZipReader } = await loadZipLibrary();
  // A member's name is never used as a path, so "../a.json" is harmless.
  const reader = new ZipReader(new Uint8ArrayReader(zip), { filenameValidation: 'tolerant' });
  const members: ZipMember[] = [];
  let entryCount = 0;
  let totalBytes = 0;
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      entryCount++;
      totalBytes += entry.uncompressedSize;
      const totals = checkTotals(entryCount, totalBytes);
      if (!totals.ok) return totals;
      if (!entry.directory)
        members.push({ name: entry.filename, isSymlink: entry.symlink, readBytes: () => readMember(entry) });
    }
  } catch (error) {
    return convertZipError('The zip', error);
  }
  return createSuccess(members);
}
