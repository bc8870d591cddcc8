import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { SKIP_REASON, startStudioWithFakeBrowser } from '../support/fake-browser';
import { createTemporaryDirectory } from '../support/files';

async function startStudio(options) {
  const studio = await startStudioWithFakeBrowser(createTemporaryDirectory(onTestFinished), options);
  onTestFinished(() => studio.stop());
  return studio;
}
const waitForTarget = (studio) => vi.waitUntil(studio.getBrowserArguments, { timeout: 60_000 });

describe.skipIf(SKIP_REASON)(`opening the browser${SKIP_REASON && ` (skipped: ${SKIP_REASON})`}`, () => {
  it('passes a private file instead of the secret, and removes it after use', async () => {
    const studio = await startStudio();
    const target = await waitForTarget(studio);
    const { origin, pathname } = new URL(studio.address);
    expect(target).not.toContain(pathname.slice(1, -1));
    expect([target, dirname(target)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
    expect(readFileSync(target, 'utf8')).toContain(studio.address);
    // Snap's home interface excludes hidden directories.
    expect(relative(studio.home, target)).toMatch(/^[^.]/);

    expect((await fetch(origin)).status).toBe(403);
    expect(existsSync(target)).toBe(true);
    expect((await fetch(studio.address)).status).toBe(200);
    expect(readdirSync(studio.home)).toEqual([]);
  });

  it.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('removes an unused file and exits on %s', async (signal) => {
    const studio = await startStudio();
    expect(existsSync(await waitForTarget(studio))).toBe(true);
    expect(await studio.stop(signal)).toEqual([null, signal]);
    expect(readdirSync(studio.home)).toEqual([]);
  });

  it('uses the temporary directory if the home directory is not writable', async () => {
    const studio = await startStudio({ hasHome: false });
    expect(dirname(dirname(await waitForTarget(studio)))).toBe(studio.temporary);
  });

  it('reports a missing opener, leaves no file and keeps serving', async () => {
    const studio = await startStudio({ hasOpener: false });
    expect(String(await once(studio.child.stderr, 'data'))).toMatch(/Could not open a browser.*xdg-open/);
    expect(readdirSync(studio.home)).toEqual([]);
    expect((await fetch(studio.address)).status).toBe(200);
  });
});
