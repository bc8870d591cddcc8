import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { basename, join } from 'node:path';
import { PNG } from 'pngjs';
import { runNinety } from '../support/command';
import { computeBlockError, readReferenceImage } from '../support/glows';
import { findSeriousViolations } from './axe';
import { expect, test } from './studio';

const PANEL_SELECTOR = '[role="tabpanel"][id$="glow"]';

const copyGlowLink = (studio) => studio.copyText('Copy glow link');
const selectSection = (page, name) => page.getByRole('radio', { name, exact: true }).check();
const getGlowLink = async (glow) => (await runNinety(['glow', glow])).stdout.trim();

test('knobs, drags and mutations are undo steps, and are saved beside the message', async ({
  studio,
  page,
}) => {
  const canvas = studio.getPane('Glow').locator('canvas');
  const messageLink = await studio.copyLink();
  const derivedLink = await getGlowLink('valley');
  await studio.openTab('Glow');
  await canvas.click();
  expect(await copyGlowLink(studio)).toBe(derivedLink);
  await expect(studio.getButton('Undo')).toBeDisabled();

  await test.step('exposure and polarity do not repeat the ray march', async () => {
    await expect(canvas).toHaveAttribute('aria-busy', 'false');
    await canvas.evaluate((element) =>
      new MutationObserver(() => (window.marched = true)).observe(element, {
        attributeFilter: ['aria-busy'],
      }),
    );
    await page.getByLabel('Exposure, value').fill('0');
    await page.keyboard.press('Enter');
    await expect
      .poll(async () => (await studio.capturePane('Glow')).getPixelFraction((red) => red > 250))
      .toBeGreaterThan(0.95);
    await studio.getButton('Ink on paper').click();
    await expect
      .poll(async () => (await studio.capturePane('Glow')).getPixelFraction((red) => red === 0))
      .toBeGreaterThan(0.95);
    expect(await page.evaluate(() => window.marched)).toBeUndefined();
    await studio.getButton('Reset').click();
    expect(await copyGlowLink(studio)).toBe(derivedLink);
    expect(await studio.undoAll()).toBe(3);
  });

  await test.step('pan, zoom and time', async () => {
    const getKnobValue = async (label) => Number(await page.getByLabel(`${label}, value`).inputValue());
    const pan = await getKnobValue('Pan x');
    const zoom = await getKnobValue('Zoom');
    await studio.dragPointer('The fractal glow', [0.3, 0.5], [0.7, 0.5]);
    expect(await getKnobValue('Pan x')).toBeLessThan(pan - zoom / 4);
    expect(await studio.undoAll()).toBe(1);
    await canvas.hover();
    await page.mouse.wheel(0, -500);
    await expect.poll(() => getKnobValue('Zoom')).toBeCloseTo(zoom / 2, 2);
    expect(await getKnobValue('Time')).toBe(0);
    await studio.getButton('Animate the glow').first().click();
    await expect.poll(() => getKnobValue('Time')).toBeGreaterThan(0.2);
    await studio.getButton('Pause the glow').first().click();
  });

  const linkBeforeMutation = await copyGlowLink(studio);
  await studio.getButton('Mutate the glow').click();
  const variants = studio.getByTestId('dozen').getByRole('button');
  await expect(variants).toHaveCount(12);
  await expect(variants.first()).toHaveAttribute('aria-pressed', 'true');
  await variants.nth(5).click();
  await expect(variants.nth(5)).toHaveAttribute('aria-pressed', 'true');
  expect(await findSeriousViolations(page, PANEL_SELECTOR)).toEqual([]);
  expect(await copyGlowLink(studio)).not.toBe(linkBeforeMutation);
  await studio.getButton('Back').click();
  expect(await copyGlowLink(studio)).toBe(linkBeforeMutation);

  await studio.getButton('Save').click();
  await expect(studio.getByTestId('standing')).toHaveText('Saved');
  const libraryDirectory = join(studio.directory, 'library');
  const file = join(
    libraryDirectory,
    readdirSync(libraryDirectory).find((name) => name.endsWith('.json')),
  );
  expect([await getGlowLink(file), await studio.copyLink()]).toEqual([linkBeforeMutation, messageLink]);

  await test.step('an invalid message does not show the previous world’s glow', async () => {
    await studio.paste('c7 00 00 00 01 02 03');
    await expect(studio.getButton('Copy glow link')).toBeDisabled();
    await expect(canvas).toBeHidden();
  });
});

