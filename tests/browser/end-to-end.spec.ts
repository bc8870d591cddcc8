import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { runNinety } from '../support/command';
import { sha256 } from '../support/files';
import { getVectorBytes, getExpectedBuild, getVectorText } from '../support/messages';
import { expect, isBlue, isGreen, test } from './studio';

test('paste, preview, edit, save, restart, reopen and export', async ({ studio, page }) => {
  const editedMessage = Buffer.from(getVectorBytes('valley').with(24, 0xc8)).toString('base64url');
  const cliBuild = await runNinety([
    'realize',
    editedMessage,
    '--shape',
    'flat',
    '--size',
    '256',
    '--engine',
    'reference',
    '--json',
  ]);
  const { fingerprint } = cliBuild.json;
  let initialCaptures;

  await test.step('pasting valley gives the vectors’ fingerprints', async () => {
    await studio.getButton('hills').click();
    await studio.expectVector('hills', 'flat', 256);
    await studio.editor.click();
    await studio.paste(getVectorText('valley'));
    await studio.expectVector('valley', 'flat', 256);
    await studio.expectVector('valley', 'solid', 64);
    await expect(page.getByLabel('World name')).toHaveValue('valley');
    await expect(studio.getByTestId('engine')).toHaveText(/^CPU, \d+ threads?$/);
    await expect(studio.getByTestId('adapter')).toContainText('swiftshader');
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  });

  await test.step('all three previews render', async () => {
    await expect(studio.getPane('Glow').locator('canvas')).toHaveAttribute('aria-busy', 'false');
    initialCaptures = {
      Flat: await studio.capturePane('Flat'),
      Solid: await studio.capturePane('Solid'),
      Glow: await studio.capturePane('Glow'),
    };
    const { counts } = getExpectedBuild('valley', 'flat', 256);
    // The world leaves a margin in its pane.
    const getExpectedFraction = (material) => (0.85 * counts[material]) / 256 ** 2;
    expect(initialCaptures.Flat.getPixelFraction(isGreen)).toBeCloseTo(getExpectedFraction(3), 1);
    expect(initialCaptures.Flat.getPixelFraction(isBlue)).toBeCloseTo(getExpectedFraction(1), 1);
    expect(initialCaptures.Solid.getPixelFraction(isGreen)).toBeGreaterThan(0.15);
    expect(initialCaptures.Solid.colourCount).toBeGreaterThan(100);
    expect(initialCaptures.Glow.colourCount).toBeGreaterThan(2000);
  });

  await test.step('one byte changes the world', async () => {
    await studio.replaceToken('EB', 'C8');
    await expect(studio.getFingerprint('flat')).toHaveText(fingerprint);
    await expect(studio.getFingerprint('solid')).not.toHaveText(
      getExpectedBuild('valley', 'solid', 64).fingerprint,
    );
    for (const name of Object.keys(initialCaptures))
      await expect
        .poll(async () => (await studio.capturePane(name)).data.equals(initialCaptures[name].data))
        .toBe(false);
  });

  await test.step('the saved world persists across a restart', async () => {
    await page.getByLabel('World name').fill('Warm <b>valley</b>');
    await expect(studio.getByTestId('standing')).toHaveText('Unsaved changes');
    await page.keyboard.press('ControlOrMeta+S');
    await expect(studio.getByTestId('standing')).toHaveText('Saved');
    await studio.restart();
    await studio.expectVector('valley', 'flat', 256);
    await studio.getButton('Warm <b>valley</b>').click();
    await expect(studio.getFingerprint('flat')).toHaveText(fingerprint);
  });

  await test.step('a batch writes it at several sizes and shows the drift', async () => {
    await page.getByRole('tab', { name: 'Batch' }).click();
    await page.getByLabel('Flat sizes').fill('64, 256');
    await page.getByLabel('Solid sizes').fill('32 64');
    await page.getByLabel('Seeds').fill('2');
    await studio.getButton('Build and export').click();
    await expect(studio.getByTestId('batch-summary')).toContainText('8 builds, 16 files');

    const outputDirectory = join(studio.directory, 'exports', 'warm-b-valley-b-1');
    const readOutput = (name) => readFileSync(join(outputDirectory, name));
    const report = JSON.parse(readOutput('report.json'));
    expect(readdirSync(outputDirectory)).toHaveLength(18);
    expect(report.jobs[0]).toMatchObject({ world: 'Warm <b>valley</b>', message: editedMessage });
    expect(sha256(readOutput('warm-b-valley-b-flat-256.raw'))).toBe(fingerprint);
    expect(PNG.sync.read(readOutput('warm-b-valley-b-flat-256.png')).width).toBe(256);
    await expect(studio.getByTestId('drift-flat').locator('.drift').first()).toHaveText(
      report.drift[0].sizes[0].drift.toFixed(2),
    );
    await expect(studio.getByTestId('drift-solid')).toContainText('too small');
  });
});
