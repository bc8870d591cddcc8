// A batch's output directory, accessed through the back end's API.
import type { FileStream, OutputSink } from '#batch/output/sink';
import { createSuccess, type Failure, type Result } from '#core/input/result';
import { callApi, createApiClient } from '../api-client';

export interface ExportDirectoryHandle {
  /** The studio's URL. */
  readonly pageUrl: string;
  readonly id: string;
}

/** Electron buffers a whole request body, so a large file is uploaded in parts. */
const PART_BYTES = 8 * 2 ** 20;

async function* splitIntoParts(chunks: FileStream['chunks']): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const part = new Uint8Array(PART_BYTES);
  let length = 0;
  for await (const chunk of chunks) {
    for (let offset = 0; offset < chunk.length;) {
      const slice = chunk.subarray(offset, offset + PART_BYTES - length);
      part.set(slice, length);
      offset += slice.length;
      length = (length + slice.length) % PART_BYTES;
      if (length === 0) yield part;
    }
  }
  yield part.subarray(0, length);
}

export function createRemoteSink({ pageUrl, id }: ExportDirectoryHandle): OutputSink {
  const routes = createApiClient(pageUrl).exports.folders[':id'];
  const param = { id };
  return {
    list: () => callApi(routes.files.$get({ param })),
    async read(name): Promise<Result<Uint8Array>> {
      const request: Promise<Response> = routes.reports[':file'].$get({
        param: { id, file: encodeURIComponent(name) },
      });
      const response = await request.catch(() => null);
      return response?.ok
        ? createSuccess(new Uint8Array(await response.arrayBuffer()))
        : callApi<Failure>(request);
    },
    hashFiles: (json) => callApi(routes.hashes.$post({ param, json })),
    async stage({ name, chunks }) {
      const file = encodeURIComponent(name);
      let part = 'first';
      for await (const body of splitIntoParts(chunks)) {
        const written = await callApi(
          routes.staged[':file'][':part'].$put({ param: { id, file, part } }, { init: { body } }),
        );
        if (!written.ok) return written;
        part = 'further';
      }
      return callApi(routes.staged[':file'].$post({ param: { id, file } }));
    },
    publish: (json) => callApi(routes.published.$post({ param, json })),
    appendJournal: (line) => callApi(routes.notes.$post({ param, json: { line } })),
    readJournals: () => callApi(routes.notes.$get({ param })),
    discard: (what) => callApi(routes.discarded.$post({ param, json: { what } })),
  };
}
