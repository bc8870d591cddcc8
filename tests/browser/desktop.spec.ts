import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from '@playwright/test';
import { ORIGIN } from '../support/electron/launch';
import { getVectorText } from '../support/messages';
import { test } from './desktop';

const createLink = (name) => `ninety://world/${getVectorText(name)}`;
const getNameInput = (page) => page.getByLabel('World name');
const clickDialogButton = (page, name) => page.getByRole('dialog').getByRole('button', { name }).click();

test('a link opens its world, and never discards unsaved work', async ({ desktop }) => {
  const { app, page, loadPage } = await desktop.start([createLink('hills')]);
  const sendLink = (link) => app.app.fire('second-instance', {}, [], desktop.home, { link });
  await expect(getNameInput(page)).toHaveValue('hills');

  await test.step('an invalid link changes nothing', async () => {
    sendLink('ninety://world/<img src=x>');
    await expect(page.locator('[data-test="toast"]')).toContainText('Nothing was opened');
  });

  await test.step('two simultaneous links prompt sequentially', async () => {
    await getNameInput(page).fill('My work');
    [createLink('valley'), createLink('crags')].forEach(sendLink);
    await expect(page.getByRole('dialog')).toBeVisible();
    app.click('File', 'New');
    await clickDialogButton(page, 'Cancel');
    await clickDialogButton(page, 'Cancel');
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await expect(getNameInput(page)).toHaveValue('My work');
  });

  await test.step('after a crash the unsaved work is restored before a link can replace it', async () => {
    const readAutosaves = async () => (await app.request(`${ORIGIN}/api/library/unsaved`)).text();
    await expect.poll(readAutosaves).toContain('My work');
    await page.close();
    app.window().webContents.crash('crashed');
    sendLink(createLink('valley'));
    const reloadedPage = await loadPage();
    await expect(reloadedPage.getByRole('dialog')).toContainText('Save “My work”?');
    await clickDialogButton(reloadedPage, 'Save');
    await expect(getNameInput(reloadedPage)).toHaveValue('valley');
    await expect(reloadedPage.locator('[data-test="saved"]')).toContainText('My work');
    await expect(reloadedPage.getByText('was started again')).toBeVisible();
  });
});

test('the menus, the dialogs and the task bar work with the real page', async ({ desktop }) => {
  const { app, page } = await desktop.start();
  const copyPath = join(desktop.home, 'valley.ninety');
  async function saveAs(...labels) {
    const [download] = await Promise.all([page.waitForEvent('download'), app.click(...labels)]);
    const item = app.session.defaultSession.download(ORIGIN, download.url(), download.suggestedFilename());
    const path = join(desktop.home, basename(item.dialog.defaultPath));
    await download.saveAs(path);
    item.end('completed', path);
    return path;
  }

  await test.step('a copy is a .ninety file, which opens from the recent files', async () => {
    expect(await saveAs('File', 'Save a Copy As…')).toBe(copyPath);
    expect(JSON.parse(readFileSync(copyPath, 'utf8')).message).toBe(getVectorText('valley'));
    app.click('File', 'New');
    await expect(getNameInput(page)).toHaveValue('Untitled');
    app.click('File', 'Open Recent', copyPath);
    await expect(getNameInput(page)).toHaveValue('valley');
  });

  await test.step('files are imported, and the library is exported', async () => {
    app.dialog.answers.push([copyPath, 'examples/reef.jsonc']);
    app.click('File', 'Import…');
    await expect(page.locator('[data-test="saved"]')).toHaveCount(2);
    expect(readFileSync(await saveAs('File', 'Export Library…'), 'latin1')).toMatch(/^PK.*reef/s);
  });

  await test.step('Undo applies to the search box while it has the focus', async () => {
    await getNameInput(page).fill('Renamed');
    await page.getByLabel('Search worlds').pressSequentially('x');
    app.click('Edit', 'Undo');
    await expect(page.getByLabel('Search worlds')).toHaveValue('');
    await expect(getNameInput(page)).toHaveValue('Renamed');
    await page.getByLabel('Search worlds').blur();
    app.click('Edit', 'Undo');
    await expect(getNameInput(page)).toHaveValue('valley');
  });

  await test.step('View changes the theme, the editor and the layout', async () => {
    app.click('View', 'Theme', 'Dark');
    app.click('View', 'Source');
    await expect(page.locator('html')).toHaveClass('dark');
    await expect(page.locator('.view-lines')).toContainText('"stages"');
    await expect.poll(() => app.nativeTheme.themeSource).toBe('dark');
    const handles = page.getByRole('separator', { name: 'Resize' });
    const getSplitPositions = () =>
      handles.evaluateAll((elements) => elements.map(({ ariaValueNow }) => ariaValueNow));
    const defaultPositions = await getSplitPositions();
    for (const handle of await handles.all())
      for (const key of ['ArrowRight', 'ArrowDown']) await handle.press(key);
    expect(await getSplitPositions()).not.toEqual(defaultPositions);
    app.click('View', 'Reset Layout');
    await expect.poll(getSplitPositions).toEqual(defaultPositions);
  });

  await test.step('a batch shows on the task bar, and writes to the chosen directory', async () => {
    await page.getByRole('tab', { name: 'Batch' }).click();
    await page.getByRole('combobox', { name: 'Worlds' }).selectOption('open');
    await page.getByLabel('Solid sizes').fill('16');
    app.dialog.answers.push(join(desktop.home, 'maps'));
    await page.getByRole('button', { name: 'Build and export' }).click();
    const { progress } = app.window();
    await expect.poll(() => progress.some((fraction) => fraction >= 0) && progress.at(-1)).toBe(-1);
    expect(app.recorded.blockers.size).toBe(0);
    expect(existsSync(join(desktop.home, 'maps', 'valley-1', 'report.json'))).toBe(true);
  });
});
