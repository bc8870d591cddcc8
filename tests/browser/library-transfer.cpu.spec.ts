import fs from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { LabelKey } from '#core/export/labels';
import { runNinety } from '../support/command';
import { getVectorText } from '../support/messages';
import { expectAccessible } from './axe';
import { WORLD_FIXTURE } from './library-helpers';
import { expect, test } from './studio';

test('an import lists what it skipped, and an export lists what it includes and omits', async ({
  studio,
  page,
}) => {
  const chooseMenuItem = async (item) => {
    await studio.getButton('Library menu').click();
    await page.getByRole('menu').getByText(item).click();
  };
  const world = fs.readFileSync(WORLD_FIXTURE);
  const zipPath = join(studio.directory, 'backup.zip');
  const skippedMembers = {
    'old.zip': zipSync({ 'b.json': world }),
    'trash/c.json': world,
    '.git/HEAD': world,
    '.DS_Store': world,
  };
  fs.writeFileSync(
    zipPath,
    zipSync({ '.local/a.json': world, 'hills.txt': strToU8(getVectorText('hills')), ...skippedMembers }),
  );
  const posterPath = join(studio.directory, 'poster.png');
  const { link } = (await runNinety(['glow', 'clouds', '--json'])).json;
  fs.writeFileSync(posterPath, `\x89PNG\r\n\x1a\n\0\0\0\0tEXt${LabelKey.glow}\0${link}\0`, 'latin1');
  fs.truncateSync(posterPath, 300 * 2 ** 20);

  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), chooseMenuItem('Import…')]);
  await chooser.setFiles([zipPath, posterPath]);
  await expect(page.getByRole('dialog').getByRole('listitem')).toContainText(Object.keys(skippedMembers));
  await expectAccessible(page, '[role=dialog]');
  await studio.getButton('Close').click();
  await expect(studio.getByTestId('saved')).toHaveCount(3);

  await studio.getByTestId('saved').filter({ hasText: 'Vallée' }).click();
  await expect(studio.getByTestId('standing')).toHaveText('Saved');
  await Promise.all([page.waitForEvent('download'), page.keyboard.press('ControlOrMeta+Shift+S')]);
  await expect(page.getByText('The file includes notes, 2 tags, 1 earlier revision').first()).toBeVisible();

  fs.cpSync(WORLD_FIXTURE, join(studio.directory, 'library', 'act1', 'nested.json'));
  await Promise.all([page.waitForEvent('download'), chooseMenuItem('Export all…')]);
  await expect(
    page.getByText(/Left out of the export.*nested\.json: It is in a subdirectory/).first(),
  ).toBeVisible();
});
