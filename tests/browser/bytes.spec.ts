import { getVectorBytes, createLargestMessage, getVectorText, vectors } from '../support/messages';
import { expect, test } from './studio';

const getFieldRow = (studio, text) => studio.page.getByRole('treeitem').filter({ hasText: text });

test('bytes are coloured by field, and the editor and the tree share their selection', async ({
  studio,
  page,
}) => {
  const getTextColour = (digits) =>
    studio.editor
      .getByText(digits, { exact: true })
      .first()
      .evaluate((span) => getComputedStyle(span).color);
  expect(
    new Set(await Promise.all(['C7', 'EC', '12', 'EB', '5E'].map(getTextColour))).size,
  ).toBeGreaterThanOrEqual(4);

  await studio.editor.getByText('41', { exact: true }).hover();
  await expect(page.locator('.monaco-hover').filter({ hasText: 'Byte 29' })).toContainText(
    /01\.{6} +anchor +1 = under the surface/,
  );
  await studio.editor.getByText('41', { exact: true }).click();
  await expect(page.getByRole('treeitem', { selected: true }).first()).toContainText('anchor');

  await page.getByRole('tree').press('Home');
  for (let i = 0; i < 6; i++) await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('treeitem', { selected: true })).toContainText('abundance water');
  await expect(async () => {
    const [highlight, byte] = await Promise.all(
      [page.locator('.selected-text'), studio.editor.getByText('F4').first()].map((locator) =>
        locator.boundingBox(),
      ),
    );
    expect(Math.hypot(highlight.x - byte.x, highlight.y - byte.y)).toBeLessThan(5);
  }).toPass({ timeout: 30_000 });
});

test('an invalid message shows its error and offset, keeps its fields and marks the previews stale', async ({
  studio,
  page,
}) => {
  await studio.expectVector('valley', 'solid', 64);
  await studio.replaceToken('4E', '8E');
  await expect(studio.getByTestId('refusal')).toContainText('The kind of mark 2 of stage 1 is 2');
  await expect(studio.getByTestId('refusal')).toContainText('unknown-kind at byte 42');
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  await page.getByRole('tree').press('End');
  await expect(getFieldRow(studio, 'mark 1')).toContainText('water path');
  await expect(getFieldRow(studio, 'mark 2')).toContainText('unknown kind');
  for (const name of ['Flat', 'Solid', 'Glow']) await expect(studio.getPane(name)).toContainText('Stale');

  await studio.editor.click();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(studio.getByTestId('refusal')).toHaveCount(0);
  await expect(page.getByText('Stale')).toHaveCount(0);
  await expect(studio.getByTestId('standing')).not.toHaveText('Unsaved changes');
});

test('text that is not hex shows an error, and is not saved', async ({ studio }) => {
  await studio.replaceToken('EB', 'EG');
  await expect(studio.getByTestId('refusal')).toContainText('Line 5, column 2: “G” is not a hex digit.');
  await studio.getButton('Save').click();
  await expect(studio.getByTestId('toast')).toContainText('Not saved. Line 5');
});

test('a paste outside the editor opens a valid or truncated message, and rejects other text', async ({
  studio,
}) => {
  await studio.paste(`ninety://world/${getVectorText('odd-marks')}`);
  await expect(studio.getByTestId('notice')).toHaveCount(5);
  await studio.paste('Good morning!');
  await expect(studio.getByTestId('toast')).toContainText('Nothing was opened');
  await expect(studio.getByTestId('notice')).toHaveCount(5);
  await studio.paste(vectors.refusals.find(({ name }) => name === 'cut-in-mark').message);
  await expect(studio.getByTestId('refusal')).toContainText('truncated at byte 32');
});

test('a link that is copied opens the same world', async ({ studio, page }) => {
  expect(await studio.copyLink()).toBe(`ninety://world/${getVectorText('valley')}`);
  await studio.getButton('New').click();
  await expect(page.getByLabel('World name')).toHaveValue('Untitled');
  await page.keyboard.press('ControlOrMeta+V');
  await expect(page.getByLabel('World name')).toHaveValue('valley');
  await studio.expectVector('valley', 'flat', 256);
});

test('raw files open, up to the largest legal message', async ({ studio }) => {
  const openFile = async (name, bytes) => {
    await studio.chooseFiles('Open file', {
      name,
      mimeType: 'application/octet-stream',
      buffer: Buffer.from(bytes),
    });
  };
  await openFile('largest.bin', createLargestMessage());
  await expect(studio.getPane('Message')).toContainText('6,247,761 bytes');
  await expect(getFieldRow(studio, 'header')).toContainText('255 stages');
  await studio.getButton('Later bytes').click();
  await expect(studio.getPane('Message')).toContainText('Bytes 16,347 to');
  await openFile('crags.bin', getVectorBytes('crags'));
  await studio.expectVector('crags', 'flat', 256);
});

test('a bit is flipped, a warning is fixed, and the changes are listed', async ({ studio, page }) => {
  await studio.editor.getByText('41', { exact: true }).click();
  await page.getByRole('group', { name: 'Bits of anchor' }).getByRole('button', { name: 'Bit 0' }).click();
  await expect(studio.editor).toContainText(/5E\s24\s01/);
  await expect(studio.getByTestId('notice')).toContainText('start and thickness are ignored');

  await studio.editor.getByText('24', { exact: true }).click();
  await page.keyboard.press('ControlOrMeta+ArrowRight');
  await page.keyboard.press('ControlOrMeta+ArrowRight');
  await page.keyboard.press('ControlOrMeta+.');
  await expect(page.locator('.action-widget').first()).toContainText('Clear them');
  await page.keyboard.press('Enter');
  await expect(studio.getByTestId('notice')).toHaveCount(0);

  await studio.openTab('Compare');
  await expect(studio.getByTestId('differences').getByRole('row')).toHaveText([
    /2 differences/,
    /mark 1 of stage 1, anchor/,
    /thickness/,
  ]);
});

test('a stage folds, and shows its byte count', async ({ studio, page }) => {
  await expect(getFieldRow(studio, 'stage 1')).toContainText('84 B');
  await studio.editor.hover();
  await page.locator('.codicon-folding-expanded').first().click();
  await expect(studio.editor).not.toContainText('mark 1');
});

test('every copied notation can be pasted', async ({ studio, page }) => {
  for (const notation of ['a link', 'base64url', 'hex', 'an array']) {
    await studio.getButton('crags').click();
    await studio.getButton('Copy as').click();
    await page.getByRole('menuitem', { name: `Copy as ${notation}` }).click();
    await expect(studio.getByTestId('toast').last()).toContainText(notation);
    await studio.getButton('hills').click();
    await page.keyboard.press('ControlOrMeta+V');
    await expect(page.getByLabel('World name')).toHaveValue('crags');
  }
});

test('a dropped file opens, with its comments', async ({ studio, page }) => {
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(
      new File(['\ufeff// Fog\r\n{ "seed": 1, "stages": [{ "grain": 1, "budget": 0 }] }\r\n'], 'fog.jsonc'),
    );
    return transfer;
  });
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await expect(page.getByLabel('World name')).toHaveValue('fog');
  await studio.openTab('Source');
  await expect(studio.editor).toContainText('// Fog');
});
