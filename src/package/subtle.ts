// A page served over plain HTTP has no `crypto.subtle`, so vite.package.config.ts injects this replacement.
import { sha256 } from '@noble/hashes/sha2.js';

export const subtle = {
  digest: (_: 'SHA-256', bytes: Uint8Array): Promise<ArrayBufferLike> =>
    Promise.resolve(sha256(bytes).buffer),
};