test('a linked glow opens without a message, and exports as a poster, a loop and GLSL', async ({
  studio,
  page,
}) => {
  const link = await getGlowLink('lotus');
  await studio.paste(link);
  await expect(studio.getByTestId('glow-standing')).toHaveText('A glow alone');
  await selectSection(page, 'Shader');
  await expect(studio.getByTestId('glow-shader')).toContainText(/vec3f\(3\.24,\s2\.41,\s2\.2\)/);
  await selectSection(page, 'Export');
  const setSize = async (width, height) => {
    await page.getByLabel('Width in pixels').fill(String(width));
    await page.getByLabel('Height in pixels').fill(String(height));
  };

  await test.step('a poster is estimated, framed, cancelled and exported', async () => {
    await expect(studio.getByTestId('estimate')).toContainText(/about .* and [\d.]+ MB/);
    const { width, height } = await studio.getPane('Glow').locator('canvas').boundingBox();
    expect(width / height).toBeCloseTo(16 / 9, 1);
    expect(await findSeriousViolations(page, PANEL_SELECTOR)).toEqual([]);
    await studio.getButton('Export the poster').click();
    await studio.getButton('Cancel').click();
    await setSize(16385, 192);
    await expect(studio.getByTestId('estimate')).toContainText('from 1 to 16384');
    await setSize(192, 192);
    await page.getByLabel('Rays a pixel').selectOption('1');
    const path = await studio.downloadFile('Export the poster');
    expect(basename(path)).toBe('untitled-glow-192x192.png');
    expect(
      computeBlockError(PNG.sync.read(readFileSync(path)).data, readReferenceImage('lotus').data, 192),
    ).toBeLessThan(6);
    expect(await getGlowLink(path)).toBe(link);

    await studio.paste(await getGlowLink('fern'));
    await expect.poll(() => copyGlowLink(studio)).not.toBe(link);
    truncateSync(path, 2 ** 28 + 1);
    await studio.chooseFiles('Open file', path);
    await expect.poll(() => copyGlowLink(studio)).toBe(link);
  });

  // The studio's content security policy blocks video, so playback uses a blank page.
  const blankPage = await page.context().newPage();

  await test.step('the browser plays the loop', async () => {
    await page.bringToFront();
    await selectSection(page, 'Loop');
    await setSize(96, 96);
    await page.getByLabel('Rays a pixel').selectOption('1');
    await page.getByLabel('Seconds').fill('0.3');
    const path = await studio.downloadFile('Export the loop');
    await blankPage.bringToFront();
    const { duration, pixels } = await blankPage.evaluate(
      async (bytes) => {
        const video = Object.assign(document.createElement('video'), {
          src: URL.createObjectURL(new Blob([Uint8Array.from(bytes)])),
        });
        await new Promise((resolve, reject) => {
          video.requestVideoFrameCallback(resolve);
          video.onerror = reject;
        });
        const context = new OffscreenCanvas(192, 192).getContext('2d', { willReadFrequently: true });
        context.drawImage(video, 0, 0, 192, 192);
        return { duration: video.duration, pixels: [...context.getImageData(0, 0, 192, 192).data] };
      },
      [...readFileSync(path)],
    );
    expect(duration).toBeCloseTo(0.3, 2);
    expect(computeBlockError(pixels, readReferenceImage('lotus').data, 192)).toBeLessThan(6);
  });

  await test.step('the GLSL matches the reference image in WebGL 2, at two animation times', async () => {
    await page.bringToFront();
    const code = await studio.copyText('Copy for Shadertoy');
    const laterFramePath = join(studio.directory, 'later.png');
    await runNinety([
      'glow',
      'lotus',
      '--size',
      '192',
      '--rays',
      '1',
      '--time',
      '3',
      '--out',
      laterFramePath,
    ]);
    const [firstFrame, laterFrame] = await blankPage.evaluate(drawAsShadertoy, { code, times: [0, 3] });
    const expectedFrame = PNG.sync.read(readFileSync(laterFramePath)).data;
    expect(computeBlockError(firstFrame, readReferenceImage('lotus').data, 192)).toBeLessThan(6);
    expect(computeBlockError(laterFrame, expectedFrame, 192)).toBeLessThan(
      computeBlockError(firstFrame, expectedFrame, 192) / 2,
    );
  });
});

