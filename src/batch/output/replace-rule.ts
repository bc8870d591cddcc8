// The one rule for which existing files an export may replace or delete without the overwrite option.
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { createSuccess, createFailure, type Result } from '#core/input/result';

const EMPTY_FILE_HASH = sha256(new Uint8Array()).toHex();

/** Resolves to whether the writer wrote, or would write, a file with this name and SHA-256. */
export type HashCheck = (hash: string) => boolean | Promise<boolean>;

/**
 * A file is replaceable if it is absent, empty, or byte for byte what `writerName` wrote. `currentHash` is null for an
 * absent file. `checks` run in order until one passes, so the expensive ones go last.
 */
export async function checkReplaceable(
  path: string,
  currentHash: string | null,
  writerName: string,
  checks: readonly HashCheck[],
): Promise<Result<void>> {
  if (currentHash === null || currentHash === EMPTY_FILE_HASH) return createSuccess(undefined);
  for (const isOwnHash of checks) if (await isOwnHash(currentHash)) return createSuccess(undefined);
  return createFailure(
    'file-exists',
    `${path} exists and is not an unmodified output of ${writerName}, so it was kept. Use another output path, or --overwrite.`,
  );
}

const CHECKSUM_PATTERN = /<!-- sha256 (\w{64}) -->/;
const formatChecksum = (hash: string): string => `<!-- sha256 ${hash} -->\n`;

/** For an HTML page whose hash no report lists. */
export function* appendChecksum(fragments: Iterable<string>): Generator<string> {
  const hash = sha256.create();
  for (const fragment of fragments) {
    hash.update(utf8ToBytes(fragment.replaceAll('\r\n', '\n')));
    yield fragment;
  }
  yield formatChecksum(hash.digest().toHex());
}

/** Pages of release 0.2.0 and earlier have no checksum, and pass. Git may have converted the line endings. */
export function hasValidChecksum(page: string): boolean {
  const text = page.replaceAll('\r\n', '\n');
  const match = CHECKSUM_PATTERN.exec(text);
  if (!match) return true;
  return text.slice(match.index) === formatChecksum(sha256(utf8ToBytes(text.slice(0, match.index))).toHex());
}
