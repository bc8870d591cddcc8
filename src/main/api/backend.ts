// The whole back end, as one Fetch handler. Electron and `ninety studio` only mount it.
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { formatMegabytes, MAX_FILE_BYTES } from '#core/input/limits';
import { createFailure } from '#core/input/result';
import { Library } from '../library/library';
import { migrateLibraryState } from '../migrate-state';
import { createReplayLogRoutes } from './autosave-routes';
import { type ExportGrant, createExportRoutes } from './export-routes';
import { createLayoutRoutes } from './layout-routes';
import { createLibraryRoutes } from './library-routes';

export interface BackendOptions {
  readonly rendererDirectory: string;
  readonly libraryDirectory: string;
  readonly exports: ExportGrant;
}

const SELF = "'self'";

const securityHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: [SELF, "'wasm-unsafe-eval'"],
    // Monaco positions its lines with inline styles.
    styleSrc: [SELF, "'unsafe-inline'"],
    imgSrc: [SELF, 'data:'],
    fontSrc: [SELF],
    connectSrc: [SELF],
    workerSrc: [SELF],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  // Together with the default opener policy, this isolates the page, which SharedArrayBuffer requires.
  crossOriginEmbedderPolicy: 'require-corp',
  strictTransportSecurity: false,
});

function createApiRoutes({ libraryDirectory, exports }: BackendOptions) {
  return new Hono()
    .route('/library', createLibraryRoutes(new Library(libraryDirectory)))
    .route('/exports', createExportRoutes(exports))
    .route('/digging', createReplayLogRoutes(libraryDirectory))
    .route('/layout', createLayoutRoutes(libraryDirectory));
}

export type Api = ReturnType<typeof createApiRoutes>;
export type FetchHandler = (request: Request) => Response | Promise<Response>;

export function createBackend(options: BackendOptions): FetchHandler {
  migrateLibraryState(options.libraryDirectory);
  const tooLargeError = createFailure(
    'too-large',
    `The request body exceeds the maximum of ${formatMegabytes(MAX_FILE_BYTES)}.`,
  );
  const app = new Hono()
    .use(securityHeaders)
    .use(
      '/api/*',
      bodyLimit({ maxSize: MAX_FILE_BYTES, onError: (context) => context.json(tooLargeError, 413) }),
    )
    .route('/api', createApiRoutes(options))
    .get('*', serveStatic({ root: options.rendererDirectory }))
    .onError((error, context) => context.json(createFailure('backend-failed', error.message), 500));
  return (request) => app.fetch(request);
}
