// A batch's output directory. Files are staged in a hidden subdirectory, and published by renaming them.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { appendFile, open, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { prefixError, createSuccess, createFailure, type Result } from '#core/input/result';
import { decodeText } from '#core/input/text';
import { isStaleRun, isRunName, createRunName } from './runs';
import { isSafeFileName, tryFileOperation, readFileWithLimit } from '../files';
import { ensureDirectory, rename } from '../staging';

type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

interface SealedFile {
  readonly name: string;
  readonly sha256: string;
  readonly bytes: number;
}

/** In a run's staging directory. It cannot collide with a staged file, whose name never begins with a dot. */
const JOURNAL_FILE_NAME = '.journal';
const NEWLINE = 0x0a;

export async function hashFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

function withDefaultIfMissing<T, U>(result: Result<T>, value: U): Result<T | U> {
  return !result.ok && result.error.code === 'not-found' ? createSuccess(value) : result;
}

export class ExportDirectory {
  readonly #stagingDirectory: string;

  /** All threads of a run use the same `run` name. */
  constructor(
    readonly path: string,
    readonly run = createRunName(),
  ) {
    this.#stagingDirectory = join(path, run);
  }

  async list(): Promise<Result<string[]>> {
    return withDefaultIfMissing(await tryFileOperation(`list ${this.path}`, () => readdir(this.path)), []);
  }

  async read(name: string): Promise<Result<Uint8Array>> {
    return isSafeFileName(name) ? readFileWithLimit(join(this.path, name)) : rejectUnsafeName(name);
  }

  async hashFiles(names: string[]): Promise<Result<(string | null)[]>> {
    const hashes: (string | null)[] = [];
    for (const name of names) {
      const hash = withDefaultIfMissing(
        await this.#tryOperation('read', name, () => hashFile(join(this.path, name))),
        null,
      );
      if (!hash.ok) return hash;
      hashes.push(hash.value);
    }
    return createSuccess(hashes);
  }

  async stage({ name, chunks }: { name: string; chunks: Chunks }): Promise<Result<SealedFile>> {
    const written = await this.stagePart(name, chunks, 'first');
    return written.ok ? this.seal(name) : written;
  }

  stagePart(name: string, chunks: Chunks, part: 'first' | 'further'): Promise<Result<void>> {
    return this.#tryOperation('write', name, async () => {
      await ensureDirectory(this.#stagingDirectory);
      await writeFile(join(this.#stagingDirectory, name), chunks, { flag: part === 'first' ? 'w' : 'a' });
    });
  }

  /** Flushes and hashes a staged file, so that a power failure cannot leave a published file empty. */
  seal(name: string): Promise<Result<SealedFile>> {
    return this.#tryOperation('write', name, async () => {
      const path = join(this.#stagingDirectory, name);
      const file = await open(path, 'r+');
      const [sha256, { size }] = await Promise.all([hashFile(path), file.stat(), file.sync()]).finally(() =>
        file.close(),
      );
      return { name, sha256, bytes: size };
    });
  }

  async publish(names: string[]): Promise<Result<void>> {
    for (const name of names) {
      const renamed = await this.#tryOperation('write', name, () =>
        rename(join(this.#stagingDirectory, name), join(this.path, name)),
      );
      if (!renamed.ok) return renamed;
    }
    return createSuccess(undefined);
  }

  appendJournal(line: string): Promise<Result<void>> {
    return tryFileOperation(`write the journal in ${this.path}`, () =>
      appendFile(join(this.#stagingDirectory, JOURNAL_FILE_NAME), `${line}\n`),
    );
  }

  async readJournals(): Promise<Result<string[]>> {
    const runDirectories = (await this.#listRunDirectories()).filter((run) => run !== this.#stagingDirectory);
    const journals: string[][] = [];
    for (const run of runDirectories) {
      const path = join(run, JOURNAL_FILE_NAME);
      const bytes = await readFileWithLimit(path);
      // A run may have no journal yet, or may belong to another user.
      if (!bytes.ok && bytes.error.code !== 'too-large') continue;
      if (!bytes.ok) return bytes;
      // A kill can truncate the last line within a character, so it is dropped before decoding.
      const text = prefixError(
        path,
        decodeText(bytes.value.subarray(0, bytes.value.lastIndexOf(NEWLINE) + 1)),
      );
      if (!text.ok) return text;
      journals.push(text.value.split('\n').slice(0, -1));
    }
    return createSuccess(journals.flat());
  }

  discard(scope: 'staged' | 'all'): Promise<Result<void>> {
    return tryFileOperation(`remove staged files in ${this.path}`, async () => {
      for (const run of await this.#listRunDirectories()) {
        if (run !== this.#stagingDirectory && !(await isStaleRun(run))) continue;
        const stagedNames = (await readdir(run).catch(() => [])).filter((name) => name !== JOURNAL_FILE_NAME);
        for (const path of scope === 'all' ? [run] : stagedNames.map((name) => join(run, name)))
          await rm(path, { recursive: true, force: true });
      }
    });
  }

  async #listRunDirectories(): Promise<string[]> {
    const names = await readdir(this.path).catch(() => []);
    return names.filter(isRunName).map((name) => join(this.path, name));
  }

  async #tryOperation<T>(verb: string, name: string, action: () => Promise<T>): Promise<Result<T>> {
    return isSafeFileName(name)
      ? tryFileOperation(`${verb} ${join(this.path, name)}`, action)
      : rejectUnsafeName(name);
  }
}

function rejectUnsafeName(name: string): Result<never> {
  return createFailure(
    'bad-path',
    `File name “${name}” must not be empty, begin with a dot, or contain / \\ or :.`,
  );
}
