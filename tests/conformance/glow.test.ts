import { execFileSync } from 'node:child_process';
import { PNG } from 'pngjs';
import { beforeEach, describe, expect, it } from 'vitest';
import { POSTER_DEFAULTS, streamPosterPng } from '#core/export/poster';
import { deriveGlowParameters } from '#core/glow/derive';
import { applyExposure, toExposedPixels } from '#core/glow/radiance';
import { toGlowLink } from '#core/glow/link';
import { mutateGlow } from '#core/glow/mutate';
import { GLOW_PRESETS } from '#core/glow/presets';
import { renderReferenceRadiance } from '#core/glow/reference';
import { scoreGlow, GLOW_THUMBNAIL_SIZE } from '#core/glow/score';
import { SeededRandom } from '#core/search/seeded-random';
import { requestGpuOrSoftware } from '#engines/hosts/node';
import { GpuProvider } from '#gpu/context';
import { generateGlowWgsl } from '#views/glow/shader-source';
import { createGlowRenderer } from '#views/glow/renderer';
import { GlowView } from '#views/glow/view';
import { ScreenPass, VIEW_FORMAT } from '#gpu/screen-pass';
import { ABORT_REASON, abortAt } from '../support/tasks';
import { skipUnlessInstalled } from '../support/exports';
import {
  computeBlockError,
  PRESETS_WITH_IMAGES,
  readReferenceImage,
  generateMessageBytes,
} from '../support/glows';
import { graphics, NO_ADAPTER } from '../support/gpu';
import { decodeOrThrow } from '../support/messages';

const IMAGE_SIZE = 192;
/** An image below this score is fog, empty or a plain gradient. */
const MIN_ACCEPTABLE_SCORE = 0.4;
const sharedRenderer = await createGlowRenderer(new GpuProvider(async () => graphics));
beforeEach(({ skip }) => skip(!graphics, NO_ADAPTER));

const createSquareImage = (knobs, size, overrides) => ({
  knobs,
  time: 0,
  width: size,
  height: size,
  rays: 1,
  ...overrides,
});
const renderPixels = async (image) => toExposedPixels(await sharedRenderer.render(image), image.knobs);

