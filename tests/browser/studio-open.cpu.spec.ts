import { readdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { SKIP_REASON, startStudioWithFakeBrowser } from '../support/fake-browser';
import { createTemporaryDirectory } from '../support/files';

test('the file that `ninety studio` opens redirects to the studio', async ({ page }) => {
  test.skip(SKIP_REASON !== '', SKIP_REASON);
  await using cleanup = new AsyncDisposableStack();
  const studio = await startStudioWithFakeBrowser(
    createTemporaryDirectory((remove) => cleanup.defer(remove)),
  );
  cleanup.defer(() => studio.stop());

  await expect.poll(studio.getBrowserArguments).not.toBe('');
  await page.goto(pathToFileURL(studio.getBrowserArguments()).href, { waitUntil: 'commit' });
  await expect(page.getByLabel('World name')).toHaveValue('valley');
  expect(page.url()).toBe(studio.address);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  expect(readdirSync(studio.home)).toEqual([]);
});