function drawAsShadertoy({ code, times }) {
  const gl = new OffscreenCanvas(192, 192).getContext('webgl2');
  const program = gl.createProgram();
  const sources = {
    [gl.VERTEX_SHADER]:
      'void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0, 1); }',
    // Rows are read from the bottom, so the image is flipped vertically.
    [gl.FRAGMENT_SHADER]: `precision highp float; precision highp int;
      const vec3 iResolution = vec3(192, 192, 1); uniform float iTime; out vec4 colour;
      ${code}
      void main() { mainImage(colour, vec2(gl_FragCoord.x, iResolution.y - gl_FragCoord.y)); }`,
  };
  for (const [kind, source] of Object.entries(sources)) {
    const shader = gl.createShader(Number(kind));
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  return times.map((time) => {
    const pixels = new Uint8Array(4 * 192 * 192);
    gl.uniform1f(gl.getUniformLocation(program, 'iTime'), time);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.readPixels(0, 0, 192, 192, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return [...pixels];
  });
}

test('a batch renders glows', async ({ studio, page }) => {
  await studio.openTab('Batch');
  for (const [label, sizes] of Object.entries({
    'Flat sizes': '',
    'Solid sizes': '',
    'Glow sizes': '32 × 16, 8',
  }))
    await page.getByLabel(label).fill(sizes);
  await expect(studio.getByTestId('estimate')).toContainText('2 glows, about');
  await studio.getButton('Build and export').click();
  await expect(studio.getByTestId('batch-summary')).toContainText('2 glows, 2 files');
  const outputDirectory = await studio.getByTestId('batch-summary').locator('code').innerText();
  expect(await getGlowLink(join(outputDirectory, 'valley-glow-32x16.png'))).toBe(await getGlowLink('valley'));
});

test('on an adapter that reports as hardware, the glow animates while its tab is open', async ({
  studio,
  page,
}) => {
  await page.addInitScript(() => {
    const info = {
      vendor: 'some',
      architecture: 'card',
      device: '',
      description: '',
      isFallbackAdapter: false,
    };
    Object.defineProperty(GPUAdapter.prototype, 'info', { value: info });
  });
  await page.reload();
  await expect(studio.getByTestId('adapter')).toHaveText('WebGPU: some card');
  await expect(studio.getButton('Pause the glow')).toHaveCount(0);
  await studio.paste(await getGlowLink('lotus'));
  const getTime = async () => Number(await page.getByLabel('Time, value').inputValue());
  await expect.poll(getTime).toBeGreaterThan(0.2);

  await test.step('the animation pauses while the window is blurred', async () => {
    await page.evaluate(() => dispatchEvent(new Event('blur')));
    const timeAtBlur = await getTime();
    await page.evaluate(async () => {
      for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
    });
    expect(await getTime()).toBe(timeAtBlur);
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await expect.poll(getTime).not.toBe(timeAtBlur);
  });

  await studio.getButton('Pause the glow').first().click();
  await expect.poll(getTime).toBe(0);
  await studio.openTab('Report');
  await studio.openTab('Glow');
  await expect(studio.getButton('Pause the glow')).toHaveCount(2);
  await studio.openTab('Report');
  await expect(studio.getButton('Pause the glow')).toHaveCount(0);
  await expect(studio.getButton('Undo')).toBeDisabled();
});
