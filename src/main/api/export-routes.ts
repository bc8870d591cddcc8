// The renderer never sends a path. It requests a batch directory under the root that the user granted, and receives
// the id of a sink for it.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Hono } from 'hono';
import * as z from 'zod';
import { createSuccess, createFailure } from '#core/input/result';
import { ExportDirectory } from '../export/export-directory';
import { checkExistingBatch, listExistingBatches, createNumberedDirectory } from '../export/export-root';
import { validateJsonBody } from './json-body';

export interface ExportGrant {
  /** The export root. Null until the user has selected one. */
  readonly directory: string | null;
  /** Shows a directory picker, if the host has one. Resolves to null if the user cancels. */
  readonly chooseDirectory?: () => Promise<string | null>;
}

const openRequestSchema = z.object({
  /** The name prefix of a new directory. */
  name: z.string(),
  /** The directory of an existing batch to reuse. */
  earlier: z.string().optional(),
});
const REPORT_NAME_PATTERN = /^report[\w-]*\.(?:json|html)$/;
const validateFileNames = validateJsonBody(z.array(z.string()));

function createSinkRoutes(directories: Map<string, ExportDirectory>) {
  return new Hono<{ Variables: { directory: ExportDirectory } }>()
    .use('/:id/*', async (context, next) => {
      const directory = directories.get(context.req.param('id'));
      if (!directory)
        return context.json(
          createFailure('no-folder', `No export directory has the id “${context.req.param('id')}”.`),
          404,
        );
      context.set('directory', directory);
      return next();
    })
    .get('/:id/files', async (context) => context.json(await context.var.directory.list()))
    .get('/:id/reports/:file', async (context) => {
      const name = context.req.param('file');
      const bytes = REPORT_NAME_PATTERN.test(name)
        ? await context.var.directory.read(name)
        : createFailure('bad-path', `File name “${name}” must match report*.json or report*.html.`);
      return bytes.ok ? context.body(new Uint8Array(bytes.value), 200) : context.json(bytes, 404);
    })
    .post('/:id/hashes', validateFileNames, async (context) =>
      context.json(await context.var.directory.hashFiles(context.req.valid('json'))),
    )
    .put('/:id/staged/:file/:part', async (context) => {
      const bytes = new Uint8Array(await context.req.arrayBuffer());
      const part = context.req.param('part') === 'first' ? 'first' : 'further';
      return context.json(await context.var.directory.stagePart(context.req.param('file'), [bytes], part));
    })
    .post('/:id/staged/:file', async (context) =>
      context.json(await context.var.directory.seal(context.req.param('file'))),
    )
    .post('/:id/published', validateFileNames, async (context) =>
      context.json(await context.var.directory.publish(context.req.valid('json'))),
    )
    .get('/:id/notes', async (context) => context.json(await context.var.directory.readJournals()))
    .post('/:id/notes', validateJsonBody(z.object({ line: z.string() })), async (context) =>
      context.json(await context.var.directory.appendJournal(context.req.valid('json').line)),
    )
    .post(
      '/:id/discarded',
      validateJsonBody(z.object({ what: z.enum(['staged', 'all']) })),
      async (context) => context.json(await context.var.directory.discard(context.req.valid('json').what)),
    );
}

export function createExportRoutes(grant: ExportGrant) {
  let rootDirectory = grant.directory;
  const directories = new Map<string, ExportDirectory>();
  const chooseRoot = async (): Promise<string | null> =>
    (rootDirectory = (await grant.chooseDirectory?.()) ?? rootDirectory);
  const describeRoot = async () =>
    createSuccess({
      directory: rootDirectory,
      choosable: grant.chooseDirectory !== undefined,
      batches: rootDirectory === null ? [] : await listExistingBatches(rootDirectory),
    });

  return new Hono()
    .get('/', async (context) => context.json(await describeRoot()))
    .post('/choose', async (context) => context.json(await chooseRoot().then(describeRoot)))
    .post('/', validateJsonBody(openRequestSchema), async (context) => {
      const { name, earlier: previousDirectory } = context.req.valid('json');
      const grantedRoot = rootDirectory ?? (await chooseRoot());
      if (grantedRoot === null)
        return context.json(createFailure('declined', 'No export directory was selected.'));
      const directory = await (previousDirectory === undefined
        ? createNumberedDirectory(grantedRoot, name)
        : checkExistingBatch(grantedRoot, previousDirectory));
      if (!directory.ok) return context.json(directory);
      const id = randomUUID();
      const path = join(grantedRoot, directory.value);
      directories.set(id, new ExportDirectory(path));
      return context.json(createSuccess({ id, path, directory: directory.value }));
    })
    .route('/folders', createSinkRoutes(directories));
}
