// The built shell and preload against the Electron mock: what they allow, item by item of docs/desktop.md's checklist.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { createCancellableEvent } from '../support/electron/events';
import { launchApp, ORIGIN } from '../support/electron/launch';
import { createTemporaryDirectory } from '../support/files';
import { listTraversalPaths, listStaticTraversalPaths } from '../support/path-traversal';

const home = createTemporaryDirectory(afterAll);
const app = await launchApp({ home });
const { webContents, options, url: page } = app.window();
const { defaultSession } = app.session;
const FOREIGN_ORIGINS = [
  'https://example.org',
  'ninety-app://other',
  'ninety-app://studio.example.org',
  'null',
  '',
];

describe('the window', () => {
  it('is sandboxed and isolated, with no other web preferences', () => {
    expect(app.recorded.sandboxed).toBe(true);
    expect(options.webPreferences).toEqual({
      preload: expect.stringMatching(/index\.cjs$/),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    });
  });

  it('gives the page three functions, and none of Electron’s objects', () => {
    const desktop = app.loadPage();
    expect(Object.keys(desktop)).toEqual(['listen', 'report', 'chooseFiles']);
    const received = [];
    expect(desktop.listen((...values) => received.push(values))).toBeUndefined();
    app.click('File', 'Save');
    expect(received).toEqual([[{ kind: 'command', command: 'save' }]]);
  });

  it.each([
    ['https://example.org/', true, true],
    ['file:///notes.html', true, true],
    [`${page}api/library`, true, true],
    [page, false, true],
    [page, true, false],
  ])('navigation to %s (main frame: %s) is blocked: %s', (url, isMainFrame, isBlocked) => {
    const event = createCancellableEvent({ url, isMainFrame });
    webContents.fire('will-frame-navigate', event);
    expect(event.defaultPrevented).toBe(isBlocked);
  });

  it('denies redirects, webviews and new windows', () => {
    for (const name of ['will-redirect', 'will-attach-webview']) {
      const event = createCancellableEvent({});
      webContents.fire(name, event);
      expect(event.defaultPrevented).toBe(true);
    }
    expect(webContents.openWindow({ url: page })).toEqual({ action: 'deny' });
  });

  it('has no network', () => {
    const [{ urls }, onRequest] = defaultSession.beforeRequestArguments;
    const responses = [];
    onRequest({}, (response) => responses.push(response));
    expect(urls.map((url) => url.split(':')[0])).toEqual(['http', 'https', 'ws', 'wss', 'file']);
    expect(responses).toEqual([{ cancel: true }]);
    expect(app.recorded.switches.get('host-resolver-rules')).toBe('MAP * ~NOTFOUND');
    expect([defaultSession.isSpellCheckerEnabled, webContents.webRtcPolicy]).toEqual([
      false,
      'disable_non_proxied_udp',
    ]);
  });

  it('has the clipboard and pointer lock, and no other permission that Electron declares', () => {
    const declared = readFileSync('node_modules/electron/electron.d.ts', 'utf8')
      .match(/setPermissionCheckHandler\(handler.*? permission: (.*?), /)[1]
      .match(/[\w-]+/g);
    const getGrantedPermissions = (origin) => ({
      checked: declared.filter((name) => defaultSession.onCheck(null, name, origin, {})),
      requested: declared.filter((name) => {
        let granted;
        defaultSession.onRequest(null, name, (response) => (granted = response), { requestingUrl: origin });
        return granted !== false;
      }),
    });
    const expected = ['clipboard-read', 'clipboard-sanitized-write', 'pointerLock'];
    expect(declared).toContain('openExternal');
    for (const origin of [ORIGIN, page])
      expect(getGrantedPermissions(origin)).toEqual({ checked: expected, requested: expected });
    for (const foreignOrigin of FOREIGN_ORIGINS)
      expect(getGrantedPermissions(foreignOrigin)).toEqual({ checked: [], requested: [] });
    expect(defaultSession.onDevice({})).toBe(false);
  });
});

describe('a message from the page', () => {
  const rendererState = { unsaved: false, progress: 0.5, theme: 'dark', isGpuMissing: false };
  const getEffects = () => [app.dialog.shown.length, app.recorded.blockers.size, app.nativeTheme.themeSource];

  it('is dropped unless it is from the studio’s main frame', () => {
    const frames = FOREIGN_ORIGINS.map((origin) => ({ origin, parent: null }));
    for (const frame of [...frames, { origin: ORIGIN, parent: {} }, null]) {
      app.sendFromPage('renderer-state', [rendererState], frame);
      app.sendFromPage('choose-files', ['open'], frame);
    }
    expect(getEffects()).toEqual([0, 0, 'system']);
  });

  it('is dropped unless it matches its schema, so it cannot name a path', () => {
    for (const change of [{ progress: 2 }, { progress: NaN }, { progress: '1' }, { theme: 'pink' }])
      app.sendFromPage('renderer-state', [{ ...rendererState, ...change }]);
    for (const value of [home, { defaultPath: home }, '__proto__', null])
      app.sendFromPage('choose-files', [value]);
    expect(getEffects()).toEqual([0, 0, 'system']);
    expect(app.ipcMain.eventNames().sort()).toEqual(['choose-files', 'listening', 'renderer-state']);
  });

  it('is otherwise handled', () => {
    app.sendFromPage('renderer-state', [rendererState]);
    app.sendFromPage('choose-files', ['open']);
    expect(getEffects()).toEqual([1, 1, 'dark']);
  });
});

describe('the scheme', () => {
  it('was declared secure, and serves the studio under the strict policy', async () => {
    const privileges = { standard: true, secure: true, supportFetchAPI: true, stream: true, codeCache: true };
    expect(app.recorded.schemes).toEqual([{ scheme: 'ninety-app', privileges }]);
    const response = await app.request(page);
    expect(await response.text()).toContain('<title>Ninety</title>');
    expect(response.headers.get('content-security-policy')).toMatch(
      /default-src 'none'.*connect-src 'self';/,
    );
    expect(response.headers.get('cross-origin-embedder-policy')).toBe('require-corp');
  });

  it('serves only requests from and to the studio’s origin', async () => {
    const getStatus = async (url, origin) => (await app.request(url, {}, origin)).status;
    expect(await getStatus(`${page}api/layout`, ORIGIN)).toBe(200);
    expect(await getStatus('ninety-app://other/api/layout', ORIGIN)).toBe(403);
    for (const foreignOrigin of FOREIGN_ORIGINS)
      expect(await getStatus(`${page}api/layout`, foreignOrigin)).toBe(403);
  });

  it.each(listStaticTraversalPaths('main/index.js'))('does not serve %s', async (path) => {
    expect((await app.request(page + path)).status).toBe(404);
  });

  it('exports only into a directory that the user chose', async () => {
    const chosen = join(home, 'chosen');
    const requestJson = async (path, init) => (await app.request(`${page}api/${path}`, init, ORIGIN)).json();
    const body = JSON.stringify({ name: 'valley', folder: join(home, 'named'), path: join(home, 'named') });
    const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body };
    expect(await requestJson('exports', post)).toMatchObject({ error: { code: 'declined' } });

    app.dialog.answers.push(chosen);
    const { value } = await requestJson('exports', post);
    expect(app.dialog.shown.at(-1)).toMatchObject({
      modal: true,
      properties: expect.arrayContaining(['openDirectory']),
    });
    const directoryUrl = `${page}api/exports/folders/${value.id}`;
    for (const name of ['a.raw', ...listTraversalPaths('b.raw')]) {
      await app.request(`${directoryUrl}/staged/${name}/first`, { method: 'PUT', body: 'cells' }, ORIGIN);
      await app.request(`${directoryUrl}/staged/${name}`, { method: 'POST' }, ORIGIN);
      await app.request(`${directoryUrl}/published`, { ...post, body: JSON.stringify([name]) }, ORIGIN);
    }
    const written = readdirSync(home, { recursive: true }).filter((path) =>
      /(^|[\\/])(\w\.raw|named)$/.test(path),
    );
    expect(written).toEqual([join('chosen', 'valley-1', 'a.raw')]);
  });
});
