// A solid preview frame's cost should depend on the pixel count: at 256³, at most twice its cost at 64³.
import { decodeMessage } from '../src/core/message/decode';
import { buildWorld } from '../src/core/receiver/build';
import { DEFAULT_VOCABULARY } from '../src/core/vocabulary/vocabulary';
import type * as Solid from '../src/views/solid/view';
import { createDefaultOrbit } from '../src/views/solid/camera';
import type { SolidScene } from '../src/views/solid/scene';
import { createCpuEngine, importWithVite, requestBenchmarkGpu, unwrapResult } from './engine';
import { createSolidGrid, getReferenceBytes } from './inputs';
import { computeMedian } from './processes';

/** From smooth land to pure noise. None is tidied, because isolated cells shorten a ray's empty-space skips. */
const WORLDS = ['valley', 'crags', 'strata', 'mosaic', 'haze'];
const SIZES = [64, 256];
const ROUND_COUNT = 11;

export async function benchViews(): Promise<void> {
  const { device, software, adapterName } = await requestBenchmarkGpu();
  const { SolidView } = await importWithVite<typeof Solid>('src/views/solid/view.ts');
  const engine = await createCpuEngine();
  const views = SIZES.map(() => new SolidView(device));
  const imageSize = software ? 384 : 2048;
  const target = device.createTexture({
    size: [imageSize, imageSize],
    format: 'rgba8unorm',
    usage: GPUTextureUsage.RENDER_ATTACHMENT,
  });

  type FrameRenderer = (view: Solid.SolidView, scene: SolidScene, counts: number[]) => unknown;
  const frameRenderers: Record<string, FrameRenderer> = {
    quick: (view, scene) => view.draw(target, scene),
    refining: async (view, scene) => {
      for (const bands = view.refine(scene, target, 1); !(await bands.next()).done;);
    },
    'X-ray': (view, scene, counts) => view.draw(target, { ...scene, xray: { counts } }),
  };

  console.log(
    `A frame of ${imageSize} × ${imageSize} on ${adapterName}: 256³ against 64³, which should be at most 2`,
  );
  for (const name of WORLDS) {
    const worlds = [];
    for (const size of SIZES) {
      const built = await buildWorld(
        unwrapResult(decodeMessage(getReferenceBytes(name))),
        createSolidGrid(size),
        engine,
      );
      const scene = { field: built.field, vocabulary: DEFAULT_VOCABULARY, camera: createDefaultOrbit(true) };
      worlds.push({ scene, counts: built.report.counts });
    }
    const figures = [];
    for (const [kind, renderFrame] of Object.entries(frameRenderers)) {
      const times: number[][] = SIZES.map(() => []);
      for (let round = 0; round <= ROUND_COUNT; round++) {
        for (const [i, { scene, counts }] of worlds.entries()) {
          const startTime = performance.now();
          await renderFrame(views[i], scene, counts);
          await device.queue.onSubmittedWorkDone();
          // The first round compiles, uploads and packs.
          if (round > 0) times[i].push(performance.now() - startTime);
        }
      }
      const ratio = computeMedian(times[1].map((large, round) => large / times[0][round]));
      figures.push(`${kind} ${ratio.toFixed(2)} × ${computeMedian(times[0]).toFixed(1)} ms`);
    }
    console.log(`${name}: ${figures.join(', ')}`);
  }
}
