import { Hono } from 'hono';
import pLimit from 'p-limit';
import * as z from 'zod';
import { createSuccess, type InputError, type Result } from '#core/input/result';
import { worldContentSchema, fileOriginSchema, worldDocumentSchema } from '#core/world/schema';
import { packSummaries } from '#core/world/summary';
import { writeZip } from '../library/archive';
import type { Catalog } from '../library/catalog';
import { Importer } from '../library/importer';
import { FILE_CONCURRENCY, type Library } from '../library/library';
import { findNestedWorlds } from '../library/nested-worlds';
import { watchDirectory } from '../library/watch';
import { createUnsavedRoutes } from './autosave-routes';
import { validateJsonBody } from './json-body';

/** A large library without an index is listed incrementally, in scans of this duration. */
const SCAN_TIMEOUT_MS = 400;

const saveSchema = z.object({
  content: worldContentSchema,
  origin: fileOriginSchema.nullable(),
  base: worldDocumentSchema.nullable(),
});
const sinceSchema = z.object({ since: z.int().min(0) });
const filesSchema = z.object({ files: z.array(z.string()) });
const editSchema = filesSchema.extend({
  name: z.string().optional(),
  addTags: z.array(z.string()).optional(),
  removeTags: z.array(z.string()).optional(),
  separate: z.boolean().optional(),
});

/** The result of an operation on several files. One failure does not stop the others. */
export interface BulkResult {
  /** The new file names of the worlds for which it succeeded. */
  readonly files: string[];
  readonly refused: InputError[];
}

type FileOperation = (file: string) => Promise<Result<string | { readonly file: string }>>;

async function applyToFiles(files: readonly string[], operation: FileOperation): Promise<BulkResult> {
  const results = await pLimit(FILE_CONCURRENCY).map(files, (file) => operation(file));
  return {
    files: results.flatMap((result) =>
      result.ok ? [typeof result.value === 'string' ? result.value : result.value.file] : [],
    ),
    refused: results.flatMap((result) => (result.ok ? [] : [result.error])),
  };
}

async function getPackedChanges(catalog: Catalog, sinceGeneration: number) {
  const changes = await catalog.getChanges(sinceGeneration, SCAN_TIMEOUT_MS);
  return changes.ok
    ? createSuccess({ ...changes.value, worlds: packSummaries(changes.value.worlds) })
    : changes;
}

/** Sends an event at the start, and whenever the directory may have changed. */
function createChangeEventStream(directory: string): Response {
  let stopWatching: () => void;
  const events = new ReadableStream<Uint8Array>({
    start(controller) {
      const sendEvent = (): void => controller.enqueue(new TextEncoder().encode('data: changed\n\n'));
      stopWatching = watchDirectory(directory, sendEvent);
      sendEvent();
    },
    cancel: () => stopWatching(),
  });
  return new Response(events, {
    headers: { 'content-type': 'text/event-stream', 'cache-control': 'no-store' },
  });
}

function createBulkRoute(operation: FileOperation) {
  return new Hono().post('/', validateJsonBody(filesSchema), async (context) =>
    context.json(createSuccess(await applyToFiles(context.req.valid('json').files, operation))),
  );
}

function createChangesRoute(catalog: Catalog) {
  return new Hono().post('/', validateJsonBody(sinceSchema), async (context) =>
    context.json(await getPackedChanges(catalog, context.req.valid('json').since)),
  );
}

export function createLibraryRoutes(library: Library) {
  const { trash } = library;
  // Starts the first scan while the window loads.
  void library.catalog.getChanges(Infinity, SCAN_TIMEOUT_MS);
  return new Hono()
    .get('/', async (context) => context.json(await library.list()))
    .post('/', validateJsonBody(saveSchema), async (context) => {
      const { content, origin, base } = context.req.valid('json');
      return context.json(await library.save(content, origin, base));
    })
    .get('/events', () => createChangeEventStream(library.directory))
    .route('/changes', createChangesRoute(library.catalog))
    .post('/edit', validateJsonBody(editSchema), async (context) => {
      const { files, ...edit } = context.req.valid('json');
      return context.json(createSuccess(await applyToFiles(files, (file) => library.edit(file, edit))));
    })
    .route(
      '/duplicate',
      createBulkRoute((file) => library.duplicate(file)),
    )
    .route('/trash/changes', createChangesRoute(trash.catalog))
    .route(
      '/trash/put',
      createBulkRoute((file) => trash.put(file)),
    )
    .route(
      '/trash/restore',
      createBulkRoute((file) => trash.restore(file)),
    )
    .route(
      '/trash/delete',
      createBulkRoute((file) => trash.deletePermanently(file)),
    )
    .get('/nested', async (context) => context.json(createSuccess(await findNestedWorlds(library))))
    .post('/zip', validateJsonBody(filesSchema), async (context) => {
      const zip = await writeZip(library.directory, context.req.valid('json').files);
      return zip.ok ? context.body(zip.value, 200, { 'content-type': 'application/zip' }) : context.json(zip);
    })
    .post('/import', async (context) => {
      const file = {
        name: context.req.query('name') ?? '',
        bytes: new Uint8Array(await context.req.arrayBuffer()),
      };
      const importer = await Importer.create(library);
      return context.json(importer.ok ? createSuccess(await importer.value.importBytes(file)) : importer);
    })
    .route('/unsaved', createUnsavedRoutes(library.directory))
    .get('/:file', async (context) => context.json(await library.read(context.req.param('file'))))
    .delete('/:file', async (context) => context.json(await library.remove(context.req.param('file'))));
}
