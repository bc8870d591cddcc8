// The built page, copied to an empty directory and opened from disk.
import { readFileSync, writeFileSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { getExpectedBuild, vectors } from '../support/messages';
import { findSeriousViolations } from './axe';

const BUILD_COUNT = [...vectors.worlds, ...vectors.edges].flatMap(({ builds }) => builds).length;
const PAGE_HTML = readFileSync('out/package/vectors.html', 'utf8');

async function openVectorsPage(page, filter, text = PAGE_HTML) {
  const path = test.info().outputPath('vectors é.html');
  writeFileSync(path, text);
  await page.goto(`${pathToFileURL(path)}#${filter}`);
  return { status: page.getByRole('status'), summary: page.getByLabel('Summary') };
}

test('runs vectors on the CPU and the GPU, loads nothing, and copies a summary', async ({ page }) => {
  const unexpectedEvents = [];
  page.on('request', (request) => request.isNavigationRequest() || unexpectedEvents.push(request.url()));
  page.on('console', (message) => message.type() === 'error' && unexpectedEvents.push(message.text()));
  const { status, summary } = await openVectorsPage(page, 'odd-marks');
  await expect(status).toHaveText(`Passed the chosen worlds (4 of ${BUILD_COUNT}) on the CPU and the GPU.`);
  await expect(page.getByRole('row', { name: /^GPU, .*swiftshader/ })).toContainText('4 of 4');
  await expect(page.getByRole('row', { name: 'odd-marks 18³ passed passed' })).toBeVisible();
  await page.getByRole('button', { name: 'Copy summary' }).click();
  const clipboardText = await page.evaluate(() => navigator.clipboard.readText());
  expect(clipboardText).toBe(await summary.inputValue());
  expect(clipboardText).toMatch(/^GPU, .*swiftshader \(software\): 4 passed, 0 failed/m);
  expect(unexpectedEvents).toEqual([]);
  expect(await findSeriousViolations(page, 'main')).toEqual([]);
});

test('can be stopped, and without an adapter runs every vector on the CPU and reports the skipped GPU', async ({
  page,
}) => {
  await page.addInitScript(() => {
    // The adapter is first requested after the CPU's vectors, so only a complete run reaches this stub.
    navigator.gpu.requestAdapter = async () => null;
    addEventListener('DOMContentLoaded', () => document.querySelector('#run').click());
  });
  const { status, summary } = await openVectorsPage(page, '');
  await expect(status).toHaveText('Stopped before the end.');
  await expect(summary).toHaveValue(/^CPU, 1 thread: 0 passed, 0 failed/m);
  await page.getByRole('button', { name: 'Run again' }).click();
  await expect(status).toHaveText(`Passed all ${BUILD_COUNT} worlds on the CPU. The GPU was not checked.`, {
    timeout: 90_000,
  });
  await expect(summary).toHaveValue(/^GPU: skipped\. This browser offers no WebGPU adapter/m);
});

test('names a vector whose fingerprint does not match', async ({ page }) => {
  const { fingerprint } = getExpectedBuild('overlap', 'flat', 8);
  const hashScript = (text) =>
    createHash('sha256')
      .update(/<script type="module">(.*)<\/script>/s.exec(text)[1])
      .digest('base64');
  const alteredHtml = PAGE_HTML.replace(fingerprint, 'f00d');
  const { status, summary } = await openVectorsPage(
    page,
    'overlap 8',
    alteredHtml.replace(hashScript(PAGE_HTML), hashScript(alteredHtml)),
  );
  await expect(status).toHaveText('Failed: some answers are wrong.');
  await expect(page.getByRole('row', { name: 'overlap 8² failed failed' })).toBeVisible();
  await expect(page.getByRole('row', { name: 'overlap 8³ passed passed' })).toBeVisible();
  expect(await summary.inputValue()).toContain(`overlap 8²: fingerprint is "${fingerprint}", not "f00d"`);
});
