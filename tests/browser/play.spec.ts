import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { runNinety } from '../support/command';
import { readLogFixture, LOG_FIXTURE } from '../support/logs';
import { getExpectedBuild, getVectorText } from '../support/messages';
import { findSeriousViolations } from './axe';
import { expect, test } from './studio';

const getPlayView = ({ page }) => page.getByRole('application', { name: 'The world in first person' });
const getTableValue = ({ page }, name) => page.getByRole('row', { name }).getByRole('cell').last();
const expectToast = (studio, hasText) =>
  expect(studio.getByTestId('toast').filter({ hasText })).toBeVisible();

async function enterPlayMode(studio) {
  await studio.getButton('Walk in this world').click();
  await expect(getPlayView(studio)).toBeFocused();
}

async function readEditedFingerprint(studio) {
  await expect(studio.getByTestId('edited-fingerprint')).not.toBeEmpty();
  return studio.getByTestId('edited-fingerprint').getAttribute('title');
}

async function holdKeys({ page }, keys, waitForEffect) {
  for (const key of keys) await page.keyboard.down(key);
  await waitForEffect();
  for (const key of keys) await page.keyboard.up(key);
}

/** Counts the animation frame requests and GPU submissions during 500 ms. */
function countRenderCalls({ page }) {
  return page.evaluate(async () => {
    const originalRequestFrame = window.requestAnimationFrame;
    const originalSubmit = GPUQueue.prototype.submit;
    let callCount = 0;
    window.requestAnimationFrame = (callback) => (callCount++, originalRequestFrame(callback));
    GPUQueue.prototype.submit = function (commandBuffers) {
      return (callCount++, originalSubmit.call(this, commandBuffers));
    };
    await new Promise((resolve) => setTimeout(resolve, 500));
    window.requestAnimationFrame = originalRequestFrame;
    GPUQueue.prototype.submit = originalSubmit;
    return callCount;
  });
}

test('walks, edits cells, saves, restarts and replays', async ({ studio, page }) => {
  const link = await studio.copyLink();
  await enterPlayMode(studio);
  const poseLabel = studio.getByTestId('standpoint');
  const edits = studio.getByTestId('edits');
  await expect(poseLabel).toHaveText(/^walking at/);
  const initialPose = await poseLabel.textContent();
  const initialFingerprint = await readEditedFingerprint(studio);
  const { kept } = getExpectedBuild('valley', 'solid', 64);
  const clampedCountText = kept.reduce((sum, cells) => sum + cells).toLocaleString('en');
  await expect(getTableValue(studio, 'Dug away since')).toHaveText(`0 of ${clampedCountText}`);
  const survivalText = await getTableValue(studio, 'Survived the build').textContent();

  await holdKeys(studio, ['w'], async () => {
    await expect(poseLabel).not.toHaveText(initialPose);
    expect(await countRenderCalls(studio)).toBeGreaterThan(0);
  });
  await page.keyboard.press('f');
  await holdKeys(studio, ['Space'], () => expect(poseLabel).toHaveText(/^flying at \d+, \d+, [6-9]\d/));
  await page.keyboard.press('Home');
  await expect(poseLabel).toHaveText(initialPose);

  // Pitches down by dragging, then up with a key.
  await expect(studio.getByTestId('aimed-at')).toBeHidden();
  await studio.dragPointer('The world in first person', [0.5, 0.1], [0.5, 0.22]);
  await expect(studio.getByTestId('aimed-at')).toBeVisible();
  const getOreFraction = async () =>
    (await studio.capturePane('Play')).getPixelFraction((r, g, b) => r > 1.3 * g && g > 2 * b);
  const initialOreFraction = await getOreFraction();
  for (const key of '5q') await page.keyboard.press(key);
  await expect.poll(getOreFraction).toBeGreaterThan(initialOreFraction + 0.01);
  await page.keyboard.press('ControlOrMeta+Z');
  await holdKeys(studio, ['ArrowUp'], () => expect(studio.getByTestId('aimed-at')).toBeHidden());

  await getPlayView(studio).click({ position: { x: 300, y: 20 } });
  await expect.poll(() => page.evaluate(() => document.pointerLockElement?.tagName)).toBe('CANVAS');
  await page.keyboard.press('Home');
  await page.mouse.move(300, 600);
  await expect(studio.getByTestId('aimed-at')).toBeVisible();
  for (const button of ['left', 'right']) {
    await page.mouse.down({ button });
    await page.mouse.up({ button });
  }
  await page.keyboard.press('Escape');
  await expect(page.getByText('Click to look with the mouse')).toBeVisible();
  await expect(getTableValue(studio, 'Dug away since')).toHaveText(
    new RegExp(`^[1-9]\\d* of ${clampedCountText}`),
  );
  await expect(getTableValue(studio, 'Survived the build')).toHaveText(survivalText);
  await expect(studio.getByTestId('unchanged')).toContainText(
    'Still 90 bytes. Your edits are not part of the message',
  );
  await expect.poll(() => countRenderCalls(studio)).toBe(0);

  const fingerprintAfterEdits = await readEditedFingerprint(studio);
  const editCountText = await edits.textContent();
  const undoCount = await studio.undoAll();
  expect([`${undoCount} edits`, await readEditedFingerprint(studio)]).toEqual([
    editCountText,
    initialFingerprint,
  ]);
  for (let step = 0; step < undoCount; step++) await page.keyboard.press('ControlOrMeta+Shift+Z');
  expect([await readEditedFingerprint(studio), await studio.copyLink()]).toEqual([
    fingerprintAfterEdits,
    link,
  ]);
  await expect(studio.getByTestId('standing')).toHaveText('Not in your library');

  const logPath = await studio.downloadFile('Save log');
  expect((await runNinety(['replay', logPath, '--json'])).json.editedFingerprint).toBe(fingerprintAfterEdits);
  await page.getByLabel('Format').selectOption('raw');
  const rawPath = await studio.downloadFile('Export edited field');
  expect(rawPath).toMatch(/valley-solid-64-tidy-edited\.raw$/);
  expect(createHash('sha256').update(readFileSync(rawPath)).digest('hex')).toBe(fingerprintAfterEdits);
  await expect(studio.getByTestId('kept')).toHaveText('kept on this computer');

  await studio.restart();
  await enterPlayMode(studio);
  expect(await readEditedFingerprint(studio)).toBe(fingerprintAfterEdits);
  await studio.getButton('Start afresh').click();
  await expect(edits).toHaveText('0 edits');
  expect(await readEditedFingerprint(studio)).toBe(initialFingerprint);
  await studio.chooseFiles('Replay a log', logPath);
  await expect(edits).toHaveText(editCountText);
  expect(await readEditedFingerprint(studio)).toBe(fingerprintAfterEdits);

  await studio.chooseFiles('Replay a log', LOG_FIXTURE);
  await expectToast(studio, 'The log is of another world: its size is 16³; expected 64³.');
  expect(await readEditedFingerprint(studio)).toBe(fingerprintAfterEdits);
});

