import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FORMAT_NAMES } from '#core/export/formats';
import { readBatchContents } from '../support/batches';
import { runNinety } from '../support/command';
import { getVectorText } from '../support/messages';
import { expect, test } from './studio';

async function fillForm(studio, tabName, fields) {
  await studio.openTab(tabName);
  for (const [label, text] of Object.entries(fields)) await studio.page.getByLabel(label).fill(text);
}

test('a tag is exported in every format, with the same bytes as the command line writes for its recipe', async ({
  studio,
  page,
}) => {
  const libraryDirectory = join(studio.directory, 'library');
  const world = JSON.parse(readFileSync(join(import.meta.dirname, '../fixtures/world-v1.json'), 'utf8'));
  mkdirSync(libraryDirectory, { recursive: true });
  for (const id of ['valley', 'haze'])
    writeFileSync(
      join(libraryDirectory, `${id}.json`),
      JSON.stringify({ ...world, id, name: 'Höhle', message: getVectorText(id), tags: ['act 1'] }),
    );
  await page.reload();
  // The solid haze's mesh is sent in several parts.
  await fillForm(studio, 'Batch', { 'Flat sizes': '64, 256', 'Solid sizes': '64', Enlarge: '2' });
  await page.getByRole('combobox', { name: 'Worlds' }).selectOption('tag:act 1');
  for (const format of FORMAT_NAMES) await page.getByLabel(format, { exact: true }).check();
  await expect(studio.getByTestId('estimate')).toHaveText(/^6 builds, about .* and .*B$/);
  await studio.getButton('Build and export').click();
  await expect(studio.getByTestId('batch-summary')).toContainText('6 builds', { timeout: 60_000 });

  const recipePath = await studio.downloadFile('Save recipe…');
  const cliDirectory = join(studio.directory, 'again');
  expect(
    (await runNinety(['batch', '--recipe', recipePath, '--library', libraryDirectory, '--out', cliDirectory]))
      .status,
  ).toBe(0);
  const [studioContents, cliContents] = [join(studio.directory, 'exports', 'act-1-1'), cliDirectory].map(
    readBatchContents,
  );
  expect(studioContents).toEqual(cliContents);

  await page.getByLabel('Into').selectOption('act-1-1');
  await page.getByLabel('Flat sizes').fill('64, 128, 256');
  // A hidden window gets no animation frames and throttled timers, so a batch must depend on neither.
  await studio.getButton('Build and export').evaluate((button) => {
    window.requestAnimationFrame = window.setTimeout = window.setInterval = () => 0;
    button.click();
  });
  await expect(studio.getByTestId('batch-summary')).toContainText('8 builds (6 up to date)');
});

test('a batch can be cancelled, and one that is killed is resumed after a restart', async ({
  studio,
  page,
}) => {
  const getBatchDirectory = (name) => join(studio.directory, 'exports', name);
  const hasWritten = (name, file) => () => existsSync(join(getBatchDirectory(name), file));
  await fillForm(studio, 'Batch', { 'Flat sizes': '64, 4097', 'Solid sizes': '' });
  await expect(studio.getByTestId('estimate')).toContainText('got 4097');
  await expect(studio.getButton('Build and export')).toBeDisabled();
  await page.getByLabel('Flat sizes').fill('64, 4096');
  await studio.getButton('Build and export').click();
  await expect.poll(hasWritten('valley-1', 'valley-flat-64.raw')).toBe(true);
  await expect(studio.getByTestId('time-left')).toHaveText(/^\d+ (s|min) left$/);
  await studio.getButton('Cancel').click();
  await expect(studio.getByTestId('batch-summary')).toContainText('Stopped after 1 build, 2 files');

  await fillForm(studio, 'Batch', { 'Flat sizes': '256', Seeds: '60' });
  await studio.getButton('Build and export').click();
  await expect.poll(hasWritten('valley-2', 'valley-flat-256.raw'), { intervals: [20] }).toBe(true);
  page.once('dialog', (dialog) => dialog.accept());
  await studio.restart();
  await studio.openTab('Batch');
  await page.getByText('valley-2 was not finished').getByRole('button', { name: 'Resume' }).click();
  await expect(studio.getByTestId('batch-summary')).toContainText(
    /^60 builds \(\d+ up to date\), 120 files/,
    {
      timeout: 60_000,
    },
  );
  expect(readdirSync(getBatchDirectory('valley-2'))).toHaveLength(122);
  await expect(page.getByRole('combobox', { name: 'Worlds' })).toHaveValue('open');
});

