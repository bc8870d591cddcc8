import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** `registerCleanup` is a hook such as vitest's `onTestFinished`. */
export function createTemporaryDirectory(registerCleanup) {
  const directory = mkdtempSync(join(tmpdir(), 'ninety-'));
  registerCleanup(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

export const sha256 = (data) => createHash('sha256').update(data).digest('hex');
