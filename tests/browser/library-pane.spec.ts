import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getVectorText } from '../support/messages';
import { expectAccessible } from './axe';
import { WORLD_FIXTURE, WITHOUT_GPU, listWorldFiles } from './library-helpers';
import { expect, test } from './studio';

test.use(WITHOUT_GPU);

const fixture = JSON.parse(readFileSync(WORLD_FIXTURE, 'utf8'));
const DIALOG_SELECTOR = '[role=dialog]';

async function chooseMenuItem(studio, menu, item) {
  await studio.getButton(menu).click();
  await studio.page.getByRole('menu').getByText(item).first().click();
}

test('a thousand worlds are searched, sorted, selected, tagged, renamed, duplicated and trashed', async ({
  studio,
  page,
}) => {
  const libraryDirectory = join(studio.directory, 'library');
  const pressKeys = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const readWorld = (file) => JSON.parse(readFileSync(join(libraryDirectory, file), 'utf8'));
  const rows = studio.getByTestId('saved');
  const worldCount = studio.getByTestId('world-count');
  const searchInput = page.getByLabel('Search worlds');
  mkdirSync(libraryDirectory, { recursive: true });
  for (let worldNumber = 1; worldNumber <= 1000; worldNumber++) {
    const changed = new Date(Date.UTC(2020, 0, worldNumber)).toISOString();
    const notes = worldNumber % 100 === 0 ? 'Élevé' : '';
    writeFileSync(
      join(libraryDirectory, `${worldNumber}.json`),
      JSON.stringify({ ...fixture, id: `${worldNumber}`, name: `hill ${worldNumber}`, changed, notes }),
    );
  }
  await expect(worldCount).toHaveText('1,000');
  await expect(rows.first()).toContainText('hill 1000');
  await expect(rows.first().locator('canvas')).toBeVisible();
  expect(await rows.count()).toBeLessThan(25);

  await chooseMenuItem(studio, 'Sort and filter', /^\s*Name/);
  await searchInput.fill('eleve HILL');
  await expect(worldCount).toHaveText('10 of 1,000');
  await searchInput.press('ArrowDown');
  await pressKeys('Shift+ArrowDown', 'Shift+ArrowDown', 'Control+ArrowDown', 'Control+ArrowDown', 'Space');
  await studio.getButton('hill 200').click({ modifiers: ['ControlOrMeta'] });
  await expect(page.locator('[aria-selected=true][role=row]')).toHaveText([
    /hill 100/,
    /hill 300/,
    /hill 500/,
  ]);
  await expectAccessible(page, 'nav');

  await studio.getButton('Tag the selection').click();
  await page.getByLabel('Add tags').fill('<b>best</b>');
  await pressKeys('Enter');
  await studio.getButton('Remove the tag test').click();
  await expect(studio.getButton('Add the tag test')).toBeVisible();
  await expectAccessible(page, DIALOG_SELECTOR);
  await pressKeys('Escape');
  await expect.poll(() => readWorld('300.json').tags).toEqual(['volcanic', '<b>best</b>']);
  await searchInput.fill('');
  await chooseMenuItem(studio, 'Sort and filter', '<b>best</b>');
  await expect(worldCount).toHaveText('3 of 1,000');

  await studio.getButton('hill 300').click();
  await expect(page.getByLabel('World name')).toHaveValue('hill 300');
  await pressKeys('F2');
  await page.getByLabel('New name').fill('peak');
  await pressKeys('Enter');
  await expect(page.getByLabel('World name')).toHaveValue('peak');
  await expect(studio.getByTestId('standing')).toHaveText('Saved');
  await chooseMenuItem(studio, 'Selection menu', 'Duplicate');
  await expect(rows).toHaveText([/hill 100/, /hill 500/, /peak/, /peak copy/]);

  await page.getByRole('grid', { name: 'Worlds' }).focus();
  await pressKeys('ControlOrMeta+A', 'Delete');
  await expect(worldCount).toHaveText('0 of 997');
  await studio.getButton('Put back').click();
  await expect(worldCount).toHaveText('4 of 1,001');
  await expect(studio.getByTestId('standing')).toHaveText('Saved');
  await chooseMenuItem(studio, 'Selection menu', 'Move to the trash');
  await expect(worldCount).toHaveText('0 of 997');
  await chooseMenuItem(studio, 'Library menu', 'Trash…');
  await studio.getButton('Restore hill 100').click();
  await expect(studio.getByTestId('trashed')).toHaveCount(3);
  await expectAccessible(page, DIALOG_SELECTOR);
  await studio.getButton('Delete all…').click();
  await studio.getButton('Cancel').click();
  await studio.getButton('Delete peak copy for good').click();
  await studio.getButton('Delete for good').click();
  await expect(studio.getByTestId('trashed')).toHaveCount(2);
  expect(readdirSync(join(libraryDirectory, 'trash'))).toHaveLength(2);
  await pressKeys('Escape');

  await studio.getButton('Stop filtering by <b>best</b>').click();
  await page.getByRole('grid', { name: 'Worlds' }).focus();
  await pressKeys('End');
  await expect(studio.getButton('volcano')).toBeInViewport();
});

