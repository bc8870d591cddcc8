// Visits every panel, editor, menu and dialog with a world that has markup in every text field. In each view,
// axe must find no serious violation, and the markup must be rendered as text.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findSeriousViolations } from './axe';
import { expect, test } from './studio';

/** Contains HTML, Markdown, a Monaco icon, a snippet placeholder and a Vue interpolation. */
const createMarkup = (word) => `${word}"'></style><i data-x>I</i> [L](x) ![M](x) **B** $(zap) \${1} {{7}}`;
const INJECTED_ELEMENTS =
  '[data-x], img[src$="/x"], img[src="x"], a:text-is("L"), strong:text-is("B"), .codicon-zap';
const [NAME, NOTES, TAG, WATER] = ['Name', 'Notes', 'Tag', 'Material1'].map(createMarkup);

function fillLibrary(directory) {
  const fixture = JSON.parse(readFileSync('tests/fixtures/world-v1.json', 'utf8'));
  const vocabulary = fixture.vocabulary.map((material, index) => ({
    ...material,
    name: createMarkup(`Material${index}`),
    block: createMarkup('Block'),
  }));
  const world = { ...fixture, name: NAME, notes: NOTES, tags: [TAG], source: null, vocabulary };
  mkdirSync(join(directory, 'trash'), { recursive: true });
  writeFileSync(join(directory, 'world.json'), JSON.stringify(world));
  writeFileSync(join(directory, 'trash', 'old.json'), JSON.stringify({ ...world, id: 'old' }));
  writeFileSync(join(directory, 'damaged.json'), JSON.stringify({ ...world, glow: { kind: NAME } }));
}

/** Populates a tab before it is checked. Tabs without an entry are checked in their initial state. */
const TAB_SETUP = {
  Report: (panel) => expect(panel).toContainText(WATER),
  Marks: (panel) => panel.getByLabel('Marks of the stage').getByText('path').first().click(),
  Explore: (panel) => expect(panel.getByRole('group', { name: 'Sheet' }).getByRole('button')).toHaveCount(12),
  Timeline: (panel) => expect(panel).toContainText('Built at'),
  Compare: (panel) => panel.getByLabel('Compare with').selectOption({ label: 'hills' }),
  async Receiver(panel) {
    await panel.getByRole('application').click({ position: { x: 5, y: 5 } });
    await expect(panel).toContainText(WATER);
  },
  Drift: (panel) => runForm(panel, 'Measure drift'),
  Batch: (panel) => runForm(panel, 'Build and export'),
};

async function runForm(panel, buttonName) {
  await panel.getByLabel('Flat sizes').fill('16, 32');
  await panel.getByLabel('Solid sizes').fill('8');
  await panel.getByRole('button', { name: buttonName }).click();
  await expect(panel.getByRole('table').first()).toBeVisible();
}

test('every view is accessible, and keeps names, notes and vocabularies as text', async ({
  studio,
  page,
}) => {
  async function checkView(view, scope, text) {
    if (text)
      await expect(
        page.locator(scope).and(page.locator(':not([data-aria-hidden])')).filter({ hasText: text }).first(),
        view,
      ).toBeVisible();
    expect.soft(await page.locator(INJECTED_ELEMENTS).count(), `Markup in ${view}`).toBe(0);
    expect.soft(await findSeriousViolations(page, scope), view).toEqual([]);
  }
  async function checkAndCloseOverlay(view, role, text) {
    await expect(page.getByRole(role)).toBeVisible();
    await checkView(view, `[role="${role}"], [data-aria-hidden]`, text);
    await page.keyboard.press('Escape');
    await expect(page.getByRole(role)).toHaveCount(0);
  }
  async function chooseMenuItem(menu, item) {
    await studio.getButton(menu).click();
    await page.getByRole('menuitem', { name: item }).click();
  }

  page.setDefaultTimeout(20_000);
  fillLibrary(join(studio.directory, 'library'));
  await studio.getButton(NAME).click();
  await studio.expectVector('valley', 'solid', 32);
  await expect(page).toHaveTitle(`${NAME} – Ninety`);

  await test.step('the editors', async () => {
    await studio.editor.getByText('00', { exact: true }).first().click();
    await checkView('the window', 'html', WATER);
    await studio.editor.getByText('F4', { exact: true }).first().hover();
    await checkView('a byte’s hover', '.monaco-hover', WATER);
    await studio.openTab('Source');
    await studio.editor.getByText('"seed"').click();
    await page.keyboard.press('ControlOrMeta+F');
    await checkView('the source', '[aria-label="Message"]', 'Material0');
    await page.keyboard.press('Escape');
    await studio.editor
      .getByText('Material0')
      .first()
      .click({ position: { x: 30, y: 5 } });
    await page.keyboard.type('?');
    await page.keyboard.press('ControlOrMeta+K');
    await page.keyboard.press('ControlOrMeta+I');
    await expect(page.locator('.monaco-hover').filter({ hasText: 'unknown key' })).toContainText(WATER);
    await checkView('an error in the source', '[aria-label="Message"]', 'unknown key');
    await studio.undoAll();
    await studio.openTab('Bytes');
  });

  const tabs = await page.getByRole('tablist', { name: 'Panels' }).getByRole('tab').allInnerTexts();
  expect(tabs).toEqual(expect.arrayContaining(Object.keys(TAB_SETUP)));
  for (const name of tabs) {
    await studio.openTab(name);
    const panel = page.getByRole('tabpanel', { name });
    const scope = `[id="${await panel.getAttribute('id')}"]`;
    await TAB_SETUP[name]?.(panel);
    await checkView(name, scope);
    if (name !== 'Explore') continue;
    await panel.getByRole('radio', { name: 'Fit' }).check();
    await checkView('Fit', scope, WATER);
  }

  await test.step('menus and dialogs', async () => {
    for (const [button, role, text] of [
      ['Copy as', 'menu'],
      ['Sort and filter', 'menu', TAG],
      ['Library menu', 'menu'],
      ['Selection menu', 'menu'],
      [/^Notes and tags/, 'dialog', TAG],
      ['1 file cannot be read', 'dialog'],
      ['Keyboard shortcuts', 'dialog'],
    ]) {
      await studio.getButton(button).click();
      await checkAndCloseOverlay(button, role, text);
    }
    for (const [menu, item, text] of [
      ['Selection menu', 'Rename'],
      ['Selection menu', 'Tags', TAG],
      ['Selection menu', 'Revisions', NAME],
      ['Library menu', 'Trash', NAME],
    ]) {
      await chooseMenuItem(menu, item);
      await checkAndCloseOverlay(item, 'dialog', text);
    }
    await studio.replaceToken('EB', 'C');
    await studio.getButton('Save').click();
    await checkView('an error', '[aria-label="Message"], footer, [role="status"]', 'Not saved');
    await studio.getButton('hills').click();
    await checkAndCloseOverlay('the save prompt', 'dialog', NAME);
  });
});
