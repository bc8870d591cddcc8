// The real page in Chromium, with the built preload, talking to the built shell on the Electron mock.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test as base } from '@playwright/test';
import { serveOnLoopback } from '#main/loopback/server';
import { launchApp, ORIGIN } from '../support/electron/launch';
import { createTemporaryDirectory } from '../support/files';
import { unwrapResult } from '../support/messages';

/** Runs in the page, as the preload's `require`. */
const requireMock = () => ({
  contextBridge: { exposeInMainWorld: (key, api) => (window[key] = api) },
  ipcRenderer: {
    send: (channel, ...values) => void window.toShell(channel, values),
    on: (channel, listener) => (window[`on ${channel}`] = listener),
  },
});

/** Chromium cannot register the shell's URL scheme, so a loopback server passes its requests to the handler. */
function serveScheme(app) {
  return serveOnLoopback(async (request) => {
    const { pathname, search } = new URL(request.url);
    const { method, headers } = request;
    const body = request.body && (await request.arrayBuffer());
    return app.request(ORIGIN + pathname + search, { method, headers, body }, ORIGIN);
  }, 0);
}

export const test = base.extend({
  desktop: async ({ context }, use) => {
    const cleanups = [];
    const pageErrors = [];
    const home = createTemporaryDirectory((remove) => cleanups.push(remove));

    async function start(args = [], { offerRelaunch = false } = {}) {
      // These specs run without WebGPU, and the offer's dialog would consume their answers.
      mkdirSync(join(home, 'userData'), { recursive: true });
      writeFileSync(join(home, 'userData', 'webgpu.json'), JSON.stringify({ offerRelaunch }));
      const app = await launchApp({ home, args });
      const server = unwrapResult(await serveScheme(app));
      cleanups.unshift(server.close);
      const { webContents } = app.window();

      /** Emulates `loadURL` and `reload`. */
      async function loadPage() {
        const page = await context.newPage();
        cleanups.unshift(() => page.close());
        page.on('pageerror', (error) => pageErrors.push(error.message));
        await page.exposeFunction('toShell', app.sendFromPage);
        await page.addInitScript(`((require) => {${app.readPreload()}\n})(${requireMock})`);
        webContents.fire('did-navigate');
        webContents.page = (channel, value) =>
          void page.evaluate(([name, message]) => window[`on ${name}`]({}, message), [channel, value]);
        await page.goto(server.address);
        return page;
      }
      return { app, loadPage, page: await loadPage() };
    }

    await use({ home, start });
    for (const cleanup of cleanups) await cleanup();
    expect(pageErrors).toEqual([]);
  },
});
