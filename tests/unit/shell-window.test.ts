// The built shell and preload against the Electron mock: the window's bounds, theme, progress, closing and crashes.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTick } from 'node:timers/promises';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { launchApp, ORIGIN } from '../support/electron/launch';
import { createTemporaryDirectory } from '../support/files';

const LAPTOP = { x: 0, y: 25, width: 1366, height: 703 };
const MONITOR = { x: -2560, y: -200, width: 2560, height: 1400 };
const IDLE = { unsaved: false, progress: null, theme: 'system', isGpuMissing: false };
let home;
beforeEach(() => void (home = createTemporaryDirectory(onTestFinished)));

describe('the window’s position', () => {
  async function closeAtBounds(bounds) {
    const window = (await launchApp({ home, displays: [LAPTOP, MONITOR] })).window();
    window.bounds = bounds;
    window.maximize();
    window.close();
  }

  it.each([
    ['is restored', { x: -2000, y: -100, width: 1500, height: 900 }, [LAPTOP, MONITOR], {}],
    [
      'is centred when its display is disconnected',
      { x: -2000, y: 0, width: 1000, height: 603 },
      [LAPTOP],
      { x: 183, y: 75 },
    ],
    ['shrinks to a smaller display', { x: 10, y: 40, width: 3000, height: 2000 }, [LAPTOP], LAPTOP],
    [
      'is moved inside the display',
      { x: 1300, y: -300, width: 1000, height: 650 },
      [LAPTOP],
      { x: 366, y: 25 },
    ],
  ])('%s', async (_, bounds, displays, expectedChanges) => {
    await closeAtBounds(bounds);
    const window = (await launchApp({ home, displays })).window();
    expect([window.bounds, window.isMaximized()]).toEqual([{ ...bounds, ...expectedChanges }, true]);
    expect(window.options).not.toHaveProperty('fullscreen');
  });

  it('fits a display that is smaller than the minimum size', async () => {
    const small = { x: 0, y: 0, width: 900, height: 540 };
    expect((await launchApp({ home, displays: [small] })).window().options).toMatchObject({
      ...small,
      minWidth: 900,
      minHeight: 540,
    });
  });

  it.each(['{', '{"bounds": {"x": 1e99}}', 'null'])(
    'is the default when its file contains %s',
    async (text) => {
      mkdirSync(join(home, 'userData'));
      for (const name of ['window.json', 'recent.json']) writeFileSync(join(home, 'userData', name), text);
      expect((await launchApp({ home })).window().bounds).toEqual({
        x: 277,
        y: 145,
        width: 1366,
        height: 820,
      });
    },
  );

  it('does not keep the app open when it cannot be written', async () => {
    writeFileSync(join(home, 'userData'), 'a file in the way');
    const errorSpy = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => errorSpy.mockRestore());
    const app = await launchApp({ home, platform: 'linux' });
    app.window().close();
    await nextTick();
    expect([app.recorded.quit, errorSpy.mock.calls]).toEqual([
      true,
      [[expect.stringContaining('window.json')]],
    ]);
  });
});

it('follows the system’s theme until the user chooses one, which then colours the first frame', async () => {
  const first = await launchApp({ home, darkSystem: true });
  expect([first.nativeTheme.themeSource, first.window().options.backgroundColor]).toEqual([
    'system',
    '#14161a',
  ]);
  const page = first.listen();
  first.click('View', 'Theme', 'Light');
  expect(page.messages).toEqual([{ kind: 'theme', theme: 'light' }]);
  page.report({ ...IDLE, theme: 'light' });
  expect([first.nativeTheme.themeSource, first.getMenuItem('View', 'Theme', 'Light').checked]).toEqual([
    'light',
    true,
  ]);
  const put = { method: 'PUT', headers: { 'content-type': 'application/json' }, body: '{"theme": "light"}' };
  await first.request(`${ORIGIN}/api/layout`, put);
  expect((await launchApp({ home, darkSystem: true })).window().options.backgroundColor).toBe('#f1f2f5');
});

it.each([
  ['it ends', (app, page) => page.report(IDLE)],
  ['the page reloads', (app) => app.loadPage()],
  ['the page crashes', (app) => app.window().webContents.crash('oom')],
])('shows a batch on the task bar and stays awake until %s', async (_, endBatch) => {
  const app = await launchApp({ home });
  const page = app.listen();
  const window = app.window();
  const getProgressState = () => [
    window.progress.at(-1),
    window.webContents.throttled,
    [...app.recorded.blockers.values()],
  ];
  for (const progress of [0, 0.4, 1]) {
    page.report({ ...IDLE, progress });
    expect(getProgressState()).toEqual([progress, false, ['prevent-app-suspension']]);
  }
  endBatch(app, page);
  expect(getProgressState()).toEqual([-1, true, []]);
});

it('asks before closing on unsaved work or a batch, and then lets the machine sleep', async () => {
  const app = await launchApp({ home, platform: 'darwin' });
  const page = app.listen();
  const window = app.window();
  window.cancelsUnload = true;
  app.dialog.answers.push('Stay', 'Leave anyway');
  page.report({ ...IDLE, unsaved: true });
  window.close();
  expect(window.state).toMatchObject({ edited: true, destroyed: false });
  page.report({ ...IDLE, progress: 0.5 });
  window.close();
  expect(app.dialog.shown.map(({ message }) => /changes|export/.exec(message)[0])).toEqual([
    'changes',
    'export',
  ]);
  expect([window.isDestroyed(), window.progress.at(-1), app.recorded.blockers.size]).toEqual([true, -1, 0]);
});

it('gives a text box a context menu, and an image none', async () => {
  const app = await launchApp({ home });
  for (const isEditable of [false, true])
    app.window().webContents.fire('context-menu', {}, { isEditable, editFlags: { canPaste: isEditable } });
  expect(app.recorded.popups).toEqual([expect.arrayContaining([{ role: 'paste', enabled: true }])]);
});

describe('a page', () => {
  it('that crashes is reloaded, and receives the reason and a link that arrived meanwhile', async () => {
    const app = await launchApp({ home });
    app.listen();
    app.window().webContents.crash('oom');
    await nextTick();
    app.app.fire('second-instance', {}, [], home, { link: 'ninety://world/x' });
    await nextTick();
    expect([app.window().webContents.loadCount, app.dialog.shown]).toEqual([2, []]);
    expect(app.listen().messages).toEqual([
      { kind: 'problem', text: expect.stringContaining('out of memory') },
      { kind: 'link', link: 'ninety://world/x' },
    ]);
  });

  it('that keeps crashing is reloaded only after confirmation', async () => {
    const app = await launchApp({ home });
    const { webContents } = app.window();
    app.dialog.answers.push('Reload', 'Close');
    for (const loadCount of [2, 3, 3]) {
      webContents.crash('crashed');
      await nextTick();
      expect(webContents.loadCount).toBe(loadCount);
    }
    expect(app.window().isDestroyed()).toBe(true);
  });

  it('that hangs is killed only after confirmation', async () => {
    const app = await launchApp({ home });
    const { webContents } = app.window();
    for (const event of ['unresponsive', 'unresponsive', 'responsive']) webContents.fire(event);
    await nextTick();
    expect([app.dialog.shown.map(({ signal }) => signal.aborted), webContents.loadCount]).toEqual([
      [true],
      1,
    ]);
    app.dialog.answers.push('Reload');
    webContents.fire('unresponsive');
    await vi.waitFor(() => expect(webContents.loadCount).toBe(2), { interval: 5 });
  });
});
