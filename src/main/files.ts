// File I/O with a size limit. System errors are returned as results with a code and a message.
import {
  closeSync,
  constants,
  createReadStream,
  existsSync,
  fstatSync,
  openSync,
  readSync,
  statSync,
} from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { checkFileSize } from '#core/input/limits';
import { prefixError, createSuccess, createFailure, type Failure, type Result } from '#core/input/result';
import { decodeText } from '#core/input/text';
import { type FileData, fsyncDirectory, rename, withTemporaryFile } from './staging';

const SYSTEM_ERRORS: Record<string, [code: string, cause: string]> = {
  ENOENT: ['not-found', 'there is no such file or directory'],
  ENOSPC: ['disk-full', 'the disk is full'],
  EDQUOT: ['disk-full', 'the disk quota is exceeded'],
  EFBIG: ['disk-full', 'the file exceeds the maximum size of the file system'],
  EACCES: ['no-access', 'permission is denied'],
  EPERM: ['no-access', 'permission is denied'],
  EROFS: ['no-access', 'the disk is read-only'],
  EISDIR: ['bad-path', 'it is a directory'],
  ENOTDIR: ['bad-path', 'a part of its path is a file'],
  EEXIST: ['already-there', 'a file of that name already exists'],
};

/** Rethrows an error that is not from a system call. */
function convertSystemError(description: string, error: unknown): Failure {
  if (!(error instanceof Error) || !('syscall' in error)) throw error;
  const [code, cause] = SYSTEM_ERRORS[(error as NodeJS.ErrnoException).code ?? ''] ?? [
    'disk-error',
    error.message,
  ];
  return createFailure(code, `Could not ${description}: ${cause}.`);
}

/** Converts a system error from `action` to a result. `description` completes "Could not …". */
export async function tryFileOperation<T>(
  description: string,
  action: () => T | Promise<T>,
): Promise<Result<T>> {
  try {
    return createSuccess(await action());
  } catch (error) {
    return convertSystemError(description, error);
  }
}

/**
 * Reads at most the size that `fstat` reports, and rejects a pipe or a device, which could block forever.
 * Synchronous, because a library has thousands of small files. Errors use `name`.
 */
export function readRegularFile(path: string, name = path): Result<Buffer> {
  try {
    using cleanup = new DisposableStack();
    // Without O_NONBLOCK, opening a named pipe waits for a writer.
    const descriptor = cleanup.adopt(openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), closeSync);
    const stats = fstatSync(descriptor);
    if (!stats.isFile())
      return createFailure('bad-path', `Could not read ${name}: it is not a regular file.`);
    const size = checkFileSize(stats.size);
    if (!size.ok) return size;
    // Not from the shared pool, because structured cloning copies a view's entire ArrayBuffer.
    const bytes = Buffer.allocUnsafeSlow(size.value);
    let length = 0;
    while (length < bytes.length) {
      const readCount = readSync(descriptor, bytes, length, bytes.length - length, length);
      if (readCount === 0) break;
      length += readCount;
    }
    return createSuccess(bytes.subarray(0, length));
  } catch (error) {
    return convertSystemError(`read ${name}`, error);
  }
}

/** Reads a path that the user supplied, which may be a pipe or a device. Errors include `path`. */
export async function readFileWithLimit(path: string): Promise<Result<Uint8Array>> {
  const stats = await tryFileOperation(`read ${path}`, () => statSync(path));
  if (!stats.ok) return stats;
  // A file in /proc reports size 0 although it has contents.
  if (stats.value.isFile() && stats.value.size > 0) {
    const bytes = readRegularFile(path);
    return !bytes.ok && bytes.error.code === 'too-large' ? prefixError(path, bytes) : bytes;
  }
  const bytes = await tryFileOperation(`read ${path}`, () => readStream(path, createReadStream(path)));
  return bytes.ok ? bytes.value : bytes;
}

export function readRegularTextFile(path: string, name = path): Result<string> {
  const bytes = readRegularFile(path, name);
  return bytes.ok ? decodeText(bytes.value) : bytes;
}

export async function readTextFile(path: string): Promise<Result<string>> {
  const bytes = await readFileWithLimit(path);
  return bytes.ok ? prefixError(path, decodeText(bytes.value)) : bytes;
}

export function readFileHeader(path: string, length: number): Promise<Result<Buffer>> {
  return tryFileOperation(`read ${path}`, () => buffer(createReadStream(path, { end: length - 1 })));
}

/** `readFileWithLimit` for a file that is opened as a world. A poster over the size limit yields the glow link in its header. */
export async function readWorldFile(path: string): Promise<Result<Uint8Array>> {
  const bytes = await readFileWithLimit(path);
  if (bytes.ok || bytes.error.code !== 'too-large' || isSpecialFile(path)) return bytes;
  const { openPosterHeader: openPosterByStart, POSTER_HEADER_BYTES: POSTER_START_BYTES } =
    await import('#core/world/open-glow');
  const header = await readFileHeader(path, POSTER_START_BYTES);
  const poster = header.ok ? openPosterByStart(header.value) : null;
  if (!poster) return bytes;
  return poster.ok ? createSuccess(Buffer.from(poster.value.glowLink ?? '')) : prefixError(path, poster);
}

/** Stops reading at the maximum file size. */
export async function readStream(
  name: string,
  stream: AsyncIterable<Uint8Array>,
): Promise<Result<Uint8Array>> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of stream) {
    length += chunk.length;
    const size = prefixError(name, checkFileSize(length));
    if (!size.ok) return size;
    chunks.push(chunk);
  }
  return createSuccess(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks));
}

export function isRegularFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // Also covers ENAMETOOLONG and ENOTDIR, which throwIfNoEntry does not.
    return false;
  }
}

/** Whether `path` exists and is not a regular file. */
export function isSpecialFile(path: string): boolean {
  return existsSync(path) && !statSync(path).isFile();
}

/** The file is replaced atomically, and is flushed when this resolves. Creates its directory if necessary. */
export function writeFileAtomic(path: string, contents: FileData): Promise<Result<void>> {
  return tryFileOperation(`write ${path}`, () =>
    withTemporaryFile(path, contents, async (temporaryPath, targetPath) => {
      await rename(temporaryPath, targetPath);
      await fsyncDirectory(dirname(targetPath));
    }),
  );
}

/** For `--out`. A pipe or a device is written to directly, because it cannot be replaced. */
export function writeFileOrStream(path: string, contents: FileData): Promise<Result<void>> {
  return isSpecialFile(path)
    ? tryFileOperation(`write ${path}`, () => writeFile(path, contents))
    : writeFileAtomic(path, contents);
}

/** Whether `name` is not hidden, and cannot refer to another directory on any platform. */
export function isSafeFileName(name: string): boolean {
  return /^[^./\\:\0][^/\\:\0]*$/.test(name);
}
