import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './studio';

const SIDE_VIEW = 'Marks in the side view';
const GROUND_PLAN = 'Marks on the ground plan';
const closeToPosition = (fraction) => expect.closeTo(fraction * 4095, -2);

async function expectRiverAndSeam(studio) {
  const { stages } = await studio.readMessage();
  expect(stages.map(({ marks }) => marks)).toMatchObject([
    [{ kind: 'path', material: 5, anchor: 2, start: 1 }],
    [{ kind: 'path', material: 1, anchor: 1, start: 0 }],
  ]);
  await studio.openTab('Report');
  await expect(studio.getByTestId('report-solid').getByRole('row')).toHaveText([
    /Mark/,
    /1\.1\s*ore.*whole/,
    /2\.1\s*water.*whole/,
  ]);
  return stages;
}

test('the tutorial works as written, by mouse, and every step can be undone', async ({ studio, page }) => {
  const setValue = async (label, text) => {
    await page.getByLabel(`${label}, value`).fill(text);
    await page.keyboard.press('Enter');
  };
  await studio.getButton('New').click();
  const emptyLink = await studio.copyLink();

  await studio.openTab('Knobs');
  await expect(page.getByRole('img', { name: 'Favoured from top to bottom: air, soil, rock' })).toBeVisible();
  await page.getByLabel('abundance soil, value').press('ArrowUp');

  await studio.getButton('Draw a path, bend by bend').click();
  await expect(page.getByRole('heading', { name: 'The next mark' })).toBeVisible();
  await page.getByLabel('material', { exact: true }).selectOption('ore');
  await page.getByLabel('anchor', { exact: true }).selectOption('up from the floor');
  await setValue('start', '0.125');
  for (const point of [
    [0.1, 0.85],
    [0.5, 0.75],
    [0.9, 0.85],
  ])
    await studio.dragPointer(SIDE_VIEW, point);
  await page.keyboard.press('Enter');

  const getOreFraction = async () =>
    (await studio.capturePane('Solid')).getPixelFraction((r, g, b) => r > 200 && g < 190 && b < 90);
  await page.getByLabel('Cut', { exact: true }).fill('12');
  await expect.poll(getOreFraction).toBeGreaterThan(0.003);
  await page.getByLabel('Cut', { exact: true }).fill('63');
  await expect.poll(getOreFraction).toBeLessThan(0.003);

  await studio.getButton('Add a stage').click();
  await studio.getButton('Ground plan, to draw on').click();
  await studio.getButton('Draw a path freehand').click();
  await page.getByLabel('material', { exact: true }).selectOption('water');
  await page.getByLabel('anchor', { exact: true }).selectOption('under the surface');
  await setValue('start', '0');
  await studio.dragPointer(GROUND_PLAN, [0.02, 0.52], [0.3, 0.65], [0.6, 0.52], [0.98, 0.66]);
  await studio.getButton('Ground plan, to draw on').click();
  const [, { marks }] = await expectRiverAndSeam(studio);
  expect(marks[0].positions).toMatchObject([0.02, 0.3, 0.6, 0.98].map((x) => ({ x: closeToPosition(x) })));

  await studio.openTab('Source');
  await expect(page.locator('.selected-text').first()).toBeVisible();
  await studio.editor.click();
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.type('// My first world\n');
  await studio.openTab('Knobs');
  await studio.getButton('Another seed').click();
  await page.getByLabel('World name').fill('First');
  await studio.getButton('Save').click();
  await expect(studio.getByTestId('standing')).toHaveText('Saved');
  const libraryDirectory = join(studio.directory, 'library');
  const { source } = JSON.parse(
    readFileSync(join(libraryDirectory, readdirSync(libraryDirectory)[0]), 'utf8'),
  );
  expect(source).toMatch(
    new RegExp(
      `^// My first world\n{\n  "version": "0xC7",\n  "seed": ${(await studio.readMessage()).seed},`,
    ),
  );

  await studio.openTab('Batch');
  await studio.getButton('Build and export').click();
  await expect(studio.getByTestId('batch-summary')).toContainText('5 builds');

  // A knob, the seam, the stage, the river, the comment, the seed and the name. A pause in typing adds a step.
  const finalLink = await studio.copyLink();
  const undoCount = await studio.undoAll();
  expect(undoCount).toBeGreaterThanOrEqual(7);
  expect(undoCount).toBeLessThanOrEqual(9);
  expect(await studio.copyLink()).toBe(emptyLink);
  for (let step = 0; step < undoCount; step++) await studio.getButton('Redo').click();
  expect(await studio.copyLink()).toBe(finalLink);
});

