import { defineConfig } from '@playwright/test';
import { findChromium, SOFTWARE_WEBGPU_FLAGS } from './scripts/chromium.ts';

const executablePath = findChromium();
/** `no-webgpu` tests the fallback. The others need no GPU, and run much faster without the software adapter. */
const NO_GPU_SPECS = [
  'no-webgpu',
  'desktop',
  'frame',
  'every-view',
  'receiver',
  'batch',

  'explore',
  '*.cpu',
].map((name) => `${name}.spec.ts`);

export default defineConfig({
  testDir: 'tests/browser',
  // Builds and the software adapter each use every core.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  forbidOnly: !!process.env.CI,
  use: {
    channel: 'chromium',
    viewport: { width: 1366, height: 768 },
    permissions: ['clipboard-read', 'clipboard-write'],
  },
  projects: [
    {
      name: 'webgpu',
      testIgnore: [...NO_GPU_SPECS, 'electron.spec.ts'],
      use: { launchOptions: { executablePath, args: SOFTWARE_WEBGPU_FLAGS } },
    },
    {
      name: 'no webgpu',
      testMatch: NO_GPU_SPECS,
      use: { launchOptions: { executablePath, args: ['--disable-gpu'] } },
    },
    { name: 'electron', testMatch: 'electron.spec.ts' },
  ],
});