test('notes are saved, a revision is compared and restored, and an export is imported without loss', async ({
  studio,
  page,
}) => {
  const libraryDirectory = join(studio.directory, 'library');
  const readFirstWorld = () =>
    JSON.parse(readFileSync(join(libraryDirectory, listWorldFiles(libraryDirectory)[0]), 'utf8'));
  await page.emulateMedia({ colorScheme: 'dark' });
  mkdirSync(libraryDirectory, { recursive: true });
  copyFileSync(WORLD_FIXTURE, join(libraryDirectory, 'a.json'));
  await studio.getButton(fixture.name).click();
  await expect(page.getByLabel('World name')).toHaveValue(fixture.name);
  await studio.getButton(/^Notes and tags/).click();
  await page.getByLabel('Notes', { exact: true }).fill('<i>New</i> notes');
  await page.getByLabel('Add tags').fill('hot, VOLCANIC');
  await expectAccessible(page, `${DIALOG_SELECTOR}, nav, .studio > header`);
  await studio.getButton('Save').click();
  await expect
    .poll(readFirstWorld)
    .toMatchObject({ notes: '<i>New</i> notes', tags: ['volcanic', 'test', 'hot'] });

  await chooseMenuItem(studio, 'Selection menu', 'Revisions…');
  await expect(studio.getByTestId('revision-differences')).toContainText('added');
  await expect(page.getByRole('group', { name: 'Comparison' }).locator('canvas')).toHaveCount(2);
  await expectAccessible(page, DIALOG_SELECTOR);
  await studio.getButton('Restore revision 1').click();
  await studio.expectVector('hills', 'flat', 64);
  await expect
    .poll(readFirstWorld)
    .toMatchObject({ message: getVectorText('hills'), revisions: [{}, { message: fixture.message }] });

  const world = readFirstWorld();
  const downloadMenuItem = async (item) =>
    (
      await Promise.all([page.waitForEvent('download'), chooseMenuItem(studio, 'Library menu', item)])
    )[0].path();
  await expect(studio.getByTestId('standing')).toHaveText('Saved');
  expect(JSON.parse(readFileSync(await downloadMenuItem('Export the open world…'), 'utf8'))).toEqual(world);
  const zipPath = await downloadMenuItem('Export all…');
  rmSync(join(libraryDirectory, 'a.json'));
  await expect(studio.getByTestId('saved')).toHaveCount(0);
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    chooseMenuItem(studio, 'Library menu', 'Import…'),
  ]);
  await chooser.setFiles(zipPath);
  await expect(studio.getByTestId('selected')).toHaveText('1 selected');
  expect(readFirstWorld()).toEqual(world);
});
