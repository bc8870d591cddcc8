// Streams a report in chunks: a single string for 50,000 jobs would double a batch's memory usage.
import type { ExportFile } from '#core/export/format';

const CHUNK_LENGTH = 2 ** 18;

export function createTextFile(name: string, fragments: Iterable<string>): ExportFile {
  function* encodeChunks(): Generator<Uint8Array> {
    const encoder = new TextEncoder();
    let text = '';
    for (const fragment of fragments) {
      text += fragment;
      if (text.length < CHUNK_LENGTH) continue;
      yield encoder.encode(text);
      text = '';
    }
    yield encoder.encode(text);
  }
  return { name, chunks: encodeChunks() };
}

/** Yields JSON with one line per top-level key and per array element, for `grep` and `diff`. */
export function* formatJsonByLine(object: object): Generator<string> {
  for (const [index, [key, value]] of (Object.entries(object) as [string, unknown][]).entries()) {
    yield `${index === 0 ? '{' : ','}\n  ${JSON.stringify(key)}: `;
    if (!Array.isArray(value) || value.length === 0) yield JSON.stringify(value);
    else {
      for (const [itemIndex, item] of value.entries())
        yield `${itemIndex === 0 ? '[' : ','}\n    ${JSON.stringify(item)}`;
      yield '\n  ]';
    }
  }
  yield '\n}\n';
}
