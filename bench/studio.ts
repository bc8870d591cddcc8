// The studio's input latency, idle cost and memory use.
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Browser, Page } from '@playwright/test';
import { toGrid } from '../src/core/receiver/grid';
import { getReferenceBytes } from './inputs';
import { waitUntilIdle, withStudio } from './page';
import { computeMedian, timeRealize } from './processes';

async function readBuildSeconds(page: Page, shape: string): Promise<number> {
  return Number(await page.locator(`[data-test="timing-${shape}"]`).getAttribute('data-seconds'));
}

/** From the key press until both previews are built and the adapter has drawn them. */
async function timeKey(page: Page, key: string): Promise<number> {
  const latencyHandle = await page.evaluateHandle(() => {
    const measureLatency = async ({ timeStamp }: Event): Promise<number> => {
      const drawn = ['Flat', 'Solid'].map(async (pane) => {
        const isBuilding = (): boolean =>
          document.querySelector(`section[aria-label="${pane}"]`)?.ariaBusy === 'true';
        do await new Promise(requestAnimationFrame);
        while (isBuilding() || window.metrics.frames[pane].startTime < timeStamp + 20);
        return window.metrics.frames[pane].endTime;
      });
      return Math.max(...(await Promise.all(drawn))) - timeStamp;
    };
    return [
      new Promise<Event>((resolve) =>
        addEventListener('keydown', resolve, { once: true, capture: true }),
      ).then(measureLatency),
    ];
  });
  await page.keyboard.press(key);
  return latencyHandle.evaluate(([elapsedMs]) => elapsedMs);
}

async function measureEdits(page: Page): Promise<void> {
  const edits: { totalMs: number; buildMs: number }[] = [];
  for (const digit of '123456789') {
    await page.locator('.view-lines .field-seed').dblclick({ position: { x: 6, y: 6 } });
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('Shift+ArrowLeft');
    await page.waitForTimeout(400);
    const totalMs = await timeKey(page, digit);
    edits.push({
      totalMs,
      buildMs: 1000 * ((await readBuildSeconds(page, 'flat')) + (await readBuildSeconds(page, 'solid'))),
    });
  }
  const buildMs = computeMedian(edits.map((edit) => edit.buildMs));
  const overheadMs = computeMedian(edits.map((edit) => edit.totalMs - edit.buildMs));
  console.log(
    `An edit to valley, until 256² and 64³ are drawn: their builds (${buildMs.toFixed(0)} ms) and ${overheadMs.toFixed(0)} ms`,
  );
}

async function measureDrag(
  page: Page,
  label: string,
  start: { x: number; y: number },
  distance: number,
): Promise<void> {
  await waitUntilIdle(page);
  const before = await page.locator('[data-test="timing-flat"]').getAttribute('title');
  await page.mouse.move(start.x, start.y);
  await page.evaluate(() => (window.metrics.longTasks.length = 0));
  await page.mouse.down();
  for (const end of [distance, 0, distance]) await page.mouse.move(start.x + end, start.y, { steps: 40 });
  await page.mouse.up();
  await waitUntilIdle(page);
  if (before === (await page.locator('[data-test="timing-flat"]').getAttribute('title')))
    throw new Error(`Dragging ${label} did not change the flat preview.`);
  const tasks = await page.evaluate(() => window.metrics.longTasks);
  console.log(
    `Dragging ${label}: ${tasks.length === 0 ? 'no task over 50 ms' : `${tasks.length} over 50 ms, the longest ${Math.max(...tasks)} ms`}`,
  );
}

async function measureDrags(page: Page): Promise<void> {
  for (const editor of ['Bytes', 'Source']) {
    await page.getByRole('tab', { name: editor }).click();
    await page.getByRole('tab', { name: 'Knobs' }).click();
    const slider = await page
      .getByLabel(editor === 'Bytes' ? 'grain' : 'abundance soil', { exact: true })
      .boundingBox();
    const view = await page
      .getByRole('region', { name: 'Flat', exact: true })
      .locator('canvas')
      .boundingBox();
    if (!slider || !view) throw new Error('The slider or the flat preview has no bounding box.');
    await measureDrag(
      page,
      `a knob, with ${editor} open`,
      { x: slider.x + 0.9 * slider.width, y: slider.y + slider.height / 2 },
      -0.3 * slider.width,
    );
    // The cave of `valley`, which the first drag moves to where the second finds it.
    const x = view.x + (editor === 'Bytes' ? 0.25 : 0.35) * view.width;
    await measureDrag(
      page,
      `a mark, with ${editor} open`,
      { x, y: view.y + 0.66 * view.height },
      0.1 * view.width,
    );
  }
}

