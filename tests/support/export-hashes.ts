// Runs in Node, and bundled in a browser.
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { FORMATS } from '#core/export/formats';
import { applyTidyFilter } from '#core/export/options';
import { decodeMessage } from '#core/message/decode';
import { decodeBase64url } from '#core/message/text';
import { buildWorld } from '#core/receiver/build';
import { toGrid } from '#core/receiver/grid';
import { referenceEngine } from '#core/receiver/reference';
import { DEFAULT_VOCABULARY as vocabulary } from '#core/vocabulary/vocabulary';

/** Returns the SHA-256 of every file of every format, by file name. */
export async function exportHashes(text) {
  const bytes = decodeBase64url(text);
  const message = decodeMessage(bytes).value;
  const options = { tidy: true, enlarge: 2, cellSize: 0.3 };
  const hashes = {};
  for (const shape of ['flat', 'solid']) {
    const { field, report } = await buildWorld(message, toGrid({ shape, size: 16 }), referenceEngine);
    const input = {
      ...report,
      name: 'Tal 谷 🏔',
      message,
      bytes,
      vocabulary,
      options,
      field: applyTidyFilter(field, options),
    };
    for (const format of Object.values(FORMATS).filter(({ shapes }) => shapes.includes(shape))) {
      for (const { name, chunks } of format.files(input, shape))
        hashes[name] = sha256(concatBytes(...chunks)).toHex();
    }
  }
  return hashes;
}
