import type * as Electron from 'electron';
import { createCancellableEvent, MockEmitter } from './events';

type SessionMembers = Pick<
  Electron.Session,
  | 'setSpellCheckerEnabled'
  | 'setPermissionRequestHandler'
  | 'setPermissionCheckHandler'
  | 'setDevicePermissionHandler'
>;
type Handler<Key extends keyof SessionMembers> = Parameters<SessionMembers[Key]>[0];

type DownloadMembers = Pick<
  Electron.DownloadItem,
  'getInitiatorOrigin' | 'getURL' | 'getFilename' | 'getSavePath' | 'setSaveDialogOptions' | 'cancel'
>;

export class MockDownload extends MockEmitter<Electron.DownloadItem> implements DownloadMembers {
  dialog?: Electron.SaveDialogOptions;
  cancelled = false;
  private path = '';

  constructor(private readonly details: { origin: string; url: string; name: string }) {
    super();
  }

  getInitiatorOrigin: DownloadMembers['getInitiatorOrigin'] = () => this.details.origin;
  getURL: DownloadMembers['getURL'] = () => this.details.url;
  getFilename: DownloadMembers['getFilename'] = () => this.details.name;
  getSavePath: DownloadMembers['getSavePath'] = () => this.path;
  setSaveDialogOptions: DownloadMembers['setSaveDialogOptions'] = (options) => (this.dialog = options);
  cancel: DownloadMembers['cancel'] = () => this.end('cancelled');

  end(state: 'completed' | 'cancelled' | 'interrupted', path = ''): void {
    this.path = path;
    this.cancelled = state === 'cancelled';
    this.fire('done', {}, state);
  }

  stall(): void {
    this.fire('updated', {}, 'interrupted');
  }
}

export class MockSession extends MockEmitter<Electron.Session> implements SessionMembers {
  isSpellCheckerEnabled = true;
  onRequest: Handler<'setPermissionRequestHandler'> = null;
  onCheck: Handler<'setPermissionCheckHandler'> = null;
  onDevice: Handler<'setDevicePermissionHandler'> = null;
  /** The arguments of the last call of `onBeforeRequest`. */
  beforeRequestArguments: unknown[] = [];
  readonly webRequest: Pick<Electron.WebRequest, 'onBeforeRequest'> = {
    onBeforeRequest: (...args: unknown[]) => (this.beforeRequestArguments = args),
  };

  setSpellCheckerEnabled: SessionMembers['setSpellCheckerEnabled'] = (isEnabled) =>
    (this.isSpellCheckerEnabled = isEnabled);
  setPermissionRequestHandler: SessionMembers['setPermissionRequestHandler'] = (handler) =>
    (this.onRequest = handler);
  setPermissionCheckHandler: SessionMembers['setPermissionCheckHandler'] = (handler) =>
    (this.onCheck = handler);
  setDevicePermissionHandler: SessionMembers['setDevicePermissionHandler'] = (handler) =>
    (this.onDevice = handler);

  download(origin: string, url: string, name: string): MockDownload {
    const event = createCancellableEvent({});
    const item = new MockDownload({ origin, url, name });
    this.fire('will-download', event, item as DownloadMembers, {}, null);
    item.cancelled = event.defaultPrevented;
    return item;
  }
}
