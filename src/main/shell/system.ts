// The app's environment: the platform, its registered identifiers, its settings directory and Chromium's switches.
import { join } from 'node:path';
import { app } from 'electron';

export const IS_LINUX = process.platform === 'linux';
export const IS_MAC = process.platform === 'darwin';
export const IS_WINDOWS = process.platform === 'win32';

/** These must match electron-builder.yml, which registers them with the system. */
export const APP_ID = 'app.ninety.studio';
export const LINK_SCHEME = 'ninety';
export const WORLD_EXTENSION = 'ninety';

export function getSettingsPath(name: string): string {
  return join(app.getPath('userData'), `${name}.json`);
}

/** Chromium reads only the last `--enable-features`, so this returns the current list plus `features`. */
export function mergeEnabledFeatures(...features: string[]): string {
  const current = app.commandLine.getSwitchValue('enable-features').split(',').filter(Boolean);
  return [...new Set([...current, ...features])].join(',');
}

/** Must be called before the app is ready. */
export function configureChromium(): void {
  // The AppImage's launcher passes --no-sandbox where user namespaces are unavailable. `enableSandbox` would
  // remove the switch, and child processes would then require a sandbox that cannot start.
  if (!app.commandLine.hasSwitch('no-sandbox')) app.enableSandbox();
  // Some Electron releases do not isolate a custom scheme, and builds would then have one thread.
  app.commandLine.appendSwitch('enable-features', mergeEnabledFeatures('SharedArrayBuffer'));
  // Otherwise one GPU crash disables WebGPU until the next launch.
  app.disableDomainBlockingFor3DAPIs();
}
