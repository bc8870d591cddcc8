import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getVectorText } from '../support/messages';
import { WITHOUT_GPU, listWorldFiles } from './library-helpers';
import { expect, test } from './studio';

test.use(WITHOUT_GPU);

/** Waits until the back end has exactly one autosave for each of `texts`. */
async function expectAutosaves(studio, ...texts) {
  const fetchUnsaved = async (path) =>
    (await (await fetch(`${studio.server.address}api/library/unsaved${path}`)).json()).value;
  const readAutosaves = async () =>
    Promise.all(
      (await fetchUnsaved('')).autosaves.map(async ({ file }) =>
        JSON.stringify(await fetchUnsaved(`/${file}`)),
      ),
    );
  await expect
    .poll(readAutosaves)
    .toEqual(expect.arrayContaining(texts.map((text) => expect.stringContaining(text))));
  await expect.poll(readAutosaves).toHaveLength(texts.length);
}

test('unsaved text that does not parse is restored after a crash and after a quit', async ({
  studio,
  page,
}) => {
  const libraryDirectory = join(studio.directory, 'library');
  await studio.replaceToken('EB', 'EG');
  await expectAutosaves(studio, 'EG');
  await studio.restart();
  await expect(studio.editor).toContainText('EG');
  await expect(studio.getByTestId('refusal')).toContainText('“G” is not a hex digit');
  expect(listWorldFiles(libraryDirectory)).toEqual([]);

  await studio.editor.click();
  await studio.paste(getVectorText('crags'));
  await studio.getButton('Save').click();
  await expect(studio.getByTestId('standing')).toHaveText('Saved');
  await expectAutosaves(studio);

  await studio.openTab('Source');
  await page.locator('.view-lines:visible').click();
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.insertText('half a thought');
  await expectAutosaves(studio, 'half a thought');
  await page.reload();
  await expect(page.locator('.view-lines:visible')).toContainText('half a thought');
  await studio.getButton('Save').click();
  await expect(studio.getByTestId('standing')).toHaveText('Saved');
  const [file, ...others] = listWorldFiles(libraryDirectory);
  const { source, revisions } = JSON.parse(readFileSync(join(libraryDirectory, file), 'utf8'));
  expect([source.slice(0, 14), revisions.length, others]).toEqual(['half a thought', 1, []]);
});

test('two windows autosave separately, and both are restored', async ({ studio, page }) => {
  await page.getByLabel('World name').fill('first window');
  await expectAutosaves(studio, 'first window');
  const secondPage = await page.context().newPage();
  await secondPage.goto(studio.server.address);
  await secondPage.getByRole('button', { name: 'hills', exact: true }).click();
  await expect(secondPage.getByLabel('World name')).toHaveValue('hills');
  await secondPage.getByLabel('World name').fill('second window');
  await expectAutosaves(studio, 'first window', 'second window');
  await secondPage.close();

  await studio.restart();
  await expect(page.getByLabel('World name')).toHaveValue('second window');
  await studio.getButton('first window, unsaved').click();
  await studio.getButton('Keep for later').click();
  await expect(page.getByLabel('World name')).toHaveValue('first window');
  await studio.getButton('second window, unsaved').click();
  await studio.getButton('Discard changes').click();
  await expect(page.getByLabel('World name')).toHaveValue('second window');
  await expectAutosaves(studio, 'second window');
  await expect(studio.getByTestId('kept')).toHaveCount(0);
});

test('a world with revisions loses nothing to a crash, a stale editor or the trash', async ({
  studio,
  page,
}) => {
  const libraryDirectory = join(studio.directory, 'library');
  const nameInput = page.getByLabel('World name');
  const saveWorld = async () => {
    await page.keyboard.press('ControlOrMeta+S');
    await expect(studio.getByTestId('standing')).toHaveText('Saved');
  };
  const readWorlds = () =>
    listWorldFiles(libraryDirectory).map((file) =>
      JSON.parse(readFileSync(join(libraryDirectory, file), 'utf8')),
    );
  await nameInput.fill('past');
  await saveWorld();
  await studio.replaceToken('EB', 'C8');
  await saveWorld();
  const path = join(libraryDirectory, listWorldFiles(libraryDirectory)[0]);
  const staleText = readFileSync(path, 'utf8');

  await test.step('recovered work keeps its revisions after its file is deleted, and is restored only once', async () => {
    await nameInput.fill('draft');
    await expectAutosaves(studio, 'draft');
    await studio.server.stop();
    rmSync(path);
    await studio.start();
    await expect(nameInput).toHaveValue('draft');
    await nameInput.fill('final');
    await saveWorld();
    await expectAutosaves(studio);
    expect(readWorlds()).toMatchObject([{ name: 'final', revisions: [{}] }]);
  });

  await test.step('a save that an external editor overwrites is kept as unsaved work', async () => {
    writeFileSync(path, staleText);
    await expect(nameInput).toHaveValue('past');
    await expect(studio.getButton('final, unsaved')).toBeVisible();
  });

  await test.step('a conflict persists after trashing and restoring', async () => {
    await nameInput.fill('ours');
    writeFileSync(path, staleText.replace('"past"', '"theirs"'));
    await studio.getButton('theirs').focus();
    await page.keyboard.press('ControlOrMeta+A');
    await page.keyboard.press('Delete');
    await studio.getButton('Put back').click();
    await expect(studio.getButton('theirs')).toHaveAttribute('aria-current', 'true');
    await saveWorld();
    expect(
      readWorlds()
        .map((world) => world.name)
        .sort(),
    ).toEqual(['ours', 'theirs']);
  });
});
