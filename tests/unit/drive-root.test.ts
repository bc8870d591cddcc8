import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createNumberedDirectory } from '#main/export/export-root';
import { writeFileAtomic } from '#main/files';
import { createTemporaryDirectory } from '../support/files';

// Windows rejects a recursive mkdir of a drive's root with EPERM. Here every directory behaves as a root.
vi.mock('node:fs/promises', async (importOriginal) => {
  const original = await importOriginal();
  const error = Object.assign(new Error('EPERM'), { code: 'EPERM', syscall: 'mkdir' });
  return {
    ...original,
    mkdir: (path, options) => (options?.recursive ? Promise.reject(error) : original.mkdir(path, options)),
  };
});

it('writes a file and creates a batch directory in a drive root', async () => {
  const root = createTemporaryDirectory(onTestFinished);
  expect((await writeFileAtomic(join(root, 'a.txt'), 'text')).ok).toBe(true);
  expect(readFileSync(join(root, 'a.txt'), 'utf8')).toBe('text');
  expect((await createNumberedDirectory(root, 'valley')).value).toBe('valley-1');
});

it('still reports EPERM for a directory that does not exist', async () => {
  const path = join(createTemporaryDirectory(onTestFinished), 'missing', 'a.txt');
  expect((await writeFileAtomic(path, 'text')).error.code).toBe('no-access');
});
