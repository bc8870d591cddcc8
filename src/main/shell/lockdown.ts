// Blocks network access and navigation. The CSP does so too; this is the second layer.
import { app, session, type WebContents } from 'electron';
import { isStudioUrl, STUDIO_URL } from './page-channels';

const BLOCKED_URL_PATTERNS = ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*', 'file:///*'];
/** For Copy link, for Paste in the editors' context menu, and for mouse look in play. */
const ALLOWED_PERMISSIONS = ['clipboard-sanitized-write', 'clipboard-read', 'pointerLock'];

/** Must be called before the app is ready. Also blocks Chromium's background requests. */
export function disableDnsResolution(): void {
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  app.commandLine.appendSwitch('no-proxy-server');
}

function isPermitted(permission: string, origin: string | undefined): boolean {
  return ALLOWED_PERMISSIONS.includes(permission) && isStudioUrl(origin);
}

function restrictWebContents(contents: WebContents): void {
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  // Unlike `will-navigate`, this covers every frame. Only a reload is allowed.
  contents.on('will-frame-navigate', (event) => {
    if (!event.isMainFrame || event.url !== STUDIO_URL) event.preventDefault();
  });
  contents.on('will-redirect', (event) => event.preventDefault());
  contents.on('will-attach-webview', (event) => event.preventDefault());
  // Neither the CSP nor `webRequest` sees WebRTC.
  contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
}

export function restrictSession(): void {
  const { defaultSession } = session;
  defaultSession.webRequest.onBeforeRequest({ urls: BLOCKED_URL_PATTERNS }, (_, respond) =>
    respond({ cancel: true }),
  );
  // The spell checker downloads its dictionaries.
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setPermissionRequestHandler((_, permission, respond, { requestingUrl }) =>
    respond(isPermitted(permission, requestingUrl)),
  );
  defaultSession.setPermissionCheckHandler((_, permission, origin) => isPermitted(permission, origin));
  defaultSession.setDevicePermissionHandler(() => false);
  app.on('web-contents-created', (_, contents) => restrictWebContents(contents));
}
