import { readFileSync } from 'node:fs';
import { DEFAULT_RECIPE, serializeRecipe } from '#batch/plan/recipe';
import { DEFAULT_VOCABULARY } from '#core/vocabulary/vocabulary';
import { getVectorText } from '../support/messages';
import { expect, test } from './studio';

test('the layout and a chosen theme persist across a restart on a different port', async ({
  studio,
  page,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(page.locator('html')).toHaveClass('dark');
  const handle = page.getByRole('separator', { name: 'Resize message' });
  const defaultBox = await handle.boundingBox();
  await handle.press('ArrowRight');
  const movedBox = await handle.boundingBox();
  expect(movedBox.x).toBeGreaterThan(defaultBox.x + 50);
  await studio.getButton('Light theme').click();
  await studio.openTab('Materials');
  const readStoredLayout = async () => (await page.request.get(`${studio.server.address}api/layout`)).text();
  await expect.poll(readStoredLayout).toContain('materials');

  await studio.restart();
  expect(await handle.boundingBox()).toEqual(movedBox);
  await expect(page.getByRole('tabpanel', { name: 'Materials' })).toBeVisible();
  await expect(page.locator('html')).not.toHaveClass('dark');
});

test('a dropped world opens, several are imported, and a recipe fills the batch form', async ({
  studio,
  page,
}) => {
  async function dropFiles(files, hint) {
    const dataTransfer = await page.evaluateHandle((texts) => {
      const data = new DataTransfer();
      for (const [name, text] of Object.entries(texts)) data.items.add(new File([text], name));
      return data;
    }, files);
    await expect(async () => {
      await studio.editor.dispatchEvent('dragover', { dataTransfer });
      await expect(studio.getByTestId('drop-hint')).toContainText(hint, { timeout: 500 });
    }).toPass();
    await studio.editor.dispatchEvent('drop', { dataTransfer });
  }

  const world = readFileSync('tests/fixtures/world-v1.json', 'utf8');
  await dropFiles({ 'a.ninety': world }, 'Drop to open');
  await expect(page.getByLabel('World name')).toHaveValue(JSON.parse(world).name);
  await dropFiles({ 'a.ninety': world, 'b.txt': getVectorText('hills') }, 'import 2 files');
  await expect(studio.getByTestId('saved')).toHaveCount(2);
  const recipe = serializeRecipe({
    ...DEFAULT_RECIPE,
    worlds: [{ name: 'a', message: getVectorText('hills'), vocabulary: DEFAULT_VOCABULARY }],
    flat: [24, 40],
  });
  await dropFiles({ 'recipe.json': `\ufeff${recipe}` }, 'Drop to open');
  await expect(page.getByRole('tabpanel', { name: 'Batch' }).getByLabel('Flat')).toHaveValue('24, 40');
});

test('closing is blocked only by a running batch or by work that is not on disk', async ({
  studio,
  page,
}) => {
  const isUnloadBlocked = () =>
    page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await page.getByLabel('World name').fill('My work');
  await expect.poll(isUnloadBlocked).toBe(false);
  await studio.openTab('Batch');
  await page.getByLabel('Solid sizes').fill('256');
  await studio.getButton('Build and export').click();
  await expect.poll(isUnloadBlocked).toBe(true);
  await studio.getButton('Cancel').click();
  await expect.poll(isUnloadBlocked).toBe(false);

  await studio.server.stop();
  await page.getByLabel('World name').fill('Work with nowhere to go');
  expect(await isUnloadBlocked()).toBe(true);
});
