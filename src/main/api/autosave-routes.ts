// Routes for the state that survives a crash: each window's unsaved work, and each play session's replay log.
import { Hono } from 'hono';
import * as z from 'zod';
import { unsavedStateSchema } from '#core/world/schema';
import { ReplayLogStore } from '../library/replay-log-store';
import { AutosaveStore } from '../library/autosave-store';
import { validateJsonBody } from './json-body';

const unsavedRequestSchema = z.object({ window: z.uuid(), work: unsavedStateSchema });
const replayLogRequestSchema = z.object({ ownerId: z.uuid(), log: z.string() });

export function createUnsavedRoutes(libraryDirectory: string) {
  const store = new AutosaveStore(libraryDirectory);
  return new Hono()
    .get('/', async (context) => context.json(await store.list()))
    .post('/', validateJsonBody(unsavedRequestSchema), async (context) => {
      const { window: windowId, work } = context.req.valid('json');
      return context.json(await store.write(windowId, work));
    })
    .get('/:file', (context) => context.json(store.read(context.req.param('file'))))
    .delete('/:file', async (context) => context.json(await store.remove(context.req.param('file'))));
}

export function createReplayLogRoutes(libraryDirectory: string) {
  const store = new ReplayLogStore(libraryDirectory);
  return new Hono()
    .get('/', async (context) => context.json(await store.list()))
    .post('/', validateJsonBody(replayLogRequestSchema), async (context) => {
      const { ownerId, log } = context.req.valid('json');
      return context.json(await store.write(ownerId, log));
    })
    .get('/:file', (context) => context.json(store.read(context.req.param('file'))))
    .delete('/:file', async (context) => context.json(await store.remove(context.req.param('file'))));
}
