// A mock of the `electron` module. Its members are type-checked against Electron's declarations, and it throws for a
// call that is too early, too late or on the wrong platform. It records the shell's calls and does not emulate Electron.
import { join } from 'node:path';
import type * as Electron from 'electron';
import { MockDialogs } from './dialogs';
import { createCancellableEvent, MockEmitter } from './events';
import { MockSession } from './session';
import { MockWindow } from './window';

export interface MockSystem {
  readonly home: string;
  readonly platform: NodeJS.Platform;
  /** The displays' work areas, the primary one first. */
  readonly displays: Electron.Rectangle[];
  readonly packaged: boolean;
  readonly alreadyRunning: boolean;
  readonly darkSystem: boolean;
  readonly args: string[];
}

type Template = Electron.MenuItemConstructorOptions[];
type PartialApi<Real> = Partial<Omit<Real, keyof NodeJS.EventEmitter>>;

function getOverlapArea(a: Electron.Rectangle, b: Electron.Rectangle): number {
  const overlapWidth = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const overlapHeight = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, overlapWidth) * Math.max(0, overlapHeight);
}

function parseSwitches(args: string[]): [name: string, value: string][] {
  return args.flatMap((argument) => {
    const match = /^--([^=]+)=?(.*)/.exec(argument);
    return match ? [[match[1], match[2]] as const] : [];
  });
}

export function createElectronMock(system: MockSystem) {
  const recorded = {
    ready: false,
    quit: false,
    sandboxed: false,
    lockData: undefined as unknown,
    switches: new Map<string, string | undefined>(parseSwitches(system.args)),
    holdsLock: false,
    linkSchemes: [] as string[],
    recentDocuments: [] as string[],
    schemes: [] as Electron.CustomScheme[],
    handlers: new Map<string, Parameters<Electron.Protocol['handle']>[1]>(),
    blockers: new Map<number, string>(),
    windows: [] as MockWindow[],
    menu: [] as Template,
    popups: [] as Template[],
    openedPaths: [] as string[],
  };
  const assertAllowed = (condition: boolean, rule: string): true => {
    if (condition) return true;
    throw new Error(`Electron allows this only ${rule}`);
  };
  const assertNotReady = (): true => assertAllowed(!recorded.ready, 'before the app is ready');
  const assertReady = (): true => assertAllowed(recorded.ready, 'once the app is ready');
  const assertPlatform = (...platforms: string[]): true =>
    assertAllowed(platforms.includes(system.platform), `on ${platforms}`);
  let becomeReady = (): void => {};
  const ready = new Promise<void>((resolve) => (becomeReady = () => resolve(void (recorded.ready = true))));

  const commandLine: PartialApi<Electron.CommandLine> = {
    appendSwitch: (name, value) => assertNotReady() && recorded.switches.set(name, value),
    getSwitchValue: (name) => recorded.switches.get(name) ?? '',
    hasSwitch: (name) => recorded.switches.has(name),
  };
  const app = Object.assign(new MockEmitter<Electron.App>(), { commandLine }, {
    isPackaged: system.packaged,
    whenReady: () => ready,
    quit(): void {
      recorded.quit = true;
      app.emit('will-quit', createCancellableEvent({}));
    },
    getAppPath: () => join(system.home, 'checkout'),
    releaseSingleInstanceLock: () => (recorded.holdsLock = false),
    requestSingleInstanceLock: (data) => (
      (recorded.lockData = structuredClone(data)),
      (recorded.holdsLock = !system.alreadyRunning)
    ),
    enableSandbox(): void {
      recorded.sandboxed = assertNotReady();
      // As App::EnableSandbox does.
      recorded.switches.delete('no-sandbox');
    },
    disableDomainBlockingFor3DAPIs: assertNotReady,
    getPath: (name) => join(system.home, name),
    getVersion: () => '1.0.0',
    setAboutPanelOptions: () => {},
    setAppUserModelId: () => assertPlatform('win32'),
    setAsDefaultProtocolClient: (scheme) => recorded.linkSchemes.push(scheme) > 0,
    addRecentDocument: (path) => assertPlatform('darwin', 'win32') && recorded.recentDocuments.push(path),
    clearRecentDocuments: () => assertPlatform('darwin', 'win32') && recorded.recentDocuments.splice(0),
  } satisfies PartialApi<Electron.App>);

  class BrowserWindow extends MockWindow {
    constructor(options: Electron.BrowserWindowConstructorOptions) {
      super(assertReady() && options);
      recorded.windows.push(this);
      app.emit('web-contents-created', {}, this.webContents);
      this.on('closed', () => setImmediate(() => app.fire('window-all-closed')));
    }
  }

  class Menu implements Pick<Electron.Menu, 'popup'> {
    constructor(readonly template: Template) {}
    static buildFromTemplate = (template: Template): Menu => new Menu(template);
    static setApplicationMenu = ({ template }: Menu): unknown => assertReady() && (recorded.menu = template);
    popup = (): void => void recorded.popups.push(this.template);
  }

  const createDisplay = (workArea: Electron.Rectangle): Electron.Display =>
    assertReady() && ({ workArea } satisfies Partial<Electron.Display> as Electron.Display);
  const defaultSession = new MockSession();
  let nextBlockerId = 0;
  const electron = {
    app,
    BrowserWindow,
    Menu,
    dialog: new MockDialogs(),
    ipcMain: new MockEmitter<Electron.IpcMain>(),
    nativeTheme: {
      themeSource: 'system' as Electron.NativeTheme['themeSource'],
      get shouldUseDarkColors(): boolean {
        return this.themeSource === 'system' ? system.darkSystem : this.themeSource === 'dark';
      },
    } satisfies PartialApi<Electron.NativeTheme>,
    powerSaveBlocker: {
      start: (type) => (recorded.blockers.set(nextBlockerId, type), nextBlockerId++),
      stop: (id) => recorded.blockers.delete(id),
    } satisfies PartialApi<Electron.PowerSaveBlocker>,
    protocol: {
      registerSchemesAsPrivileged: (schemes) => assertNotReady() && (recorded.schemes = schemes),
      handle: (scheme, handler) => assertReady() && recorded.handlers.set(scheme, handler),
    } satisfies PartialApi<Electron.Protocol>,
    screen: {
      getPrimaryDisplay: () => createDisplay(system.displays[0]),
      getDisplayMatching: (bounds) =>
        createDisplay(
          system.displays.toSorted((a, b) => getOverlapArea(b, bounds) - getOverlapArea(a, bounds))[0],
        ),
    } satisfies PartialApi<Electron.Screen>,
    session: {
      get defaultSession(): MockSession {
        return assertReady() && defaultSession;
      },
    } satisfies Partial<Record<keyof typeof Electron.session, unknown>>,
    shell: {
      openPath: async (path) => (recorded.openedPaths.push(path), ''),
    } satisfies PartialApi<Electron.Shell>,
  } satisfies Partial<Record<keyof typeof Electron, unknown>>;

  return { electron, recorded, becomeReady };
}