test('a world is typed into an empty source, and every step can be undone', async ({ studio, page }) => {
  await studio.getButton('New').click();
  const emptyLink = await studio.copyLink();
  await studio.openTab('Source');
  await studio.editor.click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.press('Delete');
  await expect(studio.getByTestId('draft')).toBeVisible();

  const landFields =
    '"gravity": {"air": 0.2, "rock": -0.2}, "abundance": {"water": -1, "sand": -1, "ore": -1}, "grain": 2, "budget": 8';
  const seamMark =
    '{"kind": "path", "material": 5, "radius": 0.02, "anchor": "up from the floor", "start": 0.125, "bends": [[0, 0.8], [1, 0.9]]}';
  const riverMark =
    '{"kind": "path", "material": "water", "radius": 0.03, "anchor": "under the surface", "bends": [[0, 0.25], [1, 0.5]]}';
  await page.keyboard.type(
    `{"seed": 5, "stages": [{"grain": 1, "budget": 0, "marks": [${seamMark}]}, {${landFields}, "marks": [${riverMark}]}]}`,
  );
  await expect(studio.getByTestId('draft')).toHaveCount(0);
  const stages = await expectRiverAndSeam(studio);
  expect(stages[1].marks[0].positions).toEqual([
    { x: 0, y: 1024 },
    { x: 4095, y: 2048 },
  ]);

  await studio.editor.click();
  await studio.undoAll();
  expect(await studio.copyLink()).toBe(emptyLink);
  await expect(studio.getByTestId('standing')).not.toHaveText('Unsaved changes');
});

test('the source has hover help, completion, inline errors, and quantized value hints', async ({
  studio,
  page,
}) => {
  await studio.openTab('Source');
  await studio.editor.getByText('"seed"').hover();
  await expect(page.locator('.monaco-hover').filter({ hasText: 'Picks one world' })).toBeVisible();

  await page.getByRole('treeitem', { name: /^abundance water/ }).click();
  await studio.editor.getByText('-0.19').first().dblclick();
  await page.keyboard.type('-0.3');
  await expect(studio.editor).toContainText('-0.3▸-19');
  await page.keyboard.type('e1');
  await expect(studio.getByTestId('draft')).toContainText(
    'Line 8, column 18: abundance must be a number from -2 to 1.98',
  );
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  await studio.getButton('Go back to the last text that worked').click();
  await expect(studio.getByTestId('draft')).toHaveCount(0);

  await studio.editor.getByText('"0xC7"').click();
  await page.keyboard.press('Control+Space');
  await expect(page.locator('.suggest-widget')).toContainText('0xC7');
});

test('marks are dragged, resized, reordered and deleted, each in one undo step', async ({ studio, page }) => {
  const originalLink = await studio.copyLink();
  const readMarks = async () => (await studio.readMessage()).stages[0].marks;
  await studio.dragPointer(SIDE_VIEW, [0.78, 0.3], [0.6, 0.2], [0.5, 0.15]);
  expect((await readMarks())[3].positions).toEqual([{ x: closeToPosition(0.5), y: closeToPosition(0.15) }]);
  await expect(page.getByRole('treeitem', { selected: true })).toContainText('mark 4');

  const rim = await studio.getByTestId('rim').boundingBox();
  await studio.getByTestId('rim').hover();
  await page.mouse.down();
  await page.mouse.move(rim.x + rim.width / 2, rim.y + 12, { steps: 4 });
  await page.mouse.up();
  expect((await readMarks())[3].radius).toBeLessThan(35);

  await studio.openTab('Marks');
  await studio.getButton('Duplicate the mark').click();
  await expect(page.getByRole('button', { name: /^4 rock dot/ })).toContainText('flat: taken over');
  await studio.getButton('Move the mark earlier').click();
  await studio.dragPointer(SIDE_VIEW, [0.5, 0.15]);
  await page.keyboard.press('Delete');
  expect(await readMarks()).toHaveLength(7);

  await studio.dragPointer(SIDE_VIEW, [0.15, 0.36]);
  await studio.dragPointer(SIDE_VIEW, [0.3, 0.42], [0.3, 0.1]);
  expect((await readMarks())[0].positions[1]).toEqual({ x: closeToPosition(0.3), y: closeToPosition(0.1) });
  expect(await studio.undoAll()).toBeLessThanOrEqual(6);
  expect(await studio.copyLink()).toBe(originalLink);
});

test('a knob drag is one undo step, and the previews update during it', async ({ studio, page }) => {
  await studio.expectVector('valley', 'flat', 256);
  await studio.openTab('Knobs');
  const { x, y, width, height } = await page.getByLabel('grain', { exact: true }).boundingBox();
  const initialTiming = await studio.getByTestId('timing-flat').getAttribute('title');
  await page.mouse.move(x + 0.9 * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.2 * width, y + height / 2, { steps: 30 });
  await expect(studio.getByTestId('timing-flat')).not.toHaveAttribute('title', initialTiming);
  await page.mouse.up();
  await expect(studio.getByTestId('status')).toContainText('sampled');
  await expect(page.getByRole('treeitem', { selected: true })).toContainText('grain');
  expect(await studio.undoAll()).toBe(1);
});

