// Mocks of BrowserWindow and WebContents, which record their calls.
import type * as Electron from 'electron';
import { createCancellableEvent, MockEmitter } from './events';

type ContentsMembers = Pick<
  Electron.WebContents,
  | 'send'
  | 'reload'
  | 'forcefullyCrashRenderer'
  | 'setBackgroundThrottling'
  | 'setWebRTCIPHandlingPolicy'
  | 'setWindowOpenHandler'
>;

export class MockWebContents extends MockEmitter<Electron.WebContents> implements ContentsMembers {
  loadCount = 0;
  throttled = true;
  webRtcPolicy = 'default';
  openWindow?: Parameters<ContentsMembers['setWindowOpenHandler']>[0];
  /** The page's end of `send`. Without one, a message is lost, as it is in Electron. */
  page?: (channel: string, ...values: unknown[]) => void;

  constructor(private readonly assertNotDestroyed: () => void) {
    super();
  }

  send: ContentsMembers['send'] = (channel, ...values) => {
    this.assertNotDestroyed();
    this.page?.(channel, ...structuredClone(values));
  };
  reload: ContentsMembers['reload'] = () => {
    this.assertNotDestroyed();
    this.loadCount++;
  };
  forcefullyCrashRenderer: ContentsMembers['forcefullyCrashRenderer'] = () => this.crash('killed');
  setBackgroundThrottling: ContentsMembers['setBackgroundThrottling'] = (allowed) => {
    this.assertNotDestroyed();
    this.throttled = allowed;
  };
  setWebRTCIPHandlingPolicy: ContentsMembers['setWebRTCIPHandlingPolicy'] = (policy) =>
    (this.webRtcPolicy = policy);
  setWindowOpenHandler: ContentsMembers['setWindowOpenHandler'] = (handler) => (this.openWindow = handler);

  crash(reason: Electron.RenderProcessGoneDetails['reason']): void {
    this.page = undefined;
    this.fire('render-process-gone', {}, { reason, exitCode: 1 });
  }
}

type WindowMembers = Pick<
  Electron.BrowserWindow,
  | 'loadURL'
  | 'close'
  | 'focus'
  | 'maximize'
  | 'minimize'
  | 'restore'
  | 'isDestroyed'
  | 'isFullScreen'
  | 'isMaximized'
  | 'isMinimized'
  | 'getNormalBounds'
  | 'setDocumentEdited'
  | 'setProgressBar'
>;

export class MockWindow extends MockEmitter<Electron.BrowserWindow> implements WindowMembers {
  readonly state = { destroyed: false, maximized: false, minimized: false, focused: false, edited: false };
  readonly progress: number[] = [];
  readonly webContents = new MockWebContents(() => this.getLiveState());
  bounds: Electron.Rectangle;
  url = '';
  /** Whether the page cancels `beforeunload`. */
  cancelsUnload = false;

  constructor(readonly options: Electron.BrowserWindowConstructorOptions) {
    super();
    const { x = 0, y = 0, width = 800, height = 600 } = options;
    this.bounds = { x, y, width, height };
  }

  private getLiveState(): this['state'] {
    if (this.state.destroyed) throw new TypeError('Object has been destroyed');
    return this.state;
  }

  loadURL: WindowMembers['loadURL'] = async (url) => {
    this.url = url;
    this.webContents.loadCount++;
  };
  close: WindowMembers['close'] = () => {
    this.fire('close', createCancellableEvent({}));
    const unload = createCancellableEvent({});
    if (this.cancelsUnload) this.webContents.fire('will-prevent-unload', unload);
    if (this.cancelsUnload && !unload.defaultPrevented) return;
    this.getLiveState().destroyed = true;
    this.fire('closed');
  };
  focus: WindowMembers['focus'] = () => (this.getLiveState().focused = true);
  maximize: WindowMembers['maximize'] = () => (this.getLiveState().maximized = true);
  minimize: WindowMembers['minimize'] = () =>
    Object.assign(this.getLiveState(), { minimized: true, focused: false });
  restore: WindowMembers['restore'] = () => (this.getLiveState().minimized = false);
  isDestroyed: WindowMembers['isDestroyed'] = () => this.state.destroyed;
  isFullScreen: WindowMembers['isFullScreen'] = () => this.options.fullscreen ?? false;
  isMaximized: WindowMembers['isMaximized'] = () => this.getLiveState().maximized;
  isMinimized: WindowMembers['isMinimized'] = () => this.getLiveState().minimized;
  getNormalBounds: WindowMembers['getNormalBounds'] = () => this.getLiveState() && this.bounds;
  setDocumentEdited: WindowMembers['setDocumentEdited'] = (edited) => (this.getLiveState().edited = edited);
  setProgressBar: WindowMembers['setProgressBar'] = (fraction) =>
    this.getLiveState() && this.progress.push(fraction);
}
