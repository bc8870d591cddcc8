// Opens the studio in Chromium, instrumented to record GPU submissions, frames and long tasks.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { type Browser, chromium, type Page } from '@playwright/test';
import { findChromium, SOFTWARE_WEBGPU_FLAGS } from '../scripts/chromium.ts';
import { createHomeEnvironment } from '../tests/support/home';
import { CLI_PATH } from './processes';

export interface PageMetrics {
  submissionCount: number;
  /** By pane: the start time of its last frame, and the time at which the adapter finished it. */
  frames: Record<string, { startTime: number; endTime: Promise<number> }>;
  longTasks: number[];
}

declare global {
  interface Window {
    metrics: PageMetrics;
  }
}

/** Runs in the page, before its own code. */
function instrumentPage(): void {
  const metrics: PageMetrics = (window.metrics = { submissionCount: 0, frames: {}, longTasks: [] });
  new PerformanceObserver((list) =>
    metrics.longTasks.push(...list.getEntries().map(({ duration }) => duration)),
  ).observe({ type: 'longtask' });
  /* eslint-disable @typescript-eslint/unbound-method -- they are called with their own `this` */
  const { submit } = GPUQueue.prototype;
  const { getCurrentTexture } = GPUCanvasContext.prototype;
  /* eslint-enable @typescript-eslint/unbound-method */
  GPUQueue.prototype.submit = function (buffers) {
    metrics.submissionCount++;
    return submit.call(this, buffers);
  };
  GPUCanvasContext.prototype.getCurrentTexture = function () {
    const pane = (this.canvas as HTMLCanvasElement).closest('section')?.ariaLabel ?? '';
    const queue = this.getConfiguration()?.device.queue;
    const endTime = Promise.resolve()
      .then(() => queue?.onSubmittedWorkDone())
      .then(() => performance.now());
    metrics.frames[pane] = { startTime: performance.now(), endTime };
    return getCurrentTexture.call(this);
  };
}

export async function waitUntilIdle(page: Page): Promise<void> {
  await page.waitForFunction(
    () => document.querySelector('.view-lines') && !document.querySelector('[aria-busy="true"]'),
  );
}

export async function withStudio(
  measure: (page: Page, browser: Browser) => Promise<void>,
  adapter: 'software' | 'none' = 'software',
): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), 'ninety-'));
  const env = { ...process.env, ...createHomeEnvironment(home) };
  const server = spawn(
    process.execPath,
    [CLI_PATH, 'studio', '--no-open', '--library', join(home, 'library')],
    { env },
  );
  try {
    const [address] = (await once(createInterface(server.stdout), 'line')) as string[];
    const browser = await chromium.launch({
      channel: 'chromium',
      executablePath: findChromium(),
      args: adapter === 'software' ? SOFTWARE_WEBGPU_FLAGS : ['--disable-gpu'],
    });
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    await page.addInitScript(instrumentPage);
    await page.goto(address);
    await waitUntilIdle(page);
    await measure(page, browser).finally(() => browser.close());
  } finally {
    server.kill();
    await once(server, 'close');
    rmSync(home, { recursive: true });
  }
}
