// The page's two channels to the main process: the custom scheme and IPC. Both check the sender's origin.
import { ipcMain, protocol } from 'electron';
import type * as z from 'zod';
import type { FetchHandler } from '../api/backend';

/** Not `ninety`, which is the scheme of the links that people share. */
const SCHEME = 'ninety-app';
const STUDIO_ORIGIN = `${SCHEME}://studio`;
export const STUDIO_URL = `${STUDIO_ORIGIN}/`;

/** `address` is an origin or a URL. Node's `URL.origin` is "null" for a custom scheme, so it cannot be compared. */
export function isStudioUrl(address: string | undefined): boolean {
  const url = URL.parse(address ?? '');
  return url !== null && `${url.protocol}//${url.host}` === STUDIO_ORIGIN;
}

/** Must be called before the app is ready. */
export function registerScheme(): void {
  const privileges = { standard: true, secure: true, supportFetchAPI: true, stream: true, codeCache: true };
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges }]);
}

export function serveScheme(backend: FetchHandler): void {
  // A request from the shell itself, such as the page load, has no initiator.
  protocol.handle(SCHEME, (request: Request & { initiatorOrigin?: string }) =>
    isStudioUrl(request.url) && isStudioUrl(request.initiatorOrigin ?? STUDIO_ORIGIN)
      ? backend(request)
      : new Response(`The request's origin must be ${STUDIO_ORIGIN}.`, { status: 403 }),
  );
}

/** The only entry point for IPC from the page. Drops a message that is from another frame or does not match `schema`. */
export function listenToPage<T>(channel: string, schema: z.ZodType<T>, listener: (value: T) => void): void {
  ipcMain.on(channel, ({ senderFrame }, value) => {
    if (!senderFrame || senderFrame.parent !== null || !isStudioUrl(senderFrame.origin)) return;
    const parsed = schema.safeParse(value);
    if (parsed.success) listener(parsed.data);
  });
}