test('a replay log survives a message change, warns when autosave fails, and its edited field cannot be opened as a world', async ({
  studio,
  page,
}) => {
  const { editedFingerprint } = JSON.parse(readLogFixture());
  await studio.chooseFiles('Open file', LOG_FIXTURE);
  expect(await readEditedFingerprint(studio)).toBe(editedFingerprint);
  await studio.chooseFiles('Open file', await studio.downloadFile('Export edited field'));
  await expectToast(
    studio,
    'Nothing was opened. valley-solid-16-tidy-edited.vox: This MagicaVoxel file holds an edited field',
  );

  await studio.paste(getVectorText('hills'));
  await expect(studio.getPane('Play')).toBeHidden();
  await enterPlayMode(studio);
  await expect(studio.getByTestId('edits')).toHaveText('0 edits');
  expect(await findSeriousViolations(page, '[aria-label="Play"]')).toEqual([]);
  await studio.getButton('Discard the digging in valley').click();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: /^valley 5 edits, 16³, other bytes/ }).click();
  await expect(studio.getByTestId('edits')).toHaveText('5 edits');
  await expect(page.getByLabel('World name')).toHaveValue('valley');

  const isUnloadBlocked = () =>
    page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  expect(await isUnloadBlocked()).toBe(false);
  await page.getByLabel('World name').fill('cave');
  await page.keyboard.press('Enter');
  expect(await studio.downloadFile('Save log')).toMatch(/cave-solid-16-replay\.json$/);
  await studio.getButton('Leave play').click();
  await studio.getButton('Undo').click();
  await enterPlayMode(studio);
  await studio.server.stop();
  await studio.getButton('Undo').click();
  await expectToast(studio, 'Your edits could not be autosaved');
  await studio.getButton('Leave play').click();
  expect(await isUnloadBlocked()).toBe(true);
  await enterPlayMode(studio);
  expect(JSON.parse(readFileSync(await studio.downloadFile('Start afresh'), 'utf8')).edits).toHaveLength(4);
});

test('undoing through the edits of another replay log keeps that log on disk', async ({ studio, page }) => {
  async function undoTo(edits) {
    await studio.getButton('Undo').click();
    await expect(studio.getByTestId('edits')).toHaveText(edits);
    await expect(studio.getByTestId('kept')).toHaveText('kept on this computer');
  }
  const replayFixture = async () => {
    await studio.chooseFiles('Open file', LOG_FIXTURE);
    await expect(studio.getByTestId('edits')).toHaveText('5 edits');
  };
  await replayFixture();
  await undoTo('4 edits');
  await replayFixture();
  await undoTo('4 edits');
  await undoTo('3 edits');
  await studio.getButton('Start afresh').click();
  await expect(page.getByRole('button', { name: /^valley \d edits/ })).toHaveText([/3 edits/, /4 edits/]);
});
