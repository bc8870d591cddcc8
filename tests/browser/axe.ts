// Accessibility checks with axe-core.
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';

/** Lists the serious and critical violations within `scope`. In the dark theme, only the colour rules run. */
export async function findSeriousViolations(page, scope) {
  const descriptions = [];
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveClass(colorScheme === 'dark' ? 'dark' : '');
    // Legacy mode skips the extra page that axe opens to analyze iframes, which the studio does not have.
    const axe = new AxeBuilder({ page })
      .setLegacyMode()
      .include(scope)
      .options({ resultTypes: ['violations'] });
    if (colorScheme === 'dark') axe.withRules(['color-contrast', 'link-in-text-block']);
    const { violations } = await axe.analyze();
    for (const { id, nodes } of violations) {
      const serious = nodes.filter(({ impact }) => ['serious', 'critical'].includes(impact));
      descriptions.push(
        ...serious.map(({ html, failureSummary }) => `${id}, ${colorScheme}: ${html} ${failureSummary}`),
      );
    }
  }
  return descriptions;
}

/** Expects no serious or critical violation within `scope`, in the current theme. */
export async function expectAccessible(page, scope) {
  await expect(page.locator(scope).first()).toBeVisible();
  const { violations } = await new AxeBuilder({ page }).include(scope).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
}
