import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serializeWorld } from '#core/world/stored-world';
import { createWorldContent, createWorldDocument } from '#core/world/world';
import { readLogFixture, LOG_FIXTURE } from '../support/logs';
import { listWorldFiles } from './library-helpers';
import { expect, test } from './studio';

const getLibraryDirectory = (studio) => join(studio.directory, 'library');

/** Saves the fixture log's message as the world "Mine". */
function writeSavedWorld(studio) {
  const content = {
    ...createWorldContent('Mine', JSON.parse(readLogFixture()).message),
    previewSizes: { flat: 32, solid: 8 },
  };
  const path = join(getLibraryDirectory(studio), 'mine.json');
  mkdirSync(getLibraryDirectory(studio), { recursive: true });
  writeFileSync(path, serializeWorld(createWorldDocument(content, 'id-of-mine', '2027-01-01T00:00:00.000Z')));
  return path;
}

async function openSavedWorld(studio) {
  const path = writeSavedWorld(studio);
  await studio.getButton('Mine').click();
  await expect(studio.getByTestId('standing')).toHaveText('Saved');
  return path;
}

async function saveChanges(studio) {
  await expect(studio.getByTestId('standing')).toHaveText('Unsaved changes');
  await studio.getButton('Save').click();
  await expect(studio.getByTestId('standing')).toHaveText('Saved');
}

async function openFixtureLog(studio) {
  await studio.chooseFiles('Open file', LOG_FIXTURE);
  await expect(studio.getByTestId('edits')).toHaveText('5 edits');
}

test('a preview size is an unsaved change, and reopens as saved', async ({ studio, page }) => {
  const path = await openSavedWorld(studio);
  await page.getByLabel('Size of the flat preview').selectOption('64');
  await saveChanges(studio);
  expect(JSON.parse(readFileSync(path, 'utf8')).previewSizes).toEqual({ flat: 64, solid: 8 });
});

test('the time of a derived glow is an unsaved change, and reopens as saved', async ({ studio, page }) => {
  await openSavedWorld(studio);
  await studio.openTab('Glow');
  const timeInput = page.getByLabel('Time, value');
  await timeInput.fill('2.5');
  await timeInput.press('Enter');
  await saveChanges(studio);
  await studio.getButton('hills').click();
  await expect(timeInput).toHaveValue('0');
  await studio.getButton('Mine').click();
  await expect(timeInput).toHaveValue('2.5');
});

test('clicking the open world keeps its undo history and its edits', async ({ studio, page }) => {
  await openSavedWorld(studio);
  await page.getByLabel('World name').fill('Renamed');
  await studio.getButton('Mine').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await saveChanges(studio);
  await studio.getButton('Renamed').click();
  await studio.getButton('Undo').click();
  await expect(page.getByLabel('World name')).toHaveValue('Mine');
});

test('a log file and an autosaved log open the saved world that they belong to', async ({ studio, page }) => {
  async function expectSavedWorldOpen() {
    await expect(page.getByLabel('World name')).toHaveValue('Mine');
    await expect(studio.getByTestId('standing')).toHaveText('Saved');
  }
  writeSavedWorld(studio);
  await studio.getButton('hills').click();
  await openFixtureLog(studio);
  await expectSavedWorldOpen();

  await studio.getButton('Leave play').click();
  await studio.getButton('hills').click();
  await studio.getButton('Walk in this world').click();
  await page.getByRole('button', { name: /^Mine 5 edits/ }).click();
  await expect(studio.getByTestId('edits')).toHaveText('5 edits');
  await expectSavedWorldOpen();
});

test('the open world is the saved one after Put back, though the listing arrives in parts', async ({
  studio,
  page,
}) => {
  await openSavedWorld(studio);
  await studio.getByTestId('saved').getByLabel('Move to the trash').click();
  await expect(studio.getByTestId('saved')).toHaveCount(0);

  // The back end lists for a limited time per request. These are its responses while many files are unread.
  let partialResponseCount = Infinity;
  await page.route('**/library/changes', async (route) => {
    if (partialResponseCount-- <= 0) return route.continue();
    const worlds = { vocabularies: [], worlds: [] };
    const generation = route.request().postDataJSON().since;
    const value = {
      directory: getLibraryDirectory(studio),
      problems: [],
      removedFiles: [],
      unreadCount: 600,
      worlds,
      generation,
    };
    await route.fulfill({ json: { ok: true, value } });
  });
  await Promise.all([page.waitForResponse('**/trash/restore'), studio.getButton('Put back').click()]);
  partialResponseCount = 20;
  await page.keyboard.press('ControlOrMeta+S');

  await expect(studio.getByTestId('standing')).toHaveText('Saved');
  await expect(studio.getButton('Mine').first()).toHaveAttribute('aria-current', 'true');
  expect(listWorldFiles(getLibraryDirectory(studio))).toEqual(['mine.json']);
});

/** Without WebGPU there is no walking, so undo is the edit. */
async function undoCellEdit(studio, expectedEdits) {
  await studio.getButton('Undo').click();
  await expect(studio.getByTestId('edits')).toHaveText(expectedEdits);
  await expect(studio.getByTestId('kept')).toHaveText('kept on this computer');
}

/** Opens the fixture log's solid in a page that has just loaded. */
async function walkInFixtureSolid(studio, expectedEdits) {
  await studio.page.getByLabel('Size of the solid preview').selectOption('Other…');
  await studio.page.getByLabel('Size of the solid preview').fill('16');
  await studio.page.keyboard.press('Enter');
  await studio.getButton('Walk in this world').click();
  await expect(studio.getByTestId('edits')).toHaveText(expectedEdits);
}

const getOtherLogButtons = ({ page }) => page.getByRole('button', { name: /^valley \d edits/ });

test('two tabs in one solid keep separate replay logs', async ({ studio, page }) => {
  await openFixtureLog(studio);
  const secondTab = new studio.constructor(await page.context().newPage(), studio.directory);
  await secondTab.page.goto(studio.server.address);
  await walkInFixtureSolid(secondTab, '5 edits');
  await undoCellEdit(secondTab, '4 edits');
  await undoCellEdit(secondTab, '3 edits');
  await secondTab.page.close();

  await page.reload();
  await walkInFixtureSolid(studio, '5 edits');
  await expect(getOtherLogButtons(studio)).toHaveText([/3 edits/]);
});

test('a fresh start survives a reload and a restart, and so does the previous replay log', async ({
  studio,
  page,
}) => {
  await openFixtureLog(studio);
  await studio.getButton('Start afresh').click();
  await expect(studio.getByTestId('edits')).toHaveText('0 edits');
  for (const reopen of [() => page.reload(), () => studio.restart()]) {
    await reopen();
    await walkInFixtureSolid(studio, '0 edits');
    await expect(getOtherLogButtons(studio)).toHaveText([/5 edits/]);
  }
});
