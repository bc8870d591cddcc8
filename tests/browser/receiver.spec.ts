import { execFileSync } from 'node:child_process';
import { runNinety } from '../support/command';
import { getVectorText } from '../support/messages';
import { writeFaultyReceiver } from '../support/receivers';
import { findSeriousViolations } from './axe';
import { expect, test } from './studio';

test('the Receiver tab explains a cell, and finds where an external receiver diverges', async ({
  studio,
  page,
}) => {
  const panel = page.getByRole('tabpanel', { name: 'Receiver' });
  const fieldView = panel.getByRole('application');
  const checkpointInput = panel.getByLabel('Point', { exact: true });
  const explanation = studio.getByTestId('explanation');
  const findings = studio.getByTestId('receiver-findings');
  const faultyReceiverPath = writeFaultyReceiver('whole-ramp', studio.directory);
  const runFaultyReceiver = (...args) =>
    execFileSync(process.execPath, [faultyReceiverPath, getVectorText('valley'), ...args], { stdio: 'pipe' });
  const runNinetyJson = async (...args) => (await runNinety([...args, '--json'])).json;

  async function openFile(name, buffer) {
    const chooser = page.waitForEvent('filechooser');
    await panel.getByTitle('raw field or trace').click();
    await (await chooser).setFiles({ name, buffer, mimeType: 'application/octet-stream' });
  }
  async function expectUpdate(shape, size, checkpoint, cell) {
    const update = await runNinetyJson(
      'explain',
      'valley',
      '--shape',
      shape,
      '--size',
      size,
      '--at',
      checkpoint,
      '--cell',
      cell,
    );
    await expect(explanation).toContainText(
      `⌊draw ${update.draw} × total ${update.total} ÷ 2²⁴⌋ = ${update.target}`,
    );
    await expect(explanation.locator('.drawn')).toContainText(String(update.materials[update.outcome].sum));
    await expect(explanation.getByRole('listitem')).toHaveCount(update.neighbours.length);
  }
  /** Returns the indices of the pixels that have the difference highlight colour. */
  const findDifferingPixels = () =>
    fieldView.locator('canvas').evaluate((canvas) => {
      // Repeated getImageData calls on the studio's canvas would log a willReadFrequently warning.
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
      return [...new Uint32Array(data.buffer).entries()]
        .filter(([, rgba]) => rgba === 0xffaa00ff)
        .map(([i]) => i);
    });

  await studio.openTab('Receiver');
  await test.step('a clicked cell', async () => {
    const { width } = await fieldView.boundingBox();
    await fieldView.click({ position: { x: (10.5 * width) / 64, y: (60.5 * width) / 64 } });
    await expectUpdate('flat', '64', 'end', '10,60');
    await page.keyboard.press('ArrowRight');
    await checkpointInput.fill('1.20.0');
    await checkpointInput.press('Enter');
    await expectUpdate('flat', '64', '1.20.0', '11,60');
    await checkpointInput.fill('1.stamp');
    await checkpointInput.press('Enter');
    await expect(explanation.getByRole('columnheader', { name: 'radius²' })).toBeVisible();
    await checkpointInput.fill('1.96.0');
    await checkpointInput.press('Enter');
    await expect(panel.getByRole('alert')).toContainText('0 to 95');
  });

  await test.step('an external trace, and then the external field at the divergent checkpoint', async () => {
    await openFile('their.trace', runFaultyReceiver('flat', '64', 'trace'));
    await expect(findings).toContainText(/part at 1\.1\.0.*ramps the level/);
    await expect(checkpointInput).toHaveValue('1.1.0');

    const field = runFaultyReceiver('flat', '64', '1.1.0');
    await openFile('their.raw', field);
    const args = ['compare', 'valley', '-', '--shape', 'flat', '--at', '1.1.0', '--json'];
    const { differing, first } = (await runNinety(args, { input: field })).json;
    await expect(findings).toContainText(`${differing} of 4,096 cells`);
    await expectUpdate('flat', '64', '1.1.0', first.cell.join());
    expect(await findDifferingPixels()).toHaveLength(differing);
    expect((await findDifferingPixels())[0]).toBe(first.index);
    expect(await findSeriousViolations(page, `[id="${await panel.getAttribute('id')}"]`)).toEqual([]);
    await panel.getByRole('radio', { name: 'Theirs' }).check();
    await expect.poll(findDifferingPixels).toEqual([]);
  });

  await test.step('a solid, by slices', async () => {
    await openFile('notes.txt', Buffer.from('no field'));
    await expect(panel.getByRole('alert')).toContainText('notes.txt: Expected cells');
    await panel.getByLabel('Point of the build').press('End');
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(bytes)], 'solid.raw'));
        return transfer;
      },
      [...runFaultyReceiver('solid', '20')],
    );
    await fieldView.dispatchEvent('drop', { dataTransfer });
    await expect(findings).toContainText('of 8,000 cells');
    await fieldView.click({ position: { x: 1, y: 1 } });
    await panel.getByLabel('Height of the slice').fill('9');
    await expectUpdate('solid', '20', 'end', '0,0,9');
    await expect(page.getByText('Nothing was opened')).toHaveCount(0);
  });
});
