// The built shell and preload against the Electron mock: links, files, dialogs and menus, on each system.
import { existsSync, mkdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { getConfig, validateConfiguration } from 'app-builder-lib/out/util/config/config.js';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { LabelKey } from '#core/export/labels';
import { runNinety } from '../support/command';
import { createCancellableEvent } from '../support/electron/events';
import { launchApp, ORIGIN } from '../support/electron/launch';
import { createTemporaryDirectory } from '../support/files';

const LINK = 'ninety://world/xwAA';
const PLATFORMS = ['linux', 'win32', 'darwin'];
let home;
beforeEach(() => void (home = createTemporaryDirectory(onTestFinished)));

function createFile(name) {
  writeFileSync(join(home, name), name);
  return join(home, name);
}
const createFilesMessage = (purpose, ...names) => ({
  kind: 'files',
  purpose,
  files: names.map((name) => ({ name, bytes: new TextEncoder().encode(name) })),
});
const expectMessages = (page, messages) =>
  vi.waitFor(() => expect(page.messages).toEqual(messages), { interval: 5 });
const getRecentLabels = (app) =>
  app
    .getMenuItem('File', 'Open Recent')
    .submenu.slice(0, -2)
    .map(({ label }) => label);

describe('a link or a file from the system', () => {
  it('is queued until the page listens, and is delivered once', async () => {
    const app = await launchApp({ home, args: ['--flag', LINK] });
    await expectMessages(app.listen(), [{ kind: 'link', link: LINK }]);
    expect(app.listen().messages).toEqual([]);
  });

  it('is delivered in order when macOS sends it before the app is ready', async () => {
    const events = [createCancellableEvent({}), createCancellableEvent({})];
    const beforeReady = (app) => {
      app.fire('open-file', events[0], createFile('a.ninety'));
      app.fire('open-url', events[1], LINK);
      app.fire('open-url', createCancellableEvent({}), 'https://example.org/');
    };
    const app = await launchApp({ home, platform: 'darwin', beforeReady });
    await expectMessages(app.listen(), [
      createFilesMessage('open', 'a.ninety'),
      { kind: 'link', link: LINK },
    ]);
    expect([app.recorded.windows.length, ...events.map((event) => event.defaultPrevented)]).toEqual([
      1,
      true,
      true,
    ]);
  });

  it.each([true, false])('may be a relative path or a file URL (packaged: %s)', async (packaged) => {
    const args = [relative('.', createFile('a.ninety')), pathToFileURL(createFile('é #.ninety')).href];
    const app = await launchApp({ home, packaged, args });
    await expectMessages(app.listen(), [createFilesMessage('open', 'a.ninety', 'é #.ninety')]);
    expect(app.recorded.linkSchemes).toEqual(packaged ? ['ninety'] : []);
  });

  it('ignores a path that accompanies a link', async () => {
    const app = await launchApp({
      home,
      platform: 'win32',
      args: ['NINETY://world/x', createFile('private.txt')],
    });
    const page = app.listen();
    app.app.fire('second-instance', {}, [], home, { link: LINK });
    await expectMessages(
      page,
      ['NINETY://world/x', LINK].map((link) => ({ kind: 'link', link })),
    );
  });

  it('is forwarded by a second instance, which quits, to the first, which gains focus', async () => {
    const first = await launchApp({ home, platform: 'linux' });
    const page = first.listen();
    first.click('Window', 'Minimize');
    const second = await launchApp({
      home,
      alreadyRunning: true,
      args: [relative('.', createFile('a.ninety'))],
    });
    expect(second.recorded).toMatchObject({ quit: true, windows: [] });
    first.app.fire('second-instance', {}, [], home, { paths: 7 });
    first.app.fire('second-instance', {}, [], '/', second.recorded.lockData);
    await expectMessages(page, [createFilesMessage('open', 'a.ninety')]);
    expect(first.recorded.windows.map(({ state }) => state)).toMatchObject([
      { minimized: false, focused: true },
    ]);
  });

  it('opens a window on macOS when there is none', async () => {
    const app = await launchApp({ home, platform: 'darwin' });
    app.listen();
    app.window().close();
    expect([app.getMenuItem('File', 'Save').enabled, app.getMenuItem('File', 'New').enabled]).toEqual([
      false,
      true,
    ]);
    app.app.fire('open-url', createCancellableEvent({}), LINK);
    await vi.waitUntil(() => app.recorded.windows.length === 2);
    await expectMessages(app.listen(), [{ kind: 'link', link: LINK }]);
    expect([app.recorded.quit, app.getMenuItem('File', 'Save').enabled]).toEqual([false, true]);
  });

  it('is rejected without being read if it exceeds the size limit', async () => {
    truncateSync(createFile('huge.ninety'), 2 ** 28 + 1);
    const app = await launchApp({ home, args: [join(home, 'huge.ninety')] });
    await expectMessages(app.listen(), [
      { kind: 'problem', text: expect.stringContaining('limit of 256 MB') },
    ]);
  });

  it('is registered by the installer, which leaves .json alone', async () => {
    const config = await getConfig('.', null, null);
    await validateConfiguration(config, { isEnabled: false });
    expect(config.protocols.flatMap(({ schemes }) => schemes)).toEqual(['ninety']);
    expect(config.fileAssociations.map(({ ext }) => ext)).toEqual(['ninety']);
    expect(config.electronFuses).toMatchObject({ runAsNode: false, onlyLoadAppFromAsar: true });
    expect(readFileSync('out/main/index.js', 'utf8')).toContain(`"${config.appId}"`);
  });
});

describe.each(PLATFORMS)('on %s', (platform) => {
  it('the menus have the usual items, and no shortcut twice', async () => {
    const app = await launchApp({ home, platform });
    const page = app.listen();
    const getItemName = ({ label, role }) => label?.replace('&', '') ?? role;
    expect(app.recorded.menu.map(getItemName)).toEqual(
      platform === 'darwin'
        ? ['appMenu', 'File', 'Edit', 'View', 'windowMenu', 'Help']
        : ['File', 'Edit', 'View', 'Window', 'Help'],
    );
    const items = app.recorded.menu.flatMap(({ submenu = [] }) => submenu);
    const roles = items.map(({ role }) => role);
    expect(roles).toEqual(expect.arrayContaining(['cut', 'copy', 'paste', 'selectAll', 'close', 'zoomIn']));
    expect([roles.includes('quit'), roles.includes('toggleDevTools')]).toEqual([
      platform !== 'darwin',
      false,
    ]);
    const shortcuts = items.flatMap(({ accelerator }) => accelerator ?? []);
    expect(shortcuts).toEqual([...new Set(shortcuts)]);

    for (const [menu, label, accelerator, command] of [
      ['File', 'New', 'CmdOrCtrl+N', 'newWorld'],
      ['File', 'Save', 'CmdOrCtrl+S', 'save'],
      ['File', 'Save a Copy As…', 'Shift+CmdOrCtrl+S', 'saveCopy'],
      ['File', 'Export Library…', undefined, 'exportLibrary'],
      ['Edit', 'Undo', 'CmdOrCtrl+Z', 'undo'],
      ['Edit', 'Redo', platform === 'win32' ? 'Ctrl+Y' : 'Shift+CmdOrCtrl+Z', 'redo'],
    ]) {
      app.click(menu, label);
      expect([app.getMenuItem(menu, label).accelerator, page.messages.pop()]).toEqual([
        accelerator,
        { kind: 'command', command },
      ]);
    }
    app.click('Help', 'Show the Library Folder');
    await vi.waitFor(() => expect(app.recorded.openedPaths.map(existsSync)).toEqual([true]), { interval: 5 });
  });

  it('recent files persist between launches, and a deleted one is removed', async () => {
    const a = createFile('R&D.ninety');
    const b = createFile('b.txt');
    const first = await launchApp({ home, platform });
    const page = first.listen();
    for (const [index, path] of [a, b, a].entries()) {
      first.dialog.answers.push(path);
      first.click('File', 'Open…');
      await vi.waitUntil(() => page.messages.length > index, { interval: 5 });
    }
    expect(first.dialog.shown.at(-1)).toMatchObject({ modal: true, defaultPath: home });
    expect(first.recorded.recentDocuments).toEqual({ linux: [], win32: [a, a], darwin: [a, b, a] }[platform]);

    const app = await launchApp({ home, platform });
    const secondPage = app.listen();
    expect(getRecentLabels(app)).toEqual([a.replace('&', '&&'), b]);
    rmSync(b);
    app.click('File', 'Open Recent', b);
    await expectMessages(secondPage, [{ kind: 'problem', text: expect.stringContaining('no such file') }]);
    app.click('File', 'Open Recent', a);
    await expectMessages(secondPage, [expect.anything(), createFilesMessage('open', 'R&D.ninety')]);
    expect(getRecentLabels(app)).toHaveLength(1);
    app.click('File', 'Open Recent', 'Clear Menu');
    expect([getRecentLabels(app), app.recorded.recentDocuments]).toEqual([[], []]);
  });
});

it('imports readable files, reports unreadable ones, and shows one dialog at a time', async () => {
  const app = await launchApp({ home });
  const page = app.listen();
  mkdirSync(join(home, 'directory'));
  app.dialog.answers.push([createFile('a.json'), join(home, 'directory'), createFile('b.zip')]);
  app.click('File', 'Import…');
  page.chooseFiles('open');
  const errorMessage = { kind: 'problem', text: expect.stringContaining('it is a directory') };
  await expectMessages(page, [errorMessage, createFilesMessage('import', 'a.json', 'b.zip')]);
  expect([app.dialog.shown.length, getRecentLabels(app)]).toEqual([1, []]);
});

it('passes a poster over 256 MB to the page as its glow link', async () => {
  const { link } = (await runNinety(['glow', 'clouds', '--json'])).json;
  const path = join(home, 'poster.png');
  writeFileSync(path, `\x89PNG\r\n\x1a\n\0\0\0\0tEXt${LabelKey.glow}\0${link}\0`, 'latin1');
  truncateSync(path, 300 * 2 ** 20);
  const app = await launchApp({ home });
  const page = app.listen();
  app.dialog.answers.push([path]);
  app.click('File', 'Import…');
  await vi.waitFor(() => expect(page.messages).toHaveLength(1), 30_000);
  expect(Buffer.from(page.messages[0].files[0].bytes).toString()).toBe(link);
});

it('reads and writes a zip in the main process', async () => {
  const app = await launchApp({ home });
  const postRequest = (route, body, headers) =>
    app.request(`${ORIGIN}/api/library/${route}`, { method: 'POST', body, headers }, ORIGIN);
  const importZip = async (bytes) => (await (await postRequest('import?name=a.zip', bytes)).json()).value;
  const { added } = await importZip(readFileSync('tests/fixtures/library-export-0.2.0.zip'));
  const body = JSON.stringify({ files: [added[0].file] });
  const zip = await postRequest('zip', body, { 'content-type': 'application/json' });
  expect(await importZip(await zip.bytes())).toMatchObject({ present: 1, refused: [] });
});

describe('a download', () => {
  const blob = `blob:${ORIGIN}/1`;

  it('shows a save dialog in the directory of the previous download', async () => {
    const app = await launchApp({ home });
    const world = app.session.defaultSession.download(ORIGIN, blob, '../valley-world.json');
    expect(world.dialog).toMatchObject({
      defaultPath: join(home, 'documents', 'valley.ninety'),
      filters: [{ name: 'Ninety world', extensions: ['ninety'] }],
      properties: expect.arrayContaining(['showOverwriteConfirmation']),
    });
    const saved = join(home, 'maps', 'mine.ninety');
    world.end('completed', saved);
    const report = app.session.defaultSession.download(ORIGIN, blob, 'drift.html');
    expect(report.dialog.defaultPath).toBe(join(dirname(saved), 'drift.html'));
    report.end('completed', report.dialog.defaultPath);
    expect(getRecentLabels(app)).toEqual([saved]);
  });

  it('reports a failure, but not a cancellation', async () => {
    const app = await launchApp({ home });
    const page = app.listen();
    const startDownload = (name) => app.session.defaultSession.download(ORIGIN, blob, name);
    startDownload('declined.zip').end('cancelled');
    startDownload('failed.zip').end('interrupted');
    startDownload('stalled.zip').stall();
    expect(page.messages.map(({ text }) => text.split(' was not saved')[0])).toEqual([
      '“failed.zip”',
      '“stalled.zip”',
    ]);
  });

  it('is cancelled unless it is the studio’s own Blob', async () => {
    const { defaultSession } = (await launchApp({ home })).session;
    expect(defaultSession.download('https://example.org', blob, 'a').cancelled).toBe(true);
    expect(defaultSession.download(ORIGIN, 'file:///notes.txt', 'a').cancelled).toBe(true);
    expect(defaultSession.download(ORIGIN, blob, 'a').cancelled).toBe(false);
  });
});
