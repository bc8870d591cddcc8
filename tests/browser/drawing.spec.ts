import { convertPositionToCell } from '#core/receiver/footprint';
import { toGrid } from '#core/receiver/grid';
import { expect, test } from './studio';

const SIDE_VIEW = 'Marks in the side view';

test('dots are placed and nudged, and bends are added and removed', async ({ studio, page }) => {
  await studio.getButton('hills').click();
  await studio.expectVector('hills', 'flat', 256);
  const surface = page.getByRole('application', { name: SIDE_VIEW });
  const { width } = await surface.boundingBox();
  const toClickOptions = (x, y) => ({ position: { x: x * width, y: y * width } });
  const readMarks = async () => (await studio.readMessage()).stages[0].marks;

  await studio.getButton('Place a dot').click();
  await surface.click(toClickOptions(0.5, 0.2));
  await page.keyboard.press('Shift+ArrowRight');
  expect(await readMarks()).toMatchObject([
    { kind: 'dot', positions: [{ x: expect.closeTo(2048 + 128, -2) }] },
  ]);

  await studio.getButton('Draw a path, bend by bend').click();
  await surface.click(toClickOptions(0.1, 0.6));
  await surface.dblclick(toClickOptions(0.9, 0.6));
  expect((await readMarks())[1].positions).toHaveLength(2);
  await surface.dblclick(toClickOptions(0.5, 0.6));
  expect((await readMarks())[1].positions).toHaveLength(3);
  await surface.click({ ...toClickOptions(0.9, 0.6), modifiers: ['Alt'] });
  expect((await readMarks())[1].positions.map(({ x }) => Math.round(x / 409.5))).toEqual([1, 5]);

  await page.getByRole('button', { name: /^1 water dot/ }).click();
  await page.keyboard.press('Delete');
  expect(await readMarks()).toMatchObject([{ kind: 'path' }]);
});

test('marks are drawn and moved at the pointer’s cell, under zoom and pan', async ({ studio, page }) => {
  await studio.getButton('hills').click();
  await studio.expectVector('hills', 'flat', 256);
  await studio.getButton('Ground plan, to draw on').click();

  for (const [name, size] of [
    ['Flat', 256],
    ['Solid', 64],
  ]) {
    const { x, y } = await studio.getPane(name).locator('canvas').boundingBox();
    const hoverCell = async (offsetX, offsetY) => {
      await page.mouse.move(x + offsetX, y + offsetY, { steps: 2 });
      return (await studio.getByTestId('pointed').textContent()).match(/\d+/g).slice(0, 2).map(Number);
    };
    const matchLastMarkCell = async () => {
      const [position] = (await studio.readMessage()).stages[0].marks.at(-1).positions;
      return Object.values(convertPositionToCell(position, toGrid({ shape: 'flat', size }))).map((cell) =>
        expect.closeTo(cell, -0.4),
      );
    };
    const initialCell = await hoverCell(90, 150);
    for (let count = 0; count < 3; count++) await page.mouse.wheel(0, -240);
    await expect(studio.getPane(name).getByTitle('Reset the view')).toHaveText('422%');
    expect(await hoverCell(90, 150)).toEqual(initialCell);
    await page.mouse.down();
    await page.mouse.move(x + 150, y + 110, { steps: 3 });
    await page.mouse.up();
    expect(await hoverCell(150, 110)).toEqual(initialCell);

    await studio.getButton('Place a dot').click();
    const placedCell = await hoverCell(200, 200);
    const movedCell = await hoverCell(60, 120);
    await page.mouse.click(x + 200, y + 200);
    expect(placedCell).toEqual(await matchLastMarkCell());
    await hoverCell(200, 200);
    await page.mouse.down();
    await page.mouse.move(x + 60, y + 120, { steps: 3 });
    await page.mouse.up();
    expect(movedCell).toEqual(await matchLastMarkCell());
  }
});

test('a mark that covers no cell and a stage that is overwritten show warnings', async ({ studio, page }) => {
  await studio.openTab('Marks');
  await page.getByRole('button', { name: /^4 rock dot/ }).click();
  await page.getByLabel('start', { exact: true }).fill('7');
  await expect(page.getByRole('button', { name: /^4 rock dot/ })).toContainText('solid: landed on no cell');

  await studio.getButton('Duplicate the stage').click();
  await expect(studio.getByTestId('melts')).toHaveCount(0);
  await studio.getButton('Move the stage earlier').click();
  await expect(studio.getByTestId('melts')).toContainText('leaves its marks and little else');
  expect((await studio.readMessage()).stages).toHaveLength(2);
});

test('the keyboard can leave both editors', async ({ studio, page }) => {
  const isFocusInEditor = () =>
    page.evaluate(() => document.activeElement.closest('.monaco-editor') !== null);
  await studio.editor.click();
  await page.keyboard.press('Tab');
  expect(await isFocusInEditor()).toBe(false);
  await studio.openTab('Source');
  await studio.editor.click();
  await page.keyboard.press('Control+M');
  await page.keyboard.press('Tab');
  expect(await isFocusInEditor()).toBe(false);
  await expect(studio.getByTestId('standing')).not.toHaveText('Unsaved changes');
});
