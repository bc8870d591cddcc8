// Runs the built main process and the built preload script, unchanged, against the Electron mock.
import { randomUUID } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';
import type * as Electron from 'electron';
import type { DesktopBridge, ShellMessage } from '#main/api/types';
import type { DeepPartial } from './events';
import { createHomeEnvironment } from '../home';
import { type MockSystem, createElectronMock } from './mock';
import type { MockWindow } from './window';

const BUILD_DIRECTORY = join(import.meta.dirname, '../../../out');
export const ORIGIN = 'ninety-app://studio';

// Each launch loads fresh modules, which may add listeners to `process`.
process.setMaxListeners(0);

export interface LaunchOptions extends Partial<MockSystem> {
  readonly home: string;
  readonly beforeReady?: (app: ReturnType<typeof createElectronMock>['electron']['app']) => void;
}

/** A separate copy gives each launch fresh modules. The test runner does not transform files under node_modules. */
function installAppCopy(home: string, electron: object): string {
  const key = randomUUID();
  const modules = join(home, key, 'node_modules');
  mkdirSync(join(modules, 'electron'), { recursive: true });
  Object.assign(globalThis, { [key]: electron });
  const lines = Object.keys(electron).map((name) => `export const ${name} = globalThis['${key}'].${name};`);
  writeFileSync(join(modules, 'electron', 'index.js'), lines.join('\n'));
  for (const part of ['main', 'preload'])
    cpSync(join(BUILD_DIRECTORY, part), join(modules, 'ninety', part), { recursive: true });
  symlinkSync(join(BUILD_DIRECTORY, 'renderer'), join(modules, 'ninety', 'renderer'), 'junction');
  for (const name of ['electron', 'ninety'])
    writeFileSync(join(modules, name, 'package.json'), '{"type": "module", "main": "index.js"}');
  return pathToFileURL(join(modules, 'ninety', 'main', 'index.js')).href;
}

async function withMockProcess(system: MockSystem, args: string[], run: () => Promise<void>): Promise<void> {
  const { platform, argv } = process;
  const env = { ...process.env };
  const setPlatform = (value: string): unknown => Object.defineProperty(process, 'platform', { value });
  setPlatform(system.platform);
  const program = system.packaged ? ['ninety'] : ['electron', '.'];
  Object.assign(process, { argv: [...program, ...args], defaultApp: !system.packaged || undefined });
  Object.assign(process.env, createHomeEnvironment(system.home));
  try {
    await run();
  } finally {
    setPlatform(platform);
    process.argv = argv;
    for (const name in createHomeEnvironment(system.home)) delete process.env[name];
    Object.assign(process.env, env);
  }
}

export async function launchApp({ args = [], beforeReady, ...overrides }: LaunchOptions) {
  const displays = [{ x: 0, y: 30, width: 1920, height: 1050 }];
  const defaults = { platform: process.platform, packaged: true, alreadyRunning: false, darkSystem: false };
  const system = { ...defaults, displays, args, ...overrides };
  const { electron, recorded, becomeReady } = createElectronMock(system);
  const main = installAppCopy(system.home, electron);
  await withMockProcess(system, args, async () => {
    await import(/* @vite-ignore */ main);
    beforeReady?.(electron.app);
    becomeReady();
    await nextTurn();
  });

  const window = (): MockWindow => recorded.windows[recorded.windows.length - 1];
  const readPreload = (): string => readFileSync(String(window().options.webPreferences?.preload), 'utf8');

  function sendFromPage(
    channel: string,
    values: unknown[],
    frame: DeepPartial<Electron.WebFrameMain> | null = { origin: ORIGIN, parent: null },
  ): void {
    electron.ipcMain.fire(channel, { senderFrame: frame }, ...structuredClone(values));
  }

  /** Commits a page that has the preload and nothing else. As in the sandbox, it can require only `electron`. */
  function loadPage(): DesktopBridge {
    const { webContents } = window();
    const globals: Record<string, unknown> = {};
    const contextBridge: Pick<Electron.ContextBridge, 'exposeInMainWorld'> = {
      exposeInMainWorld: (key, api) => (globals[key] = api),
    };
    const ipcRenderer: Pick<Electron.IpcRenderer, 'send' | 'on'> = {
      send: (channel, ...values) => sendFromPage(channel, values),
      on(expectedChannel, listener) {
        webContents.page = (channel, ...values) =>
          channel === expectedChannel && listener({} as Electron.IpcRendererEvent, ...values);
        return ipcRenderer as Electron.IpcRenderer;
      },
    };
    webContents.page = undefined;
    webContents.fire('did-navigate', {}, window().url, 200, 'OK');
    runInNewContext(readPreload(), {
      require: (name: string) => ({ electron: { contextBridge, ipcRenderer } })[name],
    });
    return globals.desktop as DesktopBridge;
  }

  function listen(): DesktopBridge & { messages: ShellMessage[] } {
    const page = { ...loadPage(), messages: [] as ShellMessage[] };
    page.listen((message) => page.messages.push(message));
    return page;
  }

  /** `labels` is the path of displayed labels, without mnemonics. */
  function getMenuItem(...labels: string[]): Electron.MenuItemConstructorOptions {
    return labels.reduce<Electron.MenuItemConstructorOptions>(
      ({ submenu }, label) => {
        const items = submenu as Electron.MenuItemConstructorOptions[];
        const found = items.find((candidate) => candidate.label?.replace(/&(.)/g, '$1') === label);
        if (!found) throw new Error(`The menu has no item “${label}”.`);
        return found;
      },
      { submenu: recorded.menu },
    );
  }

  function click(...labels: string[]): void {
    const { click, enabled = true } = getMenuItem(...labels);
    if (!enabled || !click) throw new Error(`“${labels.at(-1)}” cannot be clicked`);
    click({} as Electron.MenuItem, undefined, {});
  }

  async function request(url: string, init?: RequestInit, initiatorOrigin?: string): Promise<Response> {
    const handler = recorded.handlers.get(new URL(url).protocol.slice(0, -1));
    if (!handler) throw new Error(`Nothing handles ${url}`);
    return handler(Object.assign(new Request(url, init), { initiatorOrigin }));
  }

  return {
    ...electron,
    recorded,
    window,
    readPreload,
    sendFromPage,
    loadPage,
    listen,
    getMenuItem,
    click,
    request,
  };
}
