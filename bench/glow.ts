// Compares the glow renderer's speed with a plain shader, and writes contact sheets for reviewing its score.
import { randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { deriveGlowParameters } from '#core/glow/derive';
import type { GlowParameters } from '#core/glow/glow-parameters';
import { type RadianceBuffer, toExposedPixels } from '#core/glow/radiance';
import { mutateGlow, MUTATION_RANGES } from '#core/glow/mutate';
import { GLOW_PRESETS } from '#core/glow/presets';
import { scoreGlow, GLOW_THUMBNAIL_SIZE } from '#core/glow/score';
import { decodeMessage } from '#core/message/decode';
import { GpuProvider } from '#gpu/context';
import { createGlowRenderer } from '#views/glow/renderer';
import { requestBenchmarkGpu } from './engine';
import plainCode from './glow-plain.wgsl?raw';

const SCORE_THRESHOLD = 0.4;
const SHEET_DIRECTORY = 'out/sheets';

const gpuContext = await requestBenchmarkGpu();
const { device, software, adapterName } = gpuContext;
const renderer = (await createGlowRenderer(new GpuProvider(() => Promise.resolve(gpuContext))))!;

function renderOptimized(knobs: GlowParameters, size: number): Promise<RadianceBuffer> {
  return renderer.render({ knobs, time: 0, width: size, height: size, rays: 1 });
}

const plainPipeline = device.createComputePipeline({
  layout: 'auto',
  compute: { module: device.createShaderModule({ code: plainCode }) },
});

async function renderPlain(knobs: GlowParameters, size: number): Promise<RadianceBuffer> {
  const { UNIFORM, STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const uniforms = device.createBuffer({ size: 80, usage: UNIFORM | COPY_DST });
  const [radiance, readback] = [STORAGE | COPY_SRC, MAP_READ | COPY_DST].map((usage) =>
    device.createBuffer({ size: 16 * size ** 2, usage }),
  );
  const { fold, k, offset, folds, axis, tilt, pan, zoom, hue, hueDrift } = knobs;
  const uniformValues = [fold, k, offset, folds, axis, tilt, pan, zoom, size, hue, hueDrift].flat();
  device.queue.writeBuffer(
    uniforms,
    0,
    Float32Array.of(...uniformValues, knobs.depthSaturation, knobs.inversionSaturation),
  );
  const entries = [uniforms, radiance].map((buffer, binding) => ({ binding, resource: { buffer } }));
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(plainPipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: plainPipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(size / 8, size / 8);
  pass.end();
  encoder.copyBufferToBuffer(radiance, 0, readback, 0, radiance.size);
  device.queue.submit([encoder.finish()]);
  await readback.mapAsync(GPUMapMode.READ);
  return { width: size, height: size, values: new Float32Array(readback.getMappedRange()).slice() };
}

export async function benchGlow(): Promise<void> {
  const size = software ? 384 : 2048;
  console.log(`The glow at ${size}² on ${adapterName}, read back, as the best of three`);
  for (const name of ['clouds', 'lotus', 'wave', 'nebula'] as const) {
    const knobs = GLOW_PRESETS[name];
    const bestMs = [Infinity, Infinity];
    const images: Uint8ClampedArray[] = [];
    for (let iteration = 0; iteration < 8; iteration++) {
      const startTime = performance.now();
      const radiance = await [renderOptimized, renderPlain][iteration % 2](knobs, size);
      if (iteration > 1)
        bestMs[iteration % 2] = Math.min(bestMs[iteration % 2], performance.now() - startTime);
      images[iteration % 2] = toExposedPixels(radiance, knobs);
    }
    const meanDifference =
      images[0].reduce((sum, value, index) => sum + Math.abs(value - images[1][index]), 0) / (3 * size ** 2);
    console.log(
      `${name}: ${bestMs[0].toFixed(0)} ms, ${(bestMs[1] / bestMs[0]).toFixed(2)} × the plain shader's speed, pixels ${meanDifference.toFixed(1)} of 255 apart`,
    );
  }
}

function writeSheet(name: string, thumbnails: Uint8ClampedArray[], columns: number): void {
  const sheet = new PNG({
    width: columns * GLOW_THUMBNAIL_SIZE,
    height: (thumbnails.length / columns) * GLOW_THUMBNAIL_SIZE,
  });
  for (const [index, pixels] of thumbnails.entries()) {
    const tile = Object.assign(new PNG({ width: GLOW_THUMBNAIL_SIZE, height: GLOW_THUMBNAIL_SIZE }), {
      data: Buffer.from(pixels),
    });
    tile.bitblt(
      sheet,
      0,
      0,
      GLOW_THUMBNAIL_SIZE,
      GLOW_THUMBNAIL_SIZE,
      (index % columns) * GLOW_THUMBNAIL_SIZE,
      Math.floor(index / columns) * GLOW_THUMBNAIL_SIZE,
    );
  }
  mkdirSync(SHEET_DIRECTORY, { recursive: true });
  writeFileSync(`${SHEET_DIRECTORY}/${name}.png`, PNG.sync.write(sheet));
  const passCount = thumbnails.filter((pixels) => scoreGlow(pixels).total > SCORE_THRESHOLD).length;
  console.log(
    `${SHEET_DIRECTORY}/${name}.png: ${passCount} of ${thumbnails.length} score above ${SCORE_THRESHOLD}`,
  );
}

export async function benchGlowSheets(): Promise<void> {
  const derived: Uint8ClampedArray[] = [];
  while (derived.length < 200) {
    const message = decodeMessage(randomBytes(27).fill(0xc7, 0, 1).fill(1, 5, 6).fill(0, 26));
    const knobs = message.ok ? deriveGlowParameters(message.value) : null;
    if (knobs) derived.push(toExposedPixels(await renderOptimized(knobs, GLOW_THUMBNAIL_SIZE), knobs));
  }
  writeSheet('derived', derived, 20);

  const presets = Object.values(GLOW_PRESETS);
  for (const mutationRange of MUTATION_RANGES) {
    const bestCandidates: Uint8ClampedArray[] = [];
    while (bestCandidates.length < 40) {
      const scene = { knobs: presets[bestCandidates.length % presets.length], time: 0 };
      const candidates = await mutateGlow(scene, mutationRange, { renderer, random: Math.random });
      if (candidates) bestCandidates.push(candidates[0].pixels);
    }
    writeSheet(mutationRange, bestCandidates, 10);
  }
}
