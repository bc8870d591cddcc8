import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';

/** The first 16 hex digits of the SHA-256 of the value's JSON. Reports store these, so the algorithm is fixed. */
export function hashJson(value: unknown): string {
  return sha256(utf8ToBytes(JSON.stringify(value)))
    .toHex()
    .slice(0, 16);
}
