import { expect, test } from './studio';

test('a knob edit made while Mutate runs is kept', async ({ studio, page }) => {
  await studio.openTab('Glow');
  const hue = page.getByLabel('Hue, value');
  const fold = page.getByLabel('Fold x, value');
  const initialFold = await fold.inputValue();
  const mutateButton = await studio.getButton('Mutate the glow').elementHandle();
  // One task, so that the search cannot finish before the edit.
  await hue.evaluate((input, button) => {
    button.click();
    input.value = '0.123';
    input.dispatchEvent(new Event('input'));
    input.dispatchEvent(new Event('change'));
  }, mutateButton);
  await expect(studio.getByTestId('dozen').getByRole('button')).toHaveCount(12);
  await page.getByRole('radio', { name: 'Knobs', exact: true }).check();
  await expect(fold).not.toHaveValue(initialFold);
  await expect(hue).toHaveValue('0.123');
});
