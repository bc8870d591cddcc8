// The `studio` fixture: the real back end and renderer, driven through the user interface.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test as base } from '@playwright/test';
import { PNG } from 'pngjs';
import { startStudio } from '../support/command';
import { createTemporaryDirectory } from '../support/files';
import { getExpectedBuild, decodeOrThrow } from '../support/messages';

export { expect };

class Studio {
  constructor(page, directory) {
    this.page = page;
    this.directory = directory;
  }

  async start() {
    this.server = await startStudio(this.directory);
    await this.page.goto(this.server.address);
    await expect(this.editor).toContainText('C7');
  }

  async restart() {
    await this.server.stop();
    await this.start();
  }

  get editor() {
    return this.page.locator('.view-lines');
  }

  getByTestId = (name) => this.page.locator(`[data-test="${name}"]`);
  getPane = (name) => this.page.getByRole('region', { name, exact: true });
  getButton = (name) => this.page.getByRole('button', { name, exact: true });
  openTab = (name) => this.page.getByRole('tab', { name }).click();
  getFingerprint = (shape) => this.getByTestId(`report-${shape}`).locator('[data-test="fingerprint"]');

  /** Pastes into the focused element. */
  async paste(text) {
    await this.page.evaluate((clipboardText) => navigator.clipboard.writeText(clipboardText), text);
    await this.page.keyboard.press('ControlOrMeta+V');
  }

  /** Double-clicks the first occurrence of `token` in the editor, and types `replacement`. */
  async replaceToken(token, replacement) {
    await this.editor.getByText(token, { exact: true }).first().dblclick();
    await this.page.keyboard.type(replacement);
  }

  /** Clicks a button that copies text, and returns the clipboard's content. */
  async copyText(buttonName) {
    await this.page.evaluate(() => navigator.clipboard.writeText(''));
    await this.getButton(buttonName).click();
    const readClipboard = () => this.page.evaluate(() => navigator.clipboard.readText());
    await expect.poll(readClipboard).not.toBe('');
    return readClipboard();
  }

  copyLink() {
    return this.copyText('Copy link');
  }

  /** Clicks a button that opens a file chooser, and selects `files`. */
  async chooseFiles(buttonName, files) {
    const [chooser] = await Promise.all([
      this.page.waitForEvent('filechooser'),
      this.getButton(buttonName).click(),
    ]);
    await chooser.setFiles(files);
  }

  /** Clicks a button that starts a download, saves the file under its suggested name, and returns its path. */
  async downloadFile(buttonName) {
    const [download] = await Promise.all([
      this.page.waitForEvent('download'),
      this.getButton(buttonName).click(),
    ]);
    const path = join(this.directory, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** Activates `button`, a locator, with the keyboard, and decodes the PNG that it downloads. */
  async downloadImage(button) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), button.press('Enter')]);
    const { width, height, data } = PNG.sync.read(readFileSync(await download.path()));
    const getPixel = (x, y) => [...data.subarray(4 * (x + width * y), 4 * (x + width * y + 1))];
    return { name: download.suggestedFilename(), width, height, getPixel };
  }

  async readMessage() {
    return decodeOrThrow(Buffer.from((await this.copyLink()).split('/').at(-1), 'base64url'));
  }

  /** Presses at the first point and releases at the last. Coordinates are fractions of the surface's width. */
  async dragPointer(surfaceName, ...points) {
    const { x, y, width } = await this.page.getByRole('application', { name: surfaceName }).boundingBox();
    for (const [index, [relativeX, relativeY]] of points.entries()) {
      await this.page.mouse.move(x + relativeX * width, y + relativeY * width, {
        steps: index === 0 ? 1 : 8,
      });
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  /** Returns the number of undo steps. */
  async undoAll() {
    let undoCount = 0;
    for (; await this.getButton('Undo').isEnabled(); undoCount++)
      await this.page.keyboard.press('ControlOrMeta+Z');
    return undoCount;
  }

  async expectVector(name, shape, size) {
    await expect(this.getFingerprint(shape)).toHaveText(getExpectedBuild(name, shape, size).fingerprint);
  }

  /** Takes a screenshot of a preview's canvas. */
  async capturePane(name) {
    const { data } = PNG.sync.read(await this.getPane(name).locator('canvas').screenshot());
    const pixels = Array.from({ length: data.length / 4 }, (_, index) => [
      ...data.subarray(4 * index, 4 * index + 3),
    ]);
    return {
      data,
      colourCount: new Set(pixels.map(String)).size,
      getPixelFraction: (predicate) => pixels.filter((pixel) => predicate(...pixel)).length / pixels.length,
    };
  }
}

export const test = base.extend({
  studio: async ({ page }, use) => {
    let removeDirectory;
    const studio = new Studio(
      page,
      createTemporaryDirectory((remove) => (removeDirectory = remove)),
    );
    // WebGPU and CSP violations log to the console without throwing, so they are collected and asserted here.
    const unexpectedEvents = [];
    page.on('pageerror', (error) => unexpectedEvents.push(error.message));
    page.on('console', (consoleMessage) => {
      const isExpected =
        /No available adapters|ERR_CONNECTION_(REFUSED|RESET)|ERR_SOCKET_NOT_CONNECTED|ERR_EMPTY_RESPONSE|ERR_INCOMPLETE_CHUNKED|Failed to create WebGPU Context Provider/.test(
          consoleMessage.text(),
        );
      if (['error', 'warning'].includes(consoleMessage.type()) && !isExpected)
        unexpectedEvents.push(consoleMessage.text());
    });
    page.context().on('request', (request) => {
      if (!/^(http:\/\/127\.0\.0\.1:|data:|blob:|file:)/.test(request.url()))
        unexpectedEvents.push(`Requested ${request.url()}`);
    });
    await studio.start();
    await use(studio);
    await studio.server.stop();
    removeDirectory();
    expect(unexpectedEvents).toEqual([]);
  },
});

export const isPink = (r, g, b) => r > g + 80 && b > g + 30;
export const isGreen = (r, g, b) => g > r + 15 && g > b + 15;
export const isBlue = (r, g, b) => b > r + 60 && b > g + 10;
