// The Electron entry point. Only code that needs Electron belongs in this directory.
import { join } from 'node:path';
import { app, nativeTheme } from 'electron';
import { createBackend } from '../api/backend';
import { readLayout } from '../api/layout-routes';
import { getDefaultLibraryDirectory } from '../paths';
import { chooseExportDirectory, ChosenFiles } from './chosen-files';
import { handleDownloads } from './downloads';
import { WebGpuOverride } from './force-webgpu';
import { acquireSingleInstanceLock, type LaunchRequest, listenForLaunches } from './launches';
import { disableDnsResolution, restrictSession } from './lockdown';
import { installMenu } from './menu';
import { RecentFiles } from './recent-files';
import { installCrashRecovery } from './crash-recovery';
import { registerScheme, serveScheme } from './page-channels';
import { syncRendererState } from './renderer-state';
import { StudioWindow } from './studio-window';
import { APP_ID, configureChromium, IS_MAC, IS_WINDOWS, LINK_SCHEME } from './system';

const buildDirectory = join(import.meta.dirname, '..');

function registerWithSystem(): void {
  app.setAboutPanelOptions({ applicationName: 'Ninety', applicationVersion: app.getVersion() });
  // In a checkout the executable is Electron itself, which must not become the handler for links.
  if (!app.isPackaged) return;
  if (IS_WINDOWS) app.setAppUserModelId(APP_ID);
  app.setAsDefaultProtocolClient(LINK_SCHEME);
}

/** Returns the handler for launch requests, including the first. */
function startApp(): (launch: LaunchRequest) => Promise<void> {
  const libraryDirectory = getDefaultLibraryDirectory();
  const studio = new StudioWindow(join(buildDirectory, 'preload', 'index.cjs'));
  const recent = new RecentFiles();
  const files = new ChosenFiles(studio, recent);
  const webGpuOverride = new WebGpuOverride(studio);
  const updateMenu = (): void => installMenu({ studio, files, recent, libraryDirectory, webGpuOverride });

  restrictSession();
  serveScheme(
    createBackend({
      rendererDirectory: join(buildDirectory, 'renderer'),
      libraryDirectory,
      exports: { directory: null, chooseDirectory: () => chooseExportDirectory(studio) },
    }),
  );
  registerWithSystem();
  nativeTheme.themeSource = readLayout(libraryDirectory).theme;
  handleDownloads(studio, recent);
  syncRendererState(studio, {
    onThemeChange: updateMenu,
    onMissingGpu: () => void webGpuOverride.offerRelaunch(),
  });
  installCrashRecovery(studio);
  studio.on('opened', updateMenu).on('closed', updateMenu);
  recent.on('changed', updateMenu);

  return async ({ link, paths }) => {
    studio.show();
    if (link !== undefined) studio.send({ kind: 'link', link });
    await files.sendToPage('open', paths);
  };
}

if (acquireSingleInstanceLock()) {
  registerScheme();
  disableDnsResolution();
  configureChromium();
  app.on('window-all-closed', () => {
    if (!IS_MAC) app.quit();
  });
  listenForLaunches(app.whenReady().then(startApp));
} else {
  app.quit();
}
