// The built shell against the Electron mock: Chromium's switches, the AppImage's launcher, and the relaunch with WebGPU forced.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setImmediate as nextTick } from 'node:timers/promises';
import { generateAppRunScript } from 'app-builder-lib/out/targets/appimage/appImageUtil.js';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { createCancellableEvent } from '../support/electron/events';
import { launchApp } from '../support/electron/launch';
import { createTemporaryDirectory } from '../support/files';

const WITHOUT_GPU = { unsaved: false, progress: null, theme: 'system', isGpuMissing: true };
const RELAUNCH_ITEM = ['View', 'Relaunch with WebGPU Forced'];
const TIMEOUT = { timeout: 30_000 };
let home;
beforeEach(() => {
  home = createTemporaryDirectory(onTestFinished);
  return () => vi.unstubAllEnvs();
});

function writeScript(name, body) {
  writeFileSync(join(home, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return join(home, name);
}

it.each([
  [[], 'SharedArrayBuffer'],
  [['--enable-features=Vulkan,VulkanFromANGLE'], 'Vulkan,VulkanFromANGLE,SharedArrayBuffer'],
  [['--enable-features=SharedArrayBuffer'], 'SharedArrayBuffer'],
])('merges %j into --enable-features=%s', async (args, expected) => {
  expect((await launchApp({ home, args })).recorded.switches.get('enable-features')).toBe(expected);
});

describe.skipIf(process.platform === 'win32')('with shell scripts as mocks (skipped on Windows)', () => {
  it.each([true, false])('follows the AppImage’s launcher (user namespaces: %s)', async (hasNamespaces) => {
    writeScript('unshare', `exit ${hasNamespaces ? 0 : 1}`);
    writeScript('ninety', 'echo "$@"');
    writeFileSync(join(home, 'AppRun'), generateAppRunScript({ ExecutableName: 'ninety' }), { mode: 0o755 });
    const env = { PATH: home + delimiter + process.env.PATH };
    const args = execFileSync(join(home, 'AppRun'), { env, encoding: 'utf8' }).match(/\S+/g) ?? [];
    const { recorded } = await launchApp({ home, platform: 'linux', args });
    expect([recorded.sandboxed, recorded.switches.has('no-sandbox')]).toEqual([
      hasNamespaces,
      !hasNamespaces,
    ]);
  });

  function mockExecutable() {
    const log = join(home, 'arguments');
    return {
      path: writeScript('executable', `echo "$@" > '${log}.part' && mv '${log}.part' '${log}'`),
      waitForArguments: () =>
        vi.waitUntil(() => existsSync(log) && readFileSync(log, 'utf8').trim(), TIMEOUT),
    };
  }

  it('relaunches the AppImage with WebGPU forced, keeping switches but not the link', async () => {
    const executable = mockExecutable();
    vi.stubEnv('APPIMAGE', executable.path).stubEnv('DISPLAY', ':7');
    const args = ['--enable-features=Mine', 'ninety://world/xwAA'];
    const app = await launchApp({ home, platform: 'linux', args });
    app.dialog.answers.push('Relaunch');
    app.listen().report(WITHOUT_GPU);
    expect((await executable.waitForArguments()).split(' ')).toEqual([
      '--enable-features=Mine',
      '--enable-unsafe-webgpu',
      '--ozone-platform=x11',
      '--use-angle=vulkan',
      '--enable-features=Mine,SharedArrayBuffer,Vulkan,VulkanFromANGLE',
    ]);
    expect(app.recorded).toMatchObject({ quit: true, holdsLock: false });
  });

  it('relaunches a checkout from the menu, without Vulkan if there is no X server', async () => {
    const executable = mockExecutable();
    vi.stubEnv('APPIMAGE', join(home, 'terminal.AppImage')).stubEnv('DISPLAY', undefined);
    const app = await launchApp({ home, platform: 'linux', packaged: false });
    const { execPath } = process;
    onTestFinished(() => void (process.execPath = execPath));
    process.execPath = executable.path;
    app.window().cancelsUnload = true;
    app.dialog.answers.push('Leave anyway');
    app.click(...RELAUNCH_ITEM);
    expect(await executable.waitForArguments()).toBe(`${join(home, 'checkout')} --enable-unsafe-webgpu`);
  });

  it('does not relaunch at a later quit if the user chose to stay', async () => {
    vi.stubEnv('APPIMAGE', mockExecutable().path);
    const app = await launchApp({ home, platform: 'linux' });
    app.window().cancelsUnload = true;
    app.dialog.answers.push('Stay', 'Leave anyway');
    app.click(...RELAUNCH_ITEM);
    app.window().close();
    await nextTick();
    expect(app.recorded).toMatchObject({ quit: true, holdsLock: true });
  });
});

describe('the offer to force WebGPU', () => {
  async function countOffers(answer, { isGpuMissing = true, ...options } = {}) {
    const app = await launchApp({ home, platform: 'linux', ...options });
    app.dialog.answers.push(answer);
    const page = app.listen();
    for (const unsaved of [false, true]) page.report({ ...WITHOUT_GPU, isGpuMissing, unsaved });
    await nextTick();
    return { dialogCount: app.dialog.shown.length, isInMenu: app.getMenuItem(...RELAUNCH_ITEM).visible };
  }

  it('appears once for each launch until it is turned off', async () => {
    expect(await countOffers('Not now')).toEqual({ dialogCount: 1, isInMenu: true });
    expect(await countOffers('Do not ask again')).toEqual({ dialogCount: 1, isInMenu: true });
    expect(await countOffers('Not now')).toEqual({ dialogCount: 0, isInMenu: true });
  });

  it.each([
    [{ isGpuMissing: false }, true],
    [{ platform: 'win32' }, false],
    [{ args: ['--enable-unsafe-webgpu'] }, false],
  ])('does not appear with %j', async (options, isInMenu) => {
    expect(await countOffers('Not now', options)).toEqual({ dialogCount: 0, isInMenu });
  });
});

it.each([
  ['darwin', (app, path) => app.fire('open-file', createCancellableEvent({}), path)],
  ['win32', (app, path) => app.fire('second-instance', {}, [], home, { paths: [path] })],
])('joins a selection that %s delivers one file at a time', async (platform, deliverFile) => {
  const app = await launchApp({ home, platform });
  const { messages } = app.listen();
  const names = ['a.ninety', 'b.ninety', 'c.ninety'];
  for (const name of names) {
    writeFileSync(join(home, name), name);
    deliverFile(app.app, join(home, name));
  }
  await vi.waitUntil(() => messages.length > 0, TIMEOUT);
  expect(messages.map(({ files }) => files.map(({ name }) => name))).toEqual([names]);
});

it('names an unreadable file to the page without its directory', async () => {
  const { messages } = (await launchApp({ home, args: [join(home, 'missing.ninety')] })).listen();
  const { text } = await vi.waitUntil(() => messages[0], TIMEOUT);
  expect(text).toContain('missing.ninety');
  expect(text).not.toContain(home);
});
