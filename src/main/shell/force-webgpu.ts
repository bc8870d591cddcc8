// Chromium's blocklist denies WebGPU to many Linux GPUs (electron#41763). This offers a relaunch that overrides it.
// The override is never stored, so a driver that fails under it affects one launch only.
import { spawn } from 'node:child_process';
import { app, type BrowserWindow, dialog, type Event } from 'electron';
import * as z from 'zod';
import { SettingsFile } from '../settings-file';
import type { StudioWindow } from './studio-window';
import { getSettingsPath, IS_LINUX, mergeEnabledFeatures } from './system';

const FORCE_SWITCH = 'enable-unsafe-webgpu';
const BUTTONS = ['Relaunch', 'Not now', 'Do not ask again'] as const;
/** Links and files are left out, because they have been opened already. */
const LAUNCH_SWITCHES = process.argv.slice(1).filter((argument) => argument.startsWith('--'));

/** For a repeated switch Chromium takes the last value, so the overrides follow the user's switches. */
function getRelaunchArguments(): string[] {
  // With Vulkan on native Wayland the window is invisible, so Vulkan requires X11 or XWayland.
  const vulkanSwitches = process.env.DISPLAY
    ? [
        '--ozone-platform=x11',
        '--use-angle=vulkan',
        `--enable-features=${mergeEnabledFeatures('Vulkan', 'VulkanFromANGLE')}`,
      ]
    : [];
  const appPath = app.isPackaged ? [] : [app.getAppPath()];
  return [...appPath, ...LAUNCH_SWITCHES, `--${FORCE_SWITCH}`, ...vulkanSwitches];
}

/** `app.relaunch` runs a helper from the AppImage's mount, which is gone once this process exits. */
function spawnReplacement(): void {
  const executable = (app.isPackaged && process.env.APPIMAGE) || process.execPath;
  app.releaseSingleInstanceLock();
  spawn(executable, getRelaunchArguments(), { detached: true, stdio: 'ignore' })
    .on('error', (error) => console.error(`Could not relaunch ${executable}: ${error.message}`))
    .unref();
}

/** Closes the window as the user would, so unsaved work or a running export can still cancel the relaunch. */
function relaunchAfterClose(window: BrowserWindow): void {
  // The listener that asks the user was registered earlier, and prevents the default to allow closing.
  window.webContents.once('will-prevent-unload', (event: Event) => {
    if (!event.defaultPrevented) app.off('will-quit', spawnReplacement);
  });
  app.off('will-quit', spawnReplacement).once('will-quit', spawnReplacement);
  window.close();
}

export class WebGpuOverride {
  readonly isAvailable = IS_LINUX && !app.commandLine.hasSwitch(FORCE_SWITCH);
  private readonly settings = new SettingsFile(
    getSettingsPath('webgpu'),
    z.object({ offerRelaunch: z.boolean() }),
  );
  private hasOffered = false;

  constructor(private readonly studio: StudioWindow) {}

  relaunchApp(): void {
    relaunchAfterClose(this.studio.show());
  }

  /** Shows a dialog at most once for each launch. */
  async offerRelaunch(): Promise<void> {
    if (!this.isAvailable || this.hasOffered) return;
    this.hasOffered = true;
    if (this.settings.read()?.offerRelaunch === false) return;
    const { response } = await dialog.showMessageBox(this.studio.show(), {
      type: 'question',
      message: 'WebGPU found no graphics card. Relaunch with WebGPU forced?',
      detail:
        'Chromium disables WebGPU for many Linux drivers. The glow, the 3D preview and play need it. ' +
        'If the driver is unstable, quit and start Ninety again. This command is also in the View menu.',
      buttons: [...BUTTONS],
      // The dialog can appear during typing, when Enter must not close the window.
      defaultId: BUTTONS.indexOf('Not now'),
      cancelId: BUTTONS.indexOf('Not now'),
      noLink: true,
    });
    if (BUTTONS[response] === 'Relaunch') this.relaunchApp();
    if (BUTTONS[response] === 'Do not ask again') this.settings.write({ offerRelaunch: false });
  }
}
