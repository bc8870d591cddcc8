// Covers the GPU views, which every-view.spec.ts cannot check because it runs without WebGPU.
import { findSeriousViolations } from './axe';
import { expect, isGreen, isPink, test } from './studio';

const isOre = (r, g, b) => r > g + 40 && g > b + 25;

test('the solid view clips, hides materials, X-rays, picks and saves, and is accessible', async ({
  studio,
  page,
}) => {
  await expect(studio.getByTestId('adapter')).toContainText('WebGPU:');
  await studio.expectVector('valley', 'solid', 64);
  const pollPixelFraction = (predicate) =>
    expect.poll(async () => (await studio.capturePane('Solid')).getPixelFraction(predicate));
  const checkRadio = (name) => page.getByRole('radio', { name }).check();
  await studio.getButton('View controls').press('Enter');
  await expect(page.getByLabel('Tidy')).toBeChecked();
  expect(
    await findSeriousViolations(page, '[aria-label="Solid"], [aria-label="Glow"], [role="dialog"], footer'),
  ).toEqual([]);

  await test.step('the seam is occluded until X-ray mode or the material toggles reveal it', async () => {
    await pollPixelFraction(isOre).toBeLessThan(0.003);
    await checkRadio('X-ray');
    await pollPixelFraction(isOre).toBeGreaterThan(0.006);
    await checkRadio('Lit');
    for (const name of ['soil', 'rock']) await page.getByRole('checkbox', { name }).uncheck();
    await pollPixelFraction(isGreen).toBeLessThan(0.001);
    await pollPixelFraction(isOre).toBeGreaterThan(0.006);
    await expect(studio.getByTestId('left-out')).toContainText('Without soil, rock.');
    await studio.getButton('Show all').click();
  });

  await test.step('the keyboard cursor reaches the seam in a clipped view, and selects and highlights its mark', async () => {
    await checkRadio('Isometric');
    await page.getByLabel('Greatest z shown').fill('11');
    await page.getByLabel('Least x shown').fill('20');
    await studio.getPane('Solid').locator('canvas').focus();
    for (let count = 0; count < 9; count++) await page.keyboard.press('ArrowDown');
    for (const key of ['s', 'Shift+S', 'Shift+A', 's', 's', 'a', 'a']) await page.keyboard.press(key);
    await expect(studio.getByTestId('pointed')).toHaveText(/^x \d+, y \d+, z 11: ore, mark 2$/);
    await pollPixelFraction(isPink).toBe(0);
    await page.keyboard.press('Enter');
    await pollPixelFraction(isPink).toBeGreaterThan(0.0002);
    await studio.openTab('Marks');
    await expect(page.getByRole('button', { name: /^2 ore/ })).toHaveAttribute('aria-pressed', 'true');
  });

  await test.step('the view is saved, larger than its pane and with a transparent background', async () => {
    await studio.getButton('Show all').click();
    await studio.getButton('View controls').click();
    await studio.getButton('Reset the view').click();
    await page.getByLabel('Backdrop').uncheck();
    const { name, width, height, getPixel } = await studio.downloadImage(studio.getButton('Save as PNG'));
    expect([name, Math.min(width, height)]).toEqual(['valley-solid-lit.png', 720]);
    expect([getPixel(5, 5)[3], getPixel(300, 400)[3], isGreen(...getPixel(300, 400))]).toEqual([
      0,
      255,
      true,
    ]);
  });
});
