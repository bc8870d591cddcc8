import { getExpectedBuild } from '../support/messages';
import { expect, test } from './studio';

const VALLEY_FINGERPRINT = getExpectedBuild('valley', 'flat', 256).fingerprint;

async function openPanel(page, name) {
  await page.getByRole('tab', { name }).click();
  return page.getByRole('tabpanel', { name });
}

async function waitForTiles(panel) {
  const sheet = panel.getByRole('group', { name: 'Sheet' });
  await expect(sheet.getByRole('button')).toHaveCount(12);
  await expect(sheet).toHaveAttribute('aria-busy', 'false');
  return sheet.getByRole('button');
}

const getTileLabels = (tiles) =>
  tiles.evaluateAll((elements) => elements.map((tile) => tile.ariaDescription));

test('Mutate respects locks, ranks its sheet, and applies and reverts a variant', async ({
  studio,
  page,
}) => {
  const panel = await openPanel(page, 'Explore');
  await waitForTiles(panel);
  for (const group of ['abundance', 'gravity', 'affinity', 'settling', 'marks'])
    await panel.getByRole('button', { name: `Lock ${group}` }).click();
  await expect(panel.getByRole('button', { name: 'Vary this world' })).toBeDisabled();
  await panel.getByRole('button', { name: 'Lock gravity' }).click();
  await panel.getByRole('radio', { name: 'Bold' }).check();

  const tiles = await waitForTiles(panel);
  const labels = await getTileLabels(tiles);
  for (const label of labels) expect(label).toMatch(/: (gravity \w+ \S+ → [^\s,]+(, |$))+$/);
  const scores = labels.map((label) => Number(/score (\d+)/.exec(label)[1]));
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));

  await tiles.first().focus();
  for (const key of ['ArrowRight', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect(tiles.nth(7)).toHaveAttribute('aria-pressed', 'true');
  await openPanel(page, 'Report');
  await expect(studio.getFingerprint('flat')).toHaveText(
    new RegExp(`^(?!${VALLEY_FINGERPRINT})[0-9a-f]{64}$`),
  );

  await openPanel(page, 'Explore');
  expect(await getTileLabels(tiles)).toEqual(labels);
  await panel.getByRole('button', { name: 'Back to the original' }).click();
  await openPanel(page, 'Report');
  await expect(studio.getFingerprint('flat')).toHaveText(VALLEY_FINGERPRINT);
});

test('a chosen seed is the world that the timeline then replays', async ({ studio, page }) => {
  const explore = await openPanel(page, 'Explore');
  await explore.getByRole('radio', { name: 'Seeds' }).check();
  const tiles = await waitForTiles(explore);
  for (const label of await getTileLabels(tiles)) expect(label).toMatch(/: seed 0x[0-9A-F]{8}$/);
  await tiles.first().click();

  const timeline = await openPanel(page, 'Timeline');
  const replayedFingerprint = (await timeline.getByText('Built at 256²').getAttribute('title')).slice(-64);
  expect(replayedFingerprint).not.toBe(VALLEY_FINGERPRINT);
  const timeSlider = timeline.getByRole('slider', { name: 'Moment' });
  await timeSlider.press('Home');
  await expect(timeline).toContainText('Seeded');
  await expect(timeline.getByRole('listitem').first()).toContainText(/air\s*1[67]\.\d%/);
  await timeline.getByRole('button', { name: 'Play' }).click();
  await expect(timeSlider).toHaveAttribute('aria-valuetext', 'Stage 1 of 1, sweep 384 of 384, settled');
  await expect(timeline).toContainText('2.05, frozen');

  await openPanel(page, 'Report');
  await expect(studio.getFingerprint('flat')).toHaveText(replayedFingerprint);
});

test('Fit reports its error, which matches the build report', async ({ studio, page }) => {
  const panel = await openPanel(page, 'Explore');
  await panel.getByRole('radio', { name: 'Fit' }).check();
  await panel.getByLabel('Size').fill('127');
  await expect(panel.getByRole('alert')).toContainText('even number');
  await panel.getByLabel('Size').fill('128');
  const targetShares = { air: 30, water: 15, sand: 5, soil: 0, rock: 45, ore: 5 };
  for (const [name, share] of Object.entries(targetShares))
    await panel.getByLabel(`Share of ${name}`).fill(String(share));
  await panel.getByRole('button', { name: 'Find a fit' }).click();
  const reportedError = Number(
    /Within (\S+) points at 128²/.exec(await panel.getByRole('status').innerText())[1],
  );
  await panel.getByRole('button', { name: 'Apply' }).click();

  await page.getByLabel('Size of the flat preview').selectOption('128');
  await openPanel(page, 'Report');
  await expect(studio.getByTestId('report-flat')).toContainText('128²');
  const report = await studio.getByTestId('report-flat').innerText();
  const errors = Object.entries(targetShares).map(([name, share]) =>
    Math.abs(share - Number(new RegExp(`${name}\\s*([\\d.]+)%`).exec(report)[1])),
  );
  expect(Math.max(...errors)).toBeCloseTo(reportedError, 1);
});

test('a long fit stops on request, and when its tab is left', async ({ studio, page }) => {
  await studio.expectVector('valley', 'flat', 256);
  const panel = await openPanel(page, 'Explore');
  await panel.getByRole('radio', { name: 'Fit' }).check();
  await panel.getByLabel('Size').fill('2048');
  const startButton = panel.getByRole('button', { name: 'Find a fit' });
  await startButton.click();
  await panel.getByRole('button', { name: 'Stop' }).click();
  await expect(panel).toContainText('Stopped before');

  await startButton.click();
  await expect(panel.getByRole('progressbar')).toBeVisible();
  await openPanel(page, 'Report');
  await openPanel(page, 'Explore');
  await expect(panel).toContainText('Stopped before');
});