test('converting an old message lists the sizes at which its world changes', async ({ studio, page }) => {
  await studio.getButton('old-c6').click();
  await page.getByLabel('Size of the flat preview').selectOption('64');
  await studio.openTab('Knobs');
  await expect(studio.getByTestId('convert')).toContainText('changes at every size but 64.');
  await studio.getButton('Convert to 0xC7').click();
  expect(await studio.readMessage()).toMatchObject({ version: 0xc7, stages: [{ budget: 175 }] });
  await studio.openTab('Report');
  await studio.expectVector('old-c6', 'flat', 64);
});

test('a vocabulary changes names and colours, in the source too, and never the bytes', async ({
  studio,
  page,
}) => {
  await page.getByLabel('Search worlds').fill('lake');
  await studio.getButton('lake').click();
  const link = await studio.copyLink();
  await studio.openTab('Source');
  await studio.openTab('Materials');
  await studio.getButton('Volcanic').click();
  await expect(studio.editor).toContainText(/\/\/.*"(lava|smoke|sulphur)"/);
  await expect(studio.getByTestId('draft')).toHaveCount(0);
  await expect
    .poll(async () =>
      (await studio.capturePane('Flat')).getPixelFraction((r, g, b) => r > 240 && g < 110 && b < 60),
    )
    .toBeGreaterThan(0.03);
  expect(await studio.copyLink()).toBe(link);
});

test('a typo in the source loses neither comments nor the edits made meanwhile', async ({ studio, page }) => {
  const pressAtEnd = async (key) => {
    await studio.editor.click();
    await page.keyboard.press('ControlOrMeta+End');
    await page.keyboard.press(key);
  };
  const getMarkCount = async () => (await studio.readMessage()).stages[0].marks.length;
  await studio.paste(
    '// Mine\n{ "seed": 1, "stages": [{ "abundance": { "water": 1 }, "grain": 1, "budget": 0 }] }',
  );
  await expect(studio.editor).toContainText('// Mine');
  await pressAtEnd('x');
  await studio.openTab('Marks');
  await studio.getButton('Add a path').click();
  await pressAtEnd('Backspace');
  await expect(studio.getByTestId('draft')).toContainText('The bytes hold another message');
  expect(await getMarkCount()).toBe(1);

  await pressAtEnd('x');
  await studio.getButton('Go back to the last text that worked').click();
  await expect(studio.getByTestId('draft')).toHaveCount(0);
  await studio.editor.click();
  await page.keyboard.press('ControlOrMeta+Home');
  await expect(studio.editor).toContainText('// Mine');
  expect(await getMarkCount()).toBe(1);
});

test('source with an error opens, and becomes the world once it is fixed', async ({ studio, page }) => {
  await studio.paste('{ "seed": 1, "stages": [{ "grain": 9, "budget": 0 }] }');
  await expect(studio.getByTestId('draft')).toContainText('grain must be a number from 0.3 to 2.2');
  await studio.replaceToken('9', '2.2');
  await expect(studio.getByTestId('draft')).toHaveCount(0);
  expect((await studio.readMessage()).stages[0].grain).toBe(255);
  await expect(page.locator('.squiggly-error')).toHaveCount(0);
});

test('saving commits a pending input, and undo removes a bend and selects the changed mark', async ({
  studio,
  page,
}) => {
  await studio.openTab('Knobs');
  await page.getByLabel('grain, value').fill('0.3');
  await page.keyboard.press('ControlOrMeta+S');
  await expect(studio.getByTestId('standing')).toHaveText('Saved');
  expect((await studio.readMessage()).stages[0].grain).toBe(0);

  await studio.getButton('Draw a path, bend by bend').click();
  for (const x of [0.2, 0.4, 0.6]) await studio.dragPointer(SIDE_VIEW, [x, 0.1]);
  await page.keyboard.press('ControlOrMeta+Z');
  await page.keyboard.press('Enter');
  expect((await studio.readMessage()).stages[0].marks[7].positions).toHaveLength(2);

  await page.getByRole('button', { name: /^4 rock dot/ }).click();
  await studio.getButton('Move the mark later').click();
  await studio.getButton('Move the mark later').click();
  await studio.getButton('Undo').click();
  await expect(page.getByRole('button', { name: /^5 rock dot/ })).toBeVisible();
  await expect(
    page.getByRole('group', { name: 'Marks of the stage' }).getByRole('button', { pressed: true }),
  ).toHaveText(/rock dot/);
});
