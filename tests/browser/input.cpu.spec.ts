import { getVectorBytes, getVectorText } from '../support/messages';
import { expect, test } from './studio';

test('truncated hex pasted under Bytes replaces the message and shows the offset', async ({
  studio,
  page,
}) => {
  await page.locator('.monaco-editor .view-lines').first().click();
  await studio.paste(getVectorBytes('hills').slice(0, 20).toHex().replace(/../g, '$& '));
  await expect(studio.getByTestId('refusal')).toContainText('truncated at byte 20');
});

test('a dropped list of messages adds one world for each line', async ({ studio, page }) => {
  await expect(studio.getButton('hills')).toBeVisible();
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'picks.txt'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, ['valley', 'hills'].map(getVectorText).join('\n'));
  for (const name of ['picks 1', 'picks 2']) await expect(page.getByText(name).first()).toBeVisible();
});
