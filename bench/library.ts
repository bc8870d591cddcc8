// Times a library of 1,000 and of 10,000 worlds, on the command line and in the studio.
import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Browser, chromium, type Page } from '@playwright/test';
import { findChromium } from '../scripts/chromium.ts';
import { serializeWorld } from '../src/core/world/stored-world';
import { createWorldContent, createWorldDocument, applyRevision } from '../src/core/world/world';
import { getReferenceBytes } from './inputs';
import { CLI_PATH, computeMedian } from './processes';

const WORDS = 'amber basalt cinder delta ember fjord glacier hollow island jade karst lagoon mesa'.split(' ');
const SOURCES = readdirSync('examples')
  .filter((file) => file.endsWith('.jsonc'))
  .map((file) => readFileSync(join('examples', file), 'utf8'));

/** Each world has its own seed, source text, notes, tags and up to four revisions. Returns the total size in bytes. */
function fillLibrary(directory: string, count: number): number {
  mkdirSync(directory, { recursive: true });
  let bytes = 0;
  for (let index = 0; index < count; index++) {
    const pickWord = (period: number): string => WORDS[Math.floor(index / period) % WORDS.length];
    const time = new Date(Date.UTC(2026, 0, 1) + index * 1e6).toISOString();
    const createContent = (revision: number): ReturnType<typeof createWorldContent> => {
      const message = getReferenceBytes(['valley', 'hills', 'crags'][index % 3]);
      message.writeUInt32BE(5 * index + revision, 1);
      return {
        ...createWorldContent(`${pickWord(1)} ${pickWord(13)} ${index}`, message.toString('base64url')),
        notes: `Like the ${pickWord(7)}, but lower.`,
        tags: [pickWord(3), pickWord(50)],
        source: SOURCES[index % SOURCES.length],
      };
    };
    let world = createWorldDocument(createContent(0), randomUUID(), time);
    for (let revision = 1; revision <= index % 5; revision++)
      world = applyRevision(world, createContent(revision), time);
    const text = serializeWorld(world);
    writeFileSync(join(directory, `world-${index}.json`), text);
    bytes += text.length;
  }
  return bytes;
}

function timeList(directory: string, env: NodeJS.ProcessEnv): number {
  const startTime = performance.now();
  const { status } = spawnSync(process.execPath, [CLI_PATH, 'library', 'list', '--library', directory], {
    env,
    stdio: 'ignore',
  });
  if (status !== 0) throw new Error(`“ninety library list” exited with status ${status}.`);
  return performance.now() - startTime;
}

/** The latency from each key press to the following frame. */
async function timeSearch(page: Page): Promise<number[]> {
  const times = await page.evaluateHandle(() => {
    const latencies: number[] = [];
    addEventListener('keydown', ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => latencies.push(performance.now() - timeStamp))),
    );
    return latencies;
  });
  await page.getByLabel('Search worlds').pressSequentially('glacier mesa 1', { delay: 200 });
  return times.jsonValue();
}

/** Measured from the back end's launch, in a browser that is already running. */
async function timeStudio(
  browser: Browser,
  directory: string,
  count: number,
  env: NodeJS.ProcessEnv,
): Promise<Record<string, number>> {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  const startTime = Date.now();
  const server = spawn(process.execPath, [CLI_PATH, 'studio', '--no-open', '--library', directory], { env });
  // The page reads the clock itself, as it may be too busy to respond immediately.
  const waitForText = async (text: string): Promise<number> => {
    const shownTime = await page.waitForFunction(
      (expectedText) =>
        document.querySelector('nav [role=rowgroup]')?.textContent.includes(expectedText) && Date.now(),
      text,
    );
    return Number(await shownTime.jsonValue()) - startTime;
  };
  try {
    const [address] = (await once(createInterface(server.stdout), 'line')) as string[];
    await page.goto(address, { waitUntil: 'commit' });
    const texts = count === 0 ? ['appear here'] : [' · ', `Library${count.toLocaleString('en')}`];
    const [firstRowsMs, allRowsMs = firstRowsMs] = await Promise.all(texts.map(waitForText));
    await page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'));
    const keyLatencies = await timeSearch(page);
    return {
      'first rows': firstRowsMs,
      'all rows': allRowsMs,
      'median key': computeMedian(keyLatencies),
      'slowest key': Math.max(...keyLatencies),
    };
  } finally {
    await page.close();
    server.kill();
  }
}

export async function benchLibrary(): Promise<void> {
  const root = mkdtempSync(join(tmpdir(), 'ninety-'));
  const home = join(root, 'home');
  const env = { ...process.env, HOME: home, XDG_CACHE_HOME: home, LOCALAPPDATA: home };
  // Without WebGPU, since a software adapter would use CPU cores that a hardware adapter leaves free.
  const browser = await chromium.launch({
    channel: 'chromium',
    executablePath: findChromium(),
    args: ['--disable-gpu'],
  });
  const rows: Record<string, Record<string, number>> = {};
  try {
    for (const count of [0, 1000, 10_000]) {
      const directory = join(root, String(count));
      const megabytes = (fillLibrary(directory, count) / 1e6).toFixed(0);
      // On some disks, files younger than two seconds are not indexed.
      await sleep(2100);
      for (const indexed of [false, true]) {
        const resetIndex = (): void => (indexed ? undefined : rmSync(home, { recursive: true, force: true }));
        const runs: Record<string, number>[] = [];
        for (let run = 0; run < 3; run++) {
          resetIndex();
          const studio = await timeStudio(browser, directory, count, env);
          resetIndex();
          runs.push({ list: timeList(directory, env), ...studio });
        }
        rows[`${count} (${megabytes} MB), ${indexed ? 'indexed' : 'no index'}`] = Object.fromEntries(
          Object.keys(runs[0]).map((key) => [key, Math.round(computeMedian(runs.map((run) => run[key])))]),
        );
      }
    }
  } finally {
    await browser.close();
    rmSync(root, { recursive: true });
  }
  console.log('Libraries, in milliseconds, to be read against the empty one');
  console.table(rows);
}
