import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runNinety } from '../support/command';
import { expectAccessible } from './axe';
import { WORLD_FIXTURE, WITHOUT_GPU, listWorldFiles } from './library-helpers';
import { expect, test } from './studio';

test.use(WITHOUT_GPU);

test('a saved world opens with its vocabulary and sizes, and loses nothing in a save', async ({
  studio,
  page,
}) => {
  const libraryDirectory = join(studio.directory, 'library');
  mkdirSync(libraryDirectory, { recursive: true });
  copyFileSync(WORLD_FIXTURE, join(libraryDirectory, '100% mine #1.json'));
  writeFileSync(join(libraryDirectory, 'damaged.json'), '{');
  await studio.getButton('1 file cannot be read').click();
  await expect(page.getByRole('dialog')).toContainText(/damaged\.json\s*Line 1, column 2: this is not JSON/);
  await expectAccessible(page, '[role=dialog]');
  await page.keyboard.press('Escape');

  await studio.getButton('Vallée <de> "feu"').click();
  await studio.expectVector('valley', 'flat', 64);
  await studio.expectVector('valley', 'solid', 32);
  await expect(studio.getByTestId('report-flat')).toContainText('émeraude');
  await page.getByLabel('World name').fill('Renamed');
  await studio.getButton('Save').click();
  await expect(studio.getButton('Renamed')).toBeVisible();
  const readJsonFile = (path) => JSON.parse(readFileSync(path, 'utf8'));
  expect(readJsonFile(join(libraryDirectory, '100% mine #1.json'))).toEqual({
    ...readJsonFile(WORLD_FIXTURE),
    name: 'Renamed',
    changed: expect.any(String),
  });
});

test('unsaved work is not discarded without a prompt', async ({ studio, page }) => {
  await studio.replaceToken('EB', 'C8');
  await studio.getButton('hills').click();
  await expectAccessible(page, '[role=dialog]');
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
  await expect(studio.editor).toContainText('C8');
  await studio.getButton('hills').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await studio.expectVector('hills', 'flat', 256);
  await expect(studio.getByTestId('saved')).toHaveCount(1);

  await page.getByLabel('Search worlds').fill('VALL');
  await expect(studio.getByTestId('starter')).toHaveCount(1);
  await studio.getByTestId('saved').getByLabel('Move to the trash').click();
  await expect(studio.getByTestId('saved')).toHaveCount(0);
  expect(readdirSync(join(studio.directory, 'library', 'trash'))).toHaveLength(1);
});

test('a failed save shows an error and keeps the work', async ({ studio }) => {
  const libraryDirectory = join(studio.directory, 'library');
  writeFileSync(libraryDirectory, 'in the way');
  await studio.replaceToken('EB', 'C8');
  await studio.getButton('Save').click();
  await expect(studio.getByTestId('toast')).toContainText('Not saved. Could not write');
  rmSync(libraryDirectory);
  await studio.getButton('Save').click();
  await expect(studio.getByTestId('standing')).toHaveText('Saved');
  await expect(studio.getByTestId('toast')).toHaveCount(0);

  await studio.replaceToken('C8', 'C9');
  await studio.server.stop();
  await studio.getButton('Save').click();
  await expect(studio.getByTestId('toast')).toContainText(
    'Not saved. The studio’s back end is not responding',
  );
  await expect(studio.getByTestId('standing')).toHaveText('Unsaved changes');
});

test('a world becomes unsaved when its file is deleted, and reloads when its file changes', async ({
  studio,
  page,
}) => {
  await studio.chooseFiles('Open file', WORLD_FIXTURE);
  await studio.expectVector('valley', 'flat', 64);
  await studio.getButton('Save').click();
  await expect(studio.getByTestId('saved')).toHaveCount(1);
  const file = join(studio.directory, 'library', listWorldFiles(join(studio.directory, 'library'))[0]);
  const savedWorld = JSON.parse(readFileSync(file, 'utf8'));
  expect(savedWorld.revisions).toHaveLength(1);

  writeFileSync(file, JSON.stringify({ ...savedWorld, message: savedWorld.revisions[0].message }));
  await studio.expectVector('hills', 'flat', 64);
  await studio.getButton('Undo').click();
  await studio.expectVector('valley', 'flat', 64);
  await studio.getButton('Redo').click();
  await expect(studio.getByTestId('standing')).toHaveText('Saved');
  rmSync(file);
  await expect(studio.getByTestId('standing')).toHaveText('Unsaved changes');
  writeFileSync(file, JSON.stringify(savedWorld));
  await expect(studio.getByTestId('standing')).toHaveText('Saved');

  await test.step('tags from the command line merge into unsaved work, and a conflicting change is kept as a copy', async () => {
    const libraryDirectory = join(studio.directory, 'library');
    await page.getByLabel('World name').fill('Mine');
    await runNinety(['library', 'tags', savedWorld.id, '--add', 'fresh', '--library', libraryDirectory]);
    await expect(studio.getButton(/^Notes and tags/)).toContainText('fresh');
    writeFileSync(file, JSON.stringify({ ...savedWorld, name: 'Theirs' }));
    await expect(page.getByText('Saving will keep both')).toBeVisible();
    await studio.getButton('Save').click();
    await expect(studio.getByTestId('saved')).toHaveText([/Mine.*Conflict/, /Theirs.*Conflict/]);
    await studio.getButton('Theirs').click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Keep as a separate world' }).click();
    await expect(studio.getButton('1 conflict')).toHaveCount(0);
  });
});
