import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { build, runnerImport } from 'vite';
import { runNinety } from '../support/command';
import { getVectorText } from '../support/messages';
import { expect, test } from './studio';

async function dropFile(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    [name, [...bytes]],
  );
  await page.dispatchEvent('main', 'drop', { dataTransfer });
}

test('an exported PNG reopens its world, on the command line and when dropped', async ({ studio, page }) => {
  const world = JSON.parse(readFileSync('tests/fixtures/world-v1.json', 'utf8'));
  Object.assign(world, { name: 'Höhen 山 🏔', message: getVectorText('hills') });
  world.vocabulary[1].name = 'лава';
  const [worldPath, pngPath] = ['saved.json', 'picture.png'].map((name) => join(studio.directory, name));
  writeFileSync(worldPath, JSON.stringify(world));
  const sizeArgs = ['--shape', 'flat', '--size', '64'];
  const { fingerprint } = (await runNinety(['realize', worldPath, ...sizeArgs, '--out', pngPath, '--json']))
    .json;
  const { stdout } = await runNinety(['realize', pngPath, ...sizeArgs]);
  for (const expectedText of [world.name, 'лава', fingerprint]) expect(stdout).toContain(expectedText);

  await dropFile(page, 'photo.png', PNG.sync.write(new PNG({ width: 2, height: 2 })));
  await expect(page.getByText('photo.png: This PNG carries no message.').first()).toBeVisible();

  await dropFile(page, 'picture.png', readFileSync(pngPath));
  await expect(page.getByLabel('World name')).toHaveValue(world.name);
  await expect(page.getByLabel('Size of the flat preview')).toHaveValue('64');
  await expect(studio.getFingerprint('flat')).toHaveText(fingerprint);
  await expect(studio.getByTestId('report-flat')).toContainText('лава');
  await page.keyboard.press('ControlOrMeta+S');
  await expect(studio.getByTestId('saved')).toContainText(world.name);
});

test('every format has the same bytes in a browser as in Node', async ({ page }) => {
  const entry = join(import.meta.dirname, '../support/export-hashes.ts');
  const lib = { entry, name: 'bundled', formats: ['iife'] };
  const [{ output }] = await build({ configFile: false, logLevel: 'error', build: { lib, write: false } });
  // A blank page is not a secure context, so it has no Web Crypto.
  await page.goto(new URL('../fixtures/valley.xxd.txt', import.meta.url).href);
  await page.addScriptTag({ content: output[0].code });
  const browserHashes = await page.evaluate(
    (text) => globalThis.bundled.exportHashes(text),
    getVectorText('valley'),
  );
  const { module } = await runnerImport(entry);
  expect(browserHashes).toEqual(await module.exportHashes(getVectorText('valley')));
  expect(Object.keys(browserHashes)).toEqual(
    expect.arrayContaining(['flat.tmj', 'solid.glb', 'solid.schem']),
  );
});