/** Summed over the browser's processes. Memory is RssAnon, which is available only on Linux. */
async function readBrowserUsage(browser: Browser): Promise<{ cpuSeconds: number; megabytes: number }> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const readKilobytes = (pid: number): number =>
    Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
  return {
    cpuSeconds: processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0),
    megabytes:
      process.platform === 'linux'
        ? Math.round(processInfo.reduce((sum, { id }) => sum + readKilobytes(id), 0) / 1000)
        : NaN,
  };
}

async function measureIdle(page: Page, browser: Browser): Promise<void> {
  const IDLE_SECONDS = 10;
  await waitUntilIdle(page);
  await page.waitForTimeout(3000);
  const before = await readBrowserUsage(browser);
  const initialSubmissionCount = await page.evaluate(() => window.metrics.submissionCount);
  await page.waitForTimeout(1000 * IDLE_SECONDS);
  const cpuPercentage =
    (100 * ((await readBrowserUsage(browser)).cpuSeconds - before.cpuSeconds)) / IDLE_SECONDS;
  const submissions = (await page.evaluate(() => window.metrics.submissionCount)) - initialSubmissionCount;
  console.log(
    `Idle: the whole browser uses ${cpuPercentage.toFixed(1)}% of a core, and makes ${submissions} GPU submissions`,
  );
}

async function measureMemory(page: Page, browser: Browser): Promise<void> {
  const session = await page.context().newCDPSession(page);
  await page.getByRole('tab', { name: 'Knobs' }).click();
  const samples = [];
  for (let edits = 1; edits <= 600; edits++) {
    await page.getByRole('button', { name: 'Another seed' }).click();
    await page.waitForFunction(() => !document.querySelector('section[aria-busy="true"]'));
    if (edits % 250 !== 100) continue;
    await waitUntilIdle(page);
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize } = await session.send('Runtime.getHeapUsage');
    samples.push(
      `${(usedSize / 1e6).toFixed(1)} and ${(await readBrowserUsage(browser)).megabytes} MB after ${edits}`,
    );
  }
  console.log(`The page's heap, and the whole browser: ${samples.join(', ')} edits`);
}

async function compareWithCommandLine(page: Page): Promise<void> {
  for (const grid of [
    { shape: 'flat', size: 1024 },
    { shape: 'solid', size: 128 },
  ] as const) {
    const ratios = [];
    const picker = page.getByLabel(`Size of the ${grid.shape} preview`);
    for (let round = 0; round < 5; round++) {
      for (const size of [64, grid.size])
        await picker.selectOption(String(size)).then(() => waitUntilIdle(page));
      await page.waitForTimeout(1000);
      ratios.push(
        (await readBuildSeconds(page, grid.shape)) /
          timeRealize(getReferenceBytes('valley'), toGrid(grid), availableParallelism()).seconds,
      );
    }
    console.log(
      `valley, ${grid.shape} ${grid.size}: the studio takes ${computeMedian(ratios).toFixed(2)} × the command line`,
    );
  }
}

export async function benchStudio(): Promise<void> {
  await withStudio(async (page, browser) => {
    await measureEdits(page);
    await measureIdle(page, browser);
  });
  // A software adapter shares the cores with the page and the builds, as a graphics card would not.
  for (const adapter of ['none', 'software'] as const) {
    console.log(`WebGPU adapter: ${adapter}`);
    await withStudio(measureDrags, adapter);
    await withStudio(compareWithCommandLine, adapter);
  }
}

export function benchStudioMemory(): Promise<void> {
  return withStudio(measureMemory);
}
