// Serves the back end to a browser on this machine. The secret is the first part of every path rather than
// a cookie, since a cookie would be sent to every other port of 127.0.0.1 too.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createAdaptorServer } from '@hono/node-server';
import { Hono } from 'hono';
import { mount } from 'hono/mount';
import { timingSafeEqual } from 'hono/utils/buffer';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import type { FetchHandler } from '../api/backend';

export interface Loopback {
  readonly address: string;
  /** Resolves at the first request that has the secret. */
  readonly firstRequest: Promise<void>;
  close(): void;
}

const LOOPBACK_HOST = '127.0.0.1';

/** Port 0 selects any free port. */
export async function serveOnLoopback(backend: FetchHandler, port: number): Promise<Result<Loopback>> {
  const secret = randomBytes(24).toString('base64url');
  const firstRequest = Promise.withResolvers<void>();
  const getStudioUrl = (): URL =>
    new URL(`http://${LOOPBACK_HOST}:${(server.address() as AddressInfo).port}/${secret}/`);
  const guardedApp = new Hono()
    .use(async (context, next) => {
      const { host, origin } = getStudioUrl();
      if (context.req.header('host') !== host) return context.text(`The Host header must be ${host}.`, 403);
      if ((context.req.header('origin') ?? origin) !== origin)
        return context.text(`The Origin header must be ${origin}.`, 403);
      if (!(await timingSafeEqual(context.req.path.split('/')[1], secret))) {
        return context.text(
          'The secret in the URL is missing or invalid. Open the full address that `ninety studio` printed; it changes at every launch.',
          403,
        );
      }
      firstRequest.resolve();
      return context.req.path === `/${secret}` ? context.redirect(`/${secret}/`) : next();
    })
    .all(`/${secret}/*`, mount(backend));

  const server = createAdaptorServer({ fetch: guardedApp.fetch, overrideGlobalObjects: false }) as Server;
  try {
    await once(server.listen(port, LOOPBACK_HOST), 'listening');
  } catch (error) {
    const isPortInUse = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    return createFailure(
      'bad-port',
      `Could not listen on port ${port}: ${isPortInUse ? 'another program is using it' : String(error)}.`,
    );
  }
  return createSuccess({
    address: getStudioUrl().href,
    firstRequest: firstRequest.promise,
    close: () => server.close().closeAllConnections(),
  });
}
