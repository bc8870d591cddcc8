import { getVectorText } from '../support/messages';
import { expect, isGreen, test } from './studio';

for (const [engine, label] of [
  ['gpu', /^GPU, .*swiftshader/],
  ['reference', /^Reference$/],
]) {
  test(`the ${engine} engine builds the vectors in the window`, async ({ studio, page }) => {
    await page.getByLabel('Size of the flat preview').selectOption('64');
    await page.getByLabel('Size of the solid preview').selectOption('32');
    await page.getByLabel('Engine').selectOption(engine);
    await studio.getButton('three-stage').click();
    await studio.expectVector('three-stage', 'flat', 64);
    await studio.expectVector('three-stage', 'solid', 32);
    await expect(studio.getByTestId('engine')).toHaveText(label);
  });
}

test('the CPU engine works without shared memory', async ({ studio, page }) => {
  await page.route(studio.server.address, async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      headers: { ...response.headers(), 'cross-origin-opener-policy': 'unsafe-none' },
    });
  });
  await page.reload();
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
  await studio.expectVector('valley', 'solid', 64);
  await expect(studio.getByTestId('engine')).toHaveText('CPU, 1 thread');
});

test('any even size can be picked', async ({ studio, page }) => {
  await studio.paste(getVectorText('overlap'));
  const sizePicker = page.getByLabel('Size of the flat preview');
  for (const size of ['51', '50']) {
    await sizePicker.selectOption('Other…');
    await sizePicker.fill(size);
    await sizePicker.press('Enter');
  }
  await expect(studio.getByTestId('toast')).toContainText('got 51');
  await studio.expectVector('overlap', 'flat', 50);
});

test('a slow preview falls back to a smaller size with a notice, and is superseded by the next edit', async ({
  studio,
  page,
}) => {
  await page.getByLabel('Size of the flat preview').selectOption('4096');
  await expect(studio.getByTestId('stand-in')).toContainText(/Shown at \d+². 4096² takes about/);
  await studio.getButton('Build it').click();
  await expect(studio.getByTestId('stand-in')).toContainText('Building 4096²');
  await page.getByLabel('World name').fill('renamed');
  await page.getByLabel('Size of the solid preview').selectOption('32');
  await studio.expectVector('valley', 'solid', 32);
  await expect(studio.getByTestId('stand-in')).toContainText('Building 4096²');
  await studio.getButton('Undo').click();
  await studio.getButton('crags').click();
  await studio.expectVector('crags', 'solid', 32);
  await page.getByLabel('Size of the flat preview').selectOption('256');
  await studio.expectVector('crags', 'flat', 256);
});

test('the solid rotates, pans and zooms, is idle once refined, and can fill the window', async ({
  studio,
  page,
}) => {
  await studio.expectVector('valley', 'solid', 64);
  const canvas = studio.getPane('Solid').locator('canvas');
  await expect(canvas).toHaveAttribute('aria-busy', 'false');
  const capture = await studio.capturePane('Solid');
  expect(capture.colourCount).toBeGreaterThan(1000);

  const readHoveredCell = async () => {
    await canvas.hover({ position: { x: 120, y: 170 } });
    return studio.getByTestId('pointed').textContent();
  };
  const cells = [await readHoveredCell()];
  await canvas.dragTo(canvas, { sourcePosition: { x: 50, y: 50 }, targetPosition: { x: 150, y: 70 } });
  cells.push(await readHoveredCell());
  for (const key of ['ArrowLeft', 'Shift+ArrowUp'])
    cells.push(await page.keyboard.press(key).then(readHoveredCell));
  expect(new Set(cells).size).toBe(4);
  await page.keyboard.press('Home');
  expect(await readHoveredCell()).toBe(cells[0]);
  for (let count = 0; count < 6; count++) await page.keyboard.press('+');
  await expect
    .poll(async () => (await studio.capturePane('Solid')).getPixelFraction(isGreen))
    .toBeGreaterThan(0.5);

  await studio.getPane('Solid').getByLabel('Fill the window').click();
  expect((await canvas.boundingBox()).width).toBe(1366);
  await expect(studio.getPane('Solid').getByRole('radio', { name: 'X-ray' })).toBeVisible();
  await page.keyboard.press('Escape');
  expect((await canvas.boundingBox()).width).toBeLessThan(400);
});
