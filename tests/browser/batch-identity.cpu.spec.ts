import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readBatchReport } from '../support/batches';
import { runNinety } from '../support/command';
import { getVectorText } from '../support/messages';
import { expect, test } from './studio';

test('the open world updates its own files, and not those of another world with its name', async ({
  studio,
  page,
}) => {
  const directory = join(studio.directory, 'exports', 'maps');
  const sourcePath = join(studio.directory, 'valley.txt');
  writeFileSync(sourcePath, getVectorText('hills'));
  await runNinety(['batch', sourcePath, '--flat', '8', '--formats', 'raw', '--out', directory]);
  const readExport = (slug) => readFileSync(join(directory, `${slug}-flat-8.raw`));
  const originalBytes = readExport('valley');
  async function runBatch() {
    const { seed } = await studio.readMessage();
    await studio.openTab('Batch');
    await page.getByLabel('Flat sizes').fill('8');
    await page.getByLabel('Solid sizes').fill('');
    await page.getByLabel('Into').selectOption('maps');
    await studio.getButton('Build and export').click();
    await expect
      .poll(() => readBatchReport(directory))
      .toMatchObject({ cancelled: false, failures: [], jobs: [{ job: 'valley-2-flat-8', seed }] });
  }

  await page.reload();
  await runBatch();
  const { seed } = await studio.readMessage();
  await studio.openTab('Knobs');
  await studio.getButton('Another seed').click();
  expect((await studio.readMessage()).seed).not.toBe(seed);
  await runBatch();
  expect(readExport('valley')).toEqual(originalBytes);
});

test('a recipe that is not UTF-8 is rejected', async ({ studio, page }) => {
  const recipe = { format: 'ninety-recipe', formatVersion: 1, tags: ['Höhle'] };
  await studio.openTab('Batch');
  await studio.chooseFiles('Open recipe…', {
    name: 'r.json',
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify(recipe), 'latin1'),
  });
  await expect(page.getByText(/r\.json: .*not valid UTF-8/)).toBeVisible();
});