async function captureScreen(draw) {
  const { device } = graphics;
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = device.createTexture({ size: [IMAGE_SIZE, IMAGE_SIZE], format: VIEW_FORMAT, usage });
  const buffer = device.createBuffer({
    size: 4 * IMAGE_SIZE ** 2,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  await draw(texture);
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 4 * IMAGE_SIZE }, [IMAGE_SIZE, IMAGE_SIZE]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  return new Uint8Array(buffer.getMappedRange()).slice();
}

const renderPreview = (knobs, rays) =>
  captureScreen(async (target) => {
    const view = new GlowView(graphics.device);
    const image = createSquareImage(knobs, IMAGE_SIZE, { rays });
    await view.renderDraft(image, 30);
    for await (const tile of view.refine(image)) void tile;
    view.draw(target, knobs);
  });
const measureError = (name, pixels) => computeBlockError(pixels, readReferenceImage(name).data, IMAGE_SIZE);

describe('the preview', () => {
  it.each(PRESETS_WITH_IMAGES)('matches the reference image of %s, and no other', async (name) => {
    const pixels = await renderPreview(GLOW_PRESETS[name], 1);
    expect(PRESETS_WITH_IMAGES.filter((other) => measureError(other, pixels) < 6)).toEqual([name]);
  });

  it('matches the reference image as a draft, and has less noise with more rays', async () => {
    const draft = await renderPreview(GLOW_PRESETS.agate, 0);
    const sharp = await renderPreview(GLOW_PRESETS.agate, 1);
    const smooth = await renderPreview(GLOW_PRESETS.agate, 3);
    const measureNoise = (pixels) =>
      pixels.reduce((sum, value, index) => sum + Math.abs(value - (pixels[index - 4] ?? value)), 0);
    expect(measureError('agate', draft)).toBeLessThan(10);
    expect(measureError('agate', smooth)).toBeLessThan(6);
    expect(measureNoise(smooth)).toBeLessThan(0.9 * measureNoise(sharp));
  });

  it('matches the output of the shader source that the studio displays', async () => {
    const { device } = graphics;
    const main = `
      @group(0) @binding(0) var<uniform> side: f32;
      @group(0) @binding(1) var<storage> zero: f32;
      @fragment fn main(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
        return vec4f(colourAt((pixel.xy / side - 0.5) * vec2f(1, -1) + zero), 1);
      }`;
    const pass = new ScreenPass(
      device,
      'lesson',
      generateGlowWgsl({ knobs: GLOW_PRESETS.moss, time: 0 }) + main,
    );
    const zero = device.createBuffer({ size: 4, usage: GPUBufferUsage.STORAGE });
    expect(
      measureError('moss', await captureScreen((target) => pass.draw(target, [IMAGE_SIZE], zero))),
    ).toBeLessThan(6);
  });
});

it('agrees with the CPU reference, in a wide image and at a later time', async () => {
  const image = createSquareImage({ ...GLOW_PRESETS.dahlia, swing: 0.4 }, 32, { width: 64, time: 3 });
  const pixels = await renderPixels(image);
  const renderReference = (time) =>
    toExposedPixels(renderReferenceRadiance({ ...image, time }, 64, 32), image.knobs);
  expect(computeBlockError(pixels, renderReference(3), 64)).toBeLessThan(3);
  expect(computeBlockError(pixels, renderReference(0), 64)).toBeGreaterThan(6);
});

it.each([{ k: 1e38 }, { k: 0 }, { hueDrift: 3e38 }, { offset: [0, 9, 0] }])(
  'has only finite radiance with %j',
  async (extreme) => {
    const { values } = await sharedRenderer.render(
      createSquareImage({ ...GLOW_PRESETS.clouds, ...extreme }, 16, { rays: 3 }),
    );
    expect(values.every(Number.isFinite)).toBe(true);
  },
);

describe('when the GPU is lost', () => {
  const image = createSquareImage(GLOW_PRESETS.fern, 32);

  /** Loses each of the first `lossCount` devices at its first progress report. */
  async function renderWithLosses(lossCount) {
    const contexts = [];
    const provider = new GpuProvider(
      async () => (contexts.push(await requestGpuOrSoftware()), contexts.at(-1)),
    );
    const renderer = await createGlowRenderer(provider);
    const onProgress = () => contexts.length <= lossCount && contexts.at(-1).device.destroy();
    return renderer.render(image, { onProgress }).finally(() => provider.dispose());
  }

  it('renders the same image on a new device', async () => {
    expect(await renderWithLosses(1)).toEqual(await sharedRenderer.render(image));
  });

  it('rejects if every new device is lost too', async () => {
    await expect(renderWithLosses(Infinity)).rejects.toThrow('GPU was lost');
  });
});

describe('the score', () => {
  it('finds structure in the glows of 95% of random messages', async () => {
    const random = new SeededRandom(7);
    const scores = [];
    while (scores.length < 40)
      scores.push(
        scoreGlow(
          await renderPixels(
            createSquareImage(
              deriveGlowParameters(decodeOrThrow(generateMessageBytes(random))),
              GLOW_THUMBNAIL_SIZE,
            ),
          ),
        ).total,
      );
    expect(scores.filter((score) => score > MIN_ACCEPTABLE_SCORE).length).toBeGreaterThanOrEqual(38);
  });

  it('is low for fog and for an empty image', async () => {
    for (const overrides of [{ offset: [0.1, 1.5, -1] }, { zoom: 0.0001 }, { exposure: 0 }])
      expect(
        scoreGlow(
          await renderPixels(
            createSquareImage({ ...GLOW_PRESETS.clouds, ...overrides }, GLOW_THUMBNAIL_SIZE),
          ),
        ).total,
      ).toBeLessThan(0.1);
  });

  it.each(['near', 'anywhere'])(
    'ranks the candidates of a mutation (%s), and the first scores well',
    async (range) => {
      const random = new SeededRandom(3);
      const currentKnobs = GLOW_PRESETS.wave;
      const candidates = await mutateGlow({ knobs: currentKnobs, time: 0 }, range, {
        renderer: sharedRenderer,
        random: () => random.nextFloat(),
      });
      const totals = candidates.map(({ score }) => score.total);
      expect(totals).toEqual(totals.toSorted((a, b) => b - a));
      expect(new Set(candidates.map(({ knobs }) => knobs.k)).size).toBe(12);
      expect(candidates.every(({ knobs }) => Math.abs(knobs.k - currentKnobs.k) < 1.3)).toBe(
        range === 'near',
      );
      expect(
        scoreGlow(await renderPixels(createSquareImage(candidates[0].knobs, GLOW_THUMBNAIL_SIZE))).total,
      ).toBeGreaterThan(0.7);
    },
  );
});

describe('a poster', () => {
  const poster = { ...POSTER_DEFAULTS, knobs: GLOW_PRESETS.wave, time: 1, width: 53, height: 37, rays: 2 };

  async function exportPoster(changes, bandPixels, options) {
    const chunks = [];
    for await (const chunk of streamPosterPng({ ...poster, ...changes }, sharedRenderer, options, bandPixels))
      chunks.push(chunk);
    return Buffer.concat(chunks);
  }
  const readSamples = (file) =>
    [...PNG.sync.read(file, { skipRescale: true }).data].filter((_, index) => index % 4 < 3);
  const renderExactSamples = async (image) =>
    [...(await sharedRenderer.render(image)).values]
      .filter((_, index) => index % 4 < 3)
      .map((radiance) => applyExposure(radiance, image.knobs));

  it.each([8, 16])('has no seams at %i bits: bands of any height give the same pixels', async (bits) => {
    const expected = readSamples(await exportPoster({ bits }));
    for (const bandPixels of [1, 250])
      expect(readSamples(await exportPoster({ bits }, bandPixels))).toEqual(expected);
  });

  it('stores the exposed radiance with 16-bit precision', async () => {
    expect(readSamples(await exportPoster({ bits: 16 }))).toEqual(
      (await renderExactSamples(poster)).map((value) => Math.round(65535 * value)),
    );
  });

  it('dithers 8 bits, so that a flat colour keeps its mean', async () => {
    const samples = readSamples(await exportPoster({ knobs: { ...poster.knobs, exposure: 0 } }));
    expect([...new Set(samples)].sort()).toEqual([252, 253]);
    expect(samples.reduce((sum, sample) => sum + sample) / samples.length).toBeCloseTo(0.99 * 255, 1);
  });

  it('passes pngcheck, which lists its DPI and its link', async ({ skip }) => {
    skipUnlessInstalled('pngcheck', skip);
    const report = execFileSync('pngcheck', ['-vt'], {
      input: await exportPoster({ dpi: 254 }),
      encoding: 'utf8',
    });
    expect(report).toContain('(254 dpi)');
    expect(report).toContain(toGlowLink(poster));
  });

  it('rejects when it is cancelled, so that no partial file is kept', async () => {
    await expect(exportPoster({}, 250, abortAt(0.5))).rejects.toBe(ABORT_REASON);
  });
});
