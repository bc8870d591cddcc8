import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_VOCABULARY, getMaterialRgb } from '#core/vocabulary/vocabulary';
import { sha256 } from '../support/files';
import { getExpectedBuild } from '../support/messages';
import { expect, isGreen, isPink, test } from './studio';

const COLOURS = DEFAULT_VOCABULARY.map((material) => String([...getMaterialRgb(material), 255]));

test('without WebGPU the studio shows a notice, and edits, builds, shows slices and exports', async ({
  studio,
  page,
}) => {
  await expect(studio.getByTestId('adapter')).toContainText('No WebGPU');
  await expect(studio.getPane('Glow')).toContainText('need WebGPU');
  await studio.expectVector('valley', 'flat', 256);
  await studio.expectVector('valley', 'solid', 64);
  expect((await studio.capturePane('Flat')).getPixelFraction(isGreen)).toBeCloseTo(0.26, 1);

  const getGreenFraction = async (z) => {
    await page.getByLabel('Slice').fill(z);
    return (await studio.capturePane('Solid')).getPixelFraction(isGreen);
  };
  expect(await getGreenFraction('32')).toBeGreaterThan(0.7);
  expect(await getGreenFraction('0')).toBeLessThan(0.05);

  await page.getByRole('tab', { name: 'Batch' }).click();
  await studio.getButton('Build and export').click();
  await expect(studio.getByTestId('batch-summary')).toContainText('5 builds, 10 files');
  const raw = readFileSync(join(studio.directory, 'exports', 'valley-1', 'valley-solid-64.raw'));
  expect(sha256(raw)).toBe(getExpectedBuild('valley', 'solid', 64).fingerprint);

  const initialCapture = await studio.capturePane('Flat');
  await studio.replaceToken('EB', '40');
  await expect(studio.getByTestId('status')).toContainText('sampled');
  await expect
    .poll(async () => (await studio.capturePane('Flat')).data.equals(initialCapture.data))
    .toBe(false);
});

test('without WebGPU the flat view tiles, picks and saves, and vertical slices work', async ({
  studio,
  page,
}) => {
  await studio.expectVector('valley', 'flat', 256);
  const flatPane = studio.getPane('Flat');
  const { name, width, height, getPixel } = await studio.downloadImage(
    flatPane.getByLabel('Save the view as PNG'),
  );
  expect([name, width, height]).toEqual(['valley-flat.png', 1024, 1024]);
  const cells = new Uint8Array(256 ** 2).map((_, i) =>
    COLOURS.indexOf(String(getPixel(4 * (i % 256) + (i % 4), 4 * (i >> 8) + (i % 3)))),
  );
  expect(sha256(cells)).toBe(getExpectedBuild('valley', 'flat', 256).fingerprint);

  await flatPane.getByLabel('Tile, to show the wrap').click();
  const worldBox = await flatPane.getByRole('application').boundingBox();
  for (const tile of [0, 1]) {
    await page.mouse.move(worldBox.x + (tile + 0.25) * worldBox.width, worldBox.y + 0.66 * worldBox.width);
    await expect(studio.getByTestId('pointed')).toHaveText(/^x 6[2-5], y 1(6[7-9]|70): air, mark 5$/);
  }
  expect((await studio.capturePane('Flat')).getPixelFraction(isGreen)).toBeCloseTo(0.135, 1.5);

  await studio.expectVector('valley', 'solid', 64);
  await studio.getButton('View controls').click();
  await page.getByRole('radio', { name: 'Across y' }).check();
  await page.getByRole('slider', { name: 'Slice' }).fill('44');
  await studio.getPane('Solid').getByRole('application').focus();
  for (const key of ['s', 'Shift+S', 'Shift+S', 's', 's', 's']) await page.keyboard.press(key);
  await expect(studio.getPane('Solid').locator('[data-test="pointed"]')).toHaveText(
    /^x 3[12], y 44, z 1[23]: ore, mark 2$/,
  );

  await test.step('a slice outlines the marks', async () => {
    const pollPinkFraction = () =>
      expect.poll(async () => (await studio.capturePane('Solid')).getPixelFraction(isPink));
    await pollPinkFraction().toBe(0);
    await page.getByLabel('Highlight marks').check();
    await pollPinkFraction().toBeGreaterThan(0.002);
  });

  await test.step('opening another world resets the clipping and the hidden materials', async () => {
    await page.getByRole('checkbox', { name: 'soil' }).uncheck();
    await page.getByRole('radio', { name: 'Plan' }).check();
    await page.getByRole('slider', { name: 'Cut' }).fill('9');
    await expect(studio.getByTestId('left-out')).toContainText('Without soil');
    await studio.getButton('hills').click();
    await expect(studio.getByTestId('left-out')).toHaveCount(0);
    await expect(page.getByRole('slider', { name: 'Cut' })).toHaveValue('63');
  });
});
