// Behaviour that all buttons and inputs share, and actions that must use what is on screen.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getVectorText } from '../support/messages';
import { WORLD_FIXTURE, listWorldFiles } from './library-helpers';
import { expect, test } from './studio';

const WORLD_MESSAGES = { Alpha: 'hills', Beta: 'crags', Gamma: 'valley' };

async function fillLibrary(studio) {
  const directory = join(studio.directory, 'library');
  const fixture = JSON.parse(readFileSync(WORLD_FIXTURE, 'utf8'));
  mkdirSync(directory, { recursive: true });
  for (const [name, vector] of Object.entries(WORLD_MESSAGES)) {
    const world = {
      ...fixture,
      id: name,
      name,
      message: getVectorText(vector),
      source: null,
      tags: ['aa', 'bb'],
    };
    writeFileSync(join(directory, `${name}.json`), JSON.stringify(world));
  }
  await expect(studio.getByTestId('saved')).toHaveCount(3);
  return directory;
}

/** Waits for the first click's effect before the second, as at human speed. */
async function doubleClick(page, target, waitForEffect) {
  await target.click();
  await waitForEffect();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test('a double click removes one world or tag, and leaves its dialog open', async ({ studio, page }) => {
  const directory = await fillLibrary(studio);
  const rows = studio.getByTestId('saved');
  await rows.first().hover();
  await doubleClick(page, rows.first().getByLabel('Move to the trash'), () => expect(rows).toHaveCount(2));
  await studio.getButton('Put back').click();
  await expect(rows).toHaveCount(3);
  expect(listWorldFiles(directory)).toHaveLength(3);

  await studio.getButton('Alpha').click();
  await expect(page.getByLabel('World name')).toHaveValue('Alpha');
  await studio.getButton(/^Notes and tags/).click();
  await studio.getButton('Remove the tag aa').dblclick();
  await expect(studio.getButton(/^Notes and tags/).first()).toHaveText('bb');
  await page.keyboard.press('Escape');

  const dialog = page.getByRole('dialog', { name: 'Save “Alpha”?' });
  await doubleClick(page, studio.getButton('New'), () => expect(dialog).toBeVisible());
  await expect(dialog).toBeVisible();
  await page.mouse.click(5, 400);
  await expect(dialog).toBeHidden();
});

test('a double click starts a run without cancelling it, and undoes two steps', async ({ studio, page }) => {
  await studio.openTab('Batch');
  await page.getByLabel('Flat sizes').fill('256');
  await page.getByLabel('Solid sizes').fill('64');
  await doubleClick(page, studio.getButton('Build and export'), () =>
    expect(studio.getButton('Cancel').or(studio.getByTestId('batch-summary'))).toBeVisible(),
  );
  await expect(studio.getByTestId('batch-summary')).toContainText('2 builds');

  await studio.openTab('Knobs');
  await studio.getButton('Another seed').dblclick();
  await studio.getButton('Add a stage').dblclick();
  expect((await studio.readMessage()).stages).toHaveLength(2);
  await studio.getButton('Undo').dblclick();
  expect(await studio.undoAll()).toBe(1);
});

test('an input keeps its draft text, steps from it, and follows undo', async ({ studio, page }) => {
  await studio.openTab('Knobs');
  const seed = page.getByRole('spinbutton', { name: 'seed' });
  await seed.fill('20');
  // Renders the knobs again without moving the focus, as a preview does when it finishes.
  await page.getByLabel('Size of the flat preview').selectOption('64');
  await expect(page.getByText(/sweeps at 64²/)).toBeVisible();
  await page.keyboard.type('27');
  await page.keyboard.press('Enter');
  expect((await studio.readMessage()).seed).toBe(2027);

  const abundance = page.getByLabel(/abundance.*soil, value/i);
  const initialValue = await abundance.inputValue();
  await abundance.fill('0.5');
  await abundance.press('ArrowUp');
  await expect(abundance).toHaveValue('0.52');
  await abundance.press('ControlOrMeta+Z');
  await expect(abundance).toHaveValue(initialValue);
  await abundance.fill('not a number');
  await abundance.press('Enter');
  await expect(abundance).toHaveValue(initialValue);

  await studio.openTab('Batch');
  const enlarge = page.getByLabel('Enlarge');
  await enlarge.fill('108');
  for (const key of ['Home', 'Delete', '2']) await enlarge.press(key);
  await expect(enlarge).toHaveValue('208');
});

test('a batch exports the chosen worlds, and the open one with its edits', async ({ studio, page }) => {
  await fillLibrary(studio);
  const exportMessages = async (directory) => {
    await page.getByLabel('Flat sizes').fill('16');
    await page.getByLabel('Solid sizes').fill('');
    await studio.getButton('Build and export').click();
    await expect(page.getByRole('option', { name: `${directory} (update it)` })).toBeAttached();
    const report = readFileSync(join(studio.directory, 'exports', directory, 'report.json'), 'utf8');
    return Object.fromEntries(JSON.parse(report).recipe.worlds.map(({ name, message }) => [name, message]));
  };
  await studio.getButton('Gamma').click();
  await expect(page.getByLabel('World name')).toHaveValue('Gamma');
  await studio.openTab('Knobs');
  await studio.getButton('Another seed').click();
  const edited = { Alpha: getVectorText('hills'), Gamma: (await studio.copyLink()).split('/').at(-1) };

  await studio.getButton('Alpha').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Export maps…' }).click();
  expect(await exportMessages('alpha-1')).toEqual({ Alpha: getVectorText('hills') });
  await studio.getButton('Gamma').click({ modifiers: ['ControlOrMeta'] });
  expect(await exportMessages('worlds-1')).toEqual(edited);
  await page.getByRole('combobox', { name: 'Worlds' }).selectOption('tag:aa');
  expect(await exportMessages('aa-1')).toEqual({ ...edited, Beta: getVectorText('crags') });
});

test('a tile keeps the marks added since its sheet was drawn', async ({ studio, page }) => {
  await page.getByLabel('Size of the flat preview').selectOption('64');
  await studio.openTab('Explore');
  await page.getByRole('radio', { name: 'Seeds' }).check();
  const tiles = page.getByRole('group', { name: 'Sheet' }).getByRole('button');
  await expect(studio.getButton('Draw new seeds')).toBeVisible();
  await expect(tiles).toHaveCount(12);
  await studio.openTab('Marks');
  await studio.getButton('Add a dot').click();
  const edited = await studio.readMessage();

  await studio.openTab('Explore');
  await tiles.first().click();
  await expect(tiles.first()).toHaveAttribute('aria-pressed', 'true');
  const seed = Number(/0x\w+/.exec(await tiles.first().getAttribute('aria-description'))[0]);
  expect(await studio.readMessage()).toEqual({ ...edited, seed });
  await studio.getButton('Back to the original').click();
  expect(await studio.readMessage()).toEqual(edited);
});

test('Fit uses the preview’s size, and its result keeps later edits', async ({ studio, page }) => {
  await studio.openTab('Explore');
  await page.getByRole('radio', { name: 'Fit' }).check();
  const panel = page.getByRole('tabpanel', { name: 'Explore' });
  await expect(panel.getByLabel('Size')).toHaveValue('256');
  await page.getByLabel('Size of the flat preview').selectOption('64');
  await studio.getButton('Find a fit').click();
  await expect(panel.getByRole('status')).toContainText('points at 64²');
  await studio.getButton('Apply').click();
  const fitted = await studio.readMessage();
  await studio.getButton('Undo').click();

  await studio.openTab('Knobs');
  await studio.getButton('Another seed').click();
  const { seed } = await studio.readMessage();
  await studio.openTab('Explore');
  await studio.getButton('Apply').click();
  expect(await studio.readMessage()).toEqual({ ...fitted, seed });
  await expect(studio.getButton('Applied')).toBeDisabled();
});

test('Fields shows a shorter message after scrolling', async ({ studio, page }) => {
  await studio.getButton('two-stage').click();
  await expect(page.getByLabel('World name')).toHaveValue('two-stage');
  await page.getByRole('tree').press('End');
  await page.getByRole('treeitem').filter({ hasText: 'stage 2' }).click();
  await page.getByRole('tree').press('End');
  await studio.getButton('hills').click();
  await expect(page.getByRole('treeitem').filter({ hasText: 'mark count' })).toBeInViewport();
});

test('Fields copies the selected row', async ({ studio, page }) => {
  await studio.getPane('Fields').getByRole('treeitem').filter({ hasText: 'stage count' }).click();
  await page.keyboard.press('ControlOrMeta+C');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('stage count\t1\t1 stage');
});