test('the drift report matches the command line, and its images zoom together in the studio and in the exported page', async ({
  studio,
  page,
  context,
}) => {
  const expectLinkedZoom = async (targetPage) => {
    const images = targetPage.locator('[data-test="drift-flat"] .strip').first().locator('img');
    const getZoomAndOffset = (locator) =>
      locator.evaluate((image) => {
        const [inner, outer] = [image, image.parentElement].map((element) => element.getBoundingClientRect());
        return [inner.width, outer.x - inner.x].map((length) => Number((length / outer.width).toFixed(1)));
      });
    expect(await getZoomAndOffset(images.last())).toEqual([1, 0]);
    const { width } = await images.first().boundingBox();
    await images.first().dblclick({ position: { x: 0.8 * width, y: 20 } });
    expect(await getZoomAndOffset(images.last())).toEqual([2, 0.8]);
    expect(await images.evaluateAll((elements) => elements.map(({ naturalWidth }) => naturalWidth))).toEqual([
      32, 64, 128,
    ]);
  };

  await fillForm(studio, 'Drift', {
    'Flat sizes': '32, 64, 128',
    'Solid sizes': '16, 32',
    'Other budgets': '40',
  });
  await studio.getButton('Measure drift').click();
  await expect(studio.getByTestId('drift-solid')).toContainText(
    /too small to stand.*Stage 1 is frozen.*Budgets at 32³/s,
    { timeout: 60_000 },
  );
  await expect(studio.getByTestId('drift-flat')).toContainText('The layout differs');
  const { json } = await runNinety(
    'drift valley --flat 32,64,128 --solid 16,32 --budgets 40 --json'.split(' '),
  );
  expect({
    ...JSON.parse(readFileSync(await studio.downloadFile('Save JSON'), 'utf8')),
    exceeded: [],
    problems: [],
  }).toEqual(json);

  await page.getByLabel('Flat reference').selectOption('32');
  await expect(studio.getByTestId('drift-flat').locator('figcaption').first()).toHaveText('32² reference');
  await studio.getButton('Fill the window with the report').click();
  await expectLinkedZoom(page);
  const exportedPage = await context.newPage();
  await exportedPage.goto(`file://${await studio.downloadFile('Save HTML')}`);
  await expectLinkedZoom(exportedPage);

  await page.bringToFront();
  await page.keyboard.press('Escape');
  await studio.replaceToken('EB', 'C8');
  await expect(page.getByRole('region', { name: 'Drift report' })).toContainText('Stale');
});

test('a crash of the build worker ends the batch with its error, and the next batch runs', async ({
  studio,
  page,
}) => {
  await fillForm(studio, 'Batch', { 'Flat sizes': '', 'Solid sizes': '256' });
  await studio.getButton('Build and export').click();
  await expect(page.getByRole('tab', { name: /Batch · [1-9]/ })).toBeVisible();
  const buildWorker = page.workers().find((worker) => worker.url().includes('build.worker'));
  await buildWorker.evaluate(() => void setTimeout(() => reportError(new Error('Planted'))));
  await expect(studio.getByTestId('toast')).toContainText('Planted');

  await fillForm(studio, 'Batch', { 'Solid sizes': '16' });
  await studio.getButton('Build and export').click();
  await expect(studio.getByTestId('batch-summary')).toContainText('1 build');
});
