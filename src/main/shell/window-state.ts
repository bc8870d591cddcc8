// Saves and restores the window's bounds. Electron's `windowStatePersistence` is still experimental.
import { type BrowserWindow, type Rectangle, screen } from 'electron';
import * as z from 'zod';
import { roundAndClamp } from '#core/util/round-and-clamp';
import { SettingsFile } from '../settings-file';
import { getSettingsPath } from './system';

const DEFAULT_SIZE = { width: 1366, height: 820 };
const MIN_SIZE = { width: 960, height: 600 };

const lengthSchema = z.int32().positive();
const windowStateSchema = z.object({
  bounds: z.object({ x: z.int32(), y: z.int32(), width: lengthSchema, height: lengthSchema }),
  maximized: z.boolean(),
  fullScreen: z.boolean(),
});

export interface WindowState extends z.infer<typeof windowStateSchema> {
  readonly minSize: typeof MIN_SIZE;
}

function hasOverlap(a: Rectangle, b: Rectangle): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Fits the window inside a connected display, and centres it if the saved bounds overlap none. */
export function restoreWindowState(): WindowState {
  const saved = new SettingsFile(getSettingsPath('window'), windowStateSchema).read();
  const { workArea } = saved ? screen.getDisplayMatching(saved.bounds) : screen.getPrimaryDisplay();
  const requestedSize = saved?.bounds ?? DEFAULT_SIZE;
  const width = roundAndClamp(requestedSize.width, MIN_SIZE.width, workArea.width);
  const height = roundAndClamp(requestedSize.height, MIN_SIZE.height, workArea.height);
  const position =
    saved && hasOverlap(saved.bounds, workArea)
      ? saved.bounds
      : { x: workArea.x + (workArea.width - width) / 2, y: workArea.y + (workArea.height - height) / 2 };
  const x = roundAndClamp(position.x, workArea.x, workArea.x + workArea.width - width);
  const y = roundAndClamp(position.y, workArea.y, workArea.y + workArea.height - height);
  return {
    bounds: { x, y, width, height },
    minSize: { width: Math.min(MIN_SIZE.width, width), height: Math.min(MIN_SIZE.height, height) },
    maximized: saved?.maximized ?? false,
    fullScreen: saved?.fullScreen ?? false,
  };
}

export function saveWindowStateOnClose(window: BrowserWindow): void {
  const saveState = (): void =>
    new SettingsFile(getSettingsPath('window'), windowStateSchema).write({
      bounds: window.getNormalBounds(),
      maximized: window.isMaximized(),
      fullScreen: window.isFullScreen(),
    });
  window.on('close', saveState);
  // Windows shuts down without closing windows.
  window.on('session-end', saveState);
}
