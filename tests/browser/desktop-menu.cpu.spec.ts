import { expect } from '@playwright/test';
import { test } from './desktop';

/** The accelerators of the roles `close`, `quit`, `resetZoom`, `zoomOut` and `togglefullscreen`. */
const ROLE_ACCELERATORS = ['CmdOrCtrl+W', 'CmdOrCtrl+Q', 'CmdOrCtrl+0', 'CmdOrCtrl+-', 'F11'];

test('the editors leave every menu accelerator to the menu', async ({ desktop }) => {
  const { app, page } = await desktop.start();
  const accelerators = app.recorded.menu
    .flatMap(({ submenu = [] }) => submenu)
    .flatMap(({ accelerator, registerAccelerator = true }) => (registerAccelerator && accelerator) || []);
  expect(accelerators).toEqual(expect.arrayContaining(['F1', 'Shift+CmdOrCtrl+O']));
  await page.evaluate(() => addEventListener('keydown', (event) => (window.lastKeyEvent = event), true));

  // Electron passes a key to the menu only if the page did not prevent its default.
  const consumed = [];
  for (const [editor, text] of [
    ['Bytes', 'C7'],
    ['Source', '"stages"'],
  ]) {
    app.click('View', editor);
    const lines = page.locator('.view-lines', { hasText: text });
    for (const accelerator of [...accelerators, ...ROLE_ACCELERATORS]) {
      await lines.click({ position: { x: 4, y: 4 } });
      await page.keyboard.press(accelerator.replace('CmdOrCtrl', 'ControlOrMeta'));
      if (!(await page.evaluate(() => window.lastKeyEvent.defaultPrevented))) continue;
      consumed.push(`${editor}: ${accelerator}`);
      await page.keyboard.press('Escape');
    }
  }
  expect(consumed).toEqual([]);
});

test('a page without WebGPU makes the shell offer a relaunch', async ({ desktop }) => {
  test.skip(process.platform !== 'linux', 'The offer exists only on Linux');
  const { app } = await desktop.start([], { offerRelaunch: true });
  await expect.poll(() => app.dialog.shown[0]?.message).toContain('Relaunch with WebGPU forced?');
});
