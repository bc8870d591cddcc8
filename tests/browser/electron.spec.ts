// The real app: the checkout on Electron's own binary, which `npx install-electron` fetches, and then the
// installed app whose program NINETY_APP names.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { FuseState, FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { _electron, chromium, expect, test } from '@playwright/test';
import { createHomeEnvironment } from '../support/home';
import { createTemporaryDirectory } from '../support/files';
import { getExpectedBuild, getVectorText } from '../support/messages';

/** Reads path.txt directly, because importing `electron` would start a download. */
function findBinary() {
  const pathFile = 'node_modules/electron/path.txt';
  const path = existsSync(pathFile) && resolve('node_modules/electron/dist', readFileSync(pathFile, 'utf8'));
  return path && existsSync(path) ? path : null;
}

function getSkipReason(binary) {
  if (!binary) return 'Electron’s binary is not installed';
  if (process.platform !== 'linux') return null;
  if (process.getuid() === 0) return 'Chromium’s sandbox does not start for root';
  return process.env.DISPLAY || process.env.WAYLAND_DISPLAY ? null : 'there is no display; use xvfb-run';
}

const executablePath = findBinary();
const installedAppPath = process.env.NINETY_APP;
// A release must not pass by skipping.
const skipReason = installedAppPath ? null : getSkipReason(executablePath);
const FINGERPRINT_SELECTOR = '[data-test="report-flat"] [data-test="fingerprint"]';
let removeHome;
test.afterEach(() => removeHome?.());

test(`the real app builds, saves, opens links and blocks navigation${skipReason ? ` (skipped: ${skipReason})` : ''}`, async () => {
  test.skip(skipReason !== null, skipReason);
  const home = createTemporaryDirectory((remove) => (removeHome = remove));
  const env = { ...process.env, ...createHomeEnvironment(home) };
  const getLaunchArgs = (name) => [
    `--user-data-dir=${join(home, 'app')}`,
    '.',
    `ninety://world/${getVectorText(name)}`,
  ];
  const app = await _electron.launch({
    executablePath,
    args: getLaunchArgs('hills'),
    env,
    chromiumSandbox: true,
  });
  try {
    const page = await app.firstWindow();
    const fingerprint = page.locator(FINGERPRINT_SELECTOR);
    const clickMenuItem = (menu, label) =>
      app.evaluate(
        ({ Menu }, labels) => {
          const findItem = ({ items }, itemLabel) =>
            items.find((item) => item.label.replace('&', '') === itemLabel);
          findItem(findItem(Menu.getApplicationMenu(), labels[0]).submenu, labels[1]).click();
        },
        [menu, label],
      );

    await test.step('the link that started it is built and shown', async () => {
      await expect(fingerprint).toHaveText(getExpectedBuild('hills', 'flat', 256).fingerprint);
      await expect(page.locator('.view-lines')).toContainText('C7');
    });

    await test.step('the page has the bridge, and neither Node, windows nor permissions', async () => {
      const capabilities = await page.evaluate(async () => ({
        bridge: Object.keys(window.desktop).sort(),
        node: [typeof require, typeof process],
        opened: window.open(location.href),
        notifications: await Notification.requestPermission(),
      }));
      expect(capabilities).toEqual({
        bridge: ['chooseFiles', 'listen', 'report'],
        node: ['undefined', 'undefined'],
        opened: null,
        notifications: 'denied',
      });
    });

    await test.step('the menu saves to the library, and a copy to a file', async () => {
      await clickMenuItem('File', 'Save');
      await expect(page.locator('[data-test="standing"]')).toHaveText('Saved');
      const copyPath = join(home, 'copy.ninety');
      await app.evaluate(({ session }, path) => {
        session.defaultSession.once('will-download', (_, item) => item.setSavePath(path));
      }, copyPath);
      await clickMenuItem('File', 'Save a Copy As…');
      await expect
        .poll(() => existsSync(copyPath) && readFileSync(copyPath, 'utf8'))
        .toContain(getVectorText('hills'));
    });

    await test.step('a second instance forwards its link and quits', async () => {
      await once(spawn(executablePath, getLaunchArgs('valley'), { env, stdio: 'ignore' }), 'exit');
      await expect(fingerprint).toHaveText(getExpectedBuild('valley', 'flat', 256).fingerprint);
      expect(app.windows()).toHaveLength(1);
    });

    await test.step('the page cannot navigate away', async () => {
      const isPrevented = await app.evaluate(({ BrowserWindow }) => {
        const { webContents } = BrowserWindow.getAllWindows()[0];
        void webContents.executeJavaScript('location.href = "api/layout"');
        return new Promise((resolveResult) =>
          webContents.once('will-frame-navigate', (event) => resolveResult(event.defaultPrevented)),
        );
      });
      expect(isPrevented).toBe(true);
    });
  } finally {
    await app.close();
  }
});

/** The fuses disable the Node inspector that Playwright's launcher needs, so this connects over CDP. */
async function connectOverCdp(app) {
  for await (const line of createInterface(app.stderr)) {
    const address = /^DevTools listening on (ws:\S+)/.exec(line)?.[1];
    if (address) return (app.stderr.resume(), chromium.connectOverCDP(address));
    console.error(line);
  }
  throw new Error('The app exited before printing its DevTools address');
}

test(`the installed app has its fuses, and builds a link${installedAppPath ? '' : ' (skipped: NINETY_APP names no program)'}`, async () => {
  test.skip(!installedAppPath, 'NINETY_APP names no program');
  // An AppImage is started through its launcher, but the fuses are in the binary inside it.
  const wire = await getCurrentFuseWire(process.env.NINETY_APP_BINARY ?? installedAppPath);
  const isFuseEnabled = (name) => wire[FuseV1Options[name]] === FuseState.ENABLE;
  expect(['RunAsNode', 'EnableNodeCliInspectArguments', 'OnlyLoadAppFromAsar'].map(isFuseEnabled)).toEqual([
    false,
    false,
    true,
  ]);

  const home = createTemporaryDirectory((remove) => (removeHome = remove));
  const args = [
    '--remote-debugging-port=0',
    `--user-data-dir=${join(home, 'app')}`,
    `ninety://world/${getVectorText('hills')}`,
  ];
  const app = spawn(installedAppPath, args, {
    env: { ...process.env, ...createHomeEnvironment(home) },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const closePromise = once(app, 'close');
  try {
    const [context] = (await connectOverCdp(app)).contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    await expect(page.locator(FINGERPRINT_SELECTOR)).toHaveText(
      getExpectedBuild('hills', 'flat', 256).fingerprint,
    );
    await expect(page.locator('.view-lines')).toContainText('C7');
    if (process.platform === 'linux') {
      // Launchers exec the binary, so the pid is unchanged. Without this switch Chromium runs sandboxed or aborts.
      const isSandboxed = !readFileSync(`/proc/${app.pid}/cmdline`, 'utf8').includes('--no-sandbox');
      expect(isSandboxed).toBe(process.env.NINETY_EXPECT_SANDBOX !== 'false');
    }
  } finally {
    app.kill('SIGKILL');
    await closePromise;
  }
});
