import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function findOnPath(name: string): string | undefined {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((directory) => join(directory, name))
    .find((path) => existsSync(path));
}

/** Returns undefined if none is installed, in which case Playwright uses its own. */
export function findChromium(): string | undefined {
  const installed = ['chromium', 'chromium-browser', 'google-chrome'].map(findOnPath);
  return process.env.NINETY_CHROMIUM ?? installed.find((path) => path !== undefined);
}

/** WebGPU on the CPU, canvases included. With fewer flags the device is lost at the first frame. */
export const SOFTWARE_WEBGPU_FLAGS = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--use-angle=swiftshader',
];
