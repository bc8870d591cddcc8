// Stores the window layout. Browser storage cannot, because the studio's origin changes with its port.
import { Hono } from 'hono';
import * as z from 'zod';
import { createSuccess } from '#core/input/result';
import { writeFileAtomic } from '../files';
import { getLayoutPath, getLibraryKey } from '../paths';
import { SettingsFile } from '../settings-file';
import { validateJsonBody } from './json-body';

const identifierSchema = z.string().regex(/^[a-z-]{1,32}$/);
export const themeSchema = z.enum(['system', 'light', 'dark']);

const layoutSchema = z.object({
  theme: themeSchema.default('system'),
  editor: z.enum(['bytes', 'source']).default('bytes'),
  lower: identifierSchema.default('report'),
  /** For each resized split, the percentage of each of its panes. */
  sizes: z.record(identifierSchema, z.array(z.number().min(0).max(100)).max(8)).default({}),
});
export type Layout = z.infer<typeof layoutSchema>;

const DEFAULT_LAYOUT = layoutSchema.parse({});

/** One file for each library, stored outside it so that it is neither synced nor committed. */
function getLayoutFile(libraryDirectory: string): SettingsFile<Layout> {
  return new SettingsFile(getLayoutPath(getLibraryKey(libraryDirectory)), layoutSchema);
}

export function readLayout(libraryDirectory: string): Layout {
  return getLayoutFile(libraryDirectory).read() ?? DEFAULT_LAYOUT;
}

export function createLayoutRoutes(libraryDirectory: string) {
  const file = getLayoutFile(libraryDirectory);
  return new Hono()
    .get('/', (context) => context.json(createSuccess(file.read() ?? DEFAULT_LAYOUT)))
    .put('/', validateJsonBody(layoutSchema), async (context) =>
      context.json(await writeFileAtomic(file.path, JSON.stringify(context.req.valid('json')))),
    );
}
