// What the GPU engine and the solid view submit, upload and read back, counted on a real device.
import { beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { Anchor } from '#core/message/model';
import { buildWorld } from '#core/receiver/build';
import { createSeededField } from '#core/receiver/field';
import { countGridCells, countLayerCells, createGrid } from '#core/receiver/grid';
import { DEFAULT_VOCABULARY } from '#core/vocabulary/vocabulary';
import { createGpuEngine } from '#engines/gpu/engine';
import { requestGpuOrSoftware } from '#engines/hosts/node';
import { SolidView } from '#views/solid/view';
import { createDefaultOrbit } from '#views/solid/camera';
import { graphics, NO_ADAPTER } from '../support/gpu';
import { getVectorBytes, decodeOrThrow } from '../support/messages';

beforeEach(({ skip }) => skip(!graphics, NO_ADAPTER));

const GRID = createGrid(32, 32, 32);
const valley = decodeOrThrow(getVectorBytes('valley'));

async function openContext() {
  const context = await requestGpuOrSoftware();
  onTestFinished(() => context.device.destroy());
  return context;
}

/** Builds valley with its marks at `anchor`, and lists the sizes of the transfers by the buffer's label. */
async function recordTransfers(anchor) {
  const context = await openContext();
  const engine = await createGpuEngine(context);
  const writeBuffer = vi.spyOn(context.device.queue, 'writeBuffer');
  const createBuffer = vi.spyOn(context.device, 'createBuffer');
  const marks = valley.stages[0].marks.map((mark) => ({ ...mark, anchor, start: 0, thickness: 1 }));
  const { field } = await buildWorld({ ...valley, stages: [{ ...valley.stages[0], marks }] }, GRID, engine);
  const uploads = Map.groupBy(writeBuffer.mock.calls, ([buffer]) => buffer.label);
  const readbacks = createBuffer.mock.calls.filter(([{ usage }]) => usage & GPUBufferUsage.MAP_READ);
  return {
    clampedCount: field.clamps.filter(Boolean).length,
    uploadLabels: [...uploads.keys()].sort(),
    getUploadSizes: (label) => uploads.get(label).map(([, , data]) => data.byteLength),
    readbackSizes: readbacks.map(([{ size }]) => size),
  };
}

it.each([
  ['follow the surface', Anchor.underSurface, [2 * countLayerCells(GRID), countGridCells(GRID)]],
  ['fill their columns', Anchor.wholeColumn, [countGridCells(GRID)]],
])('transfers only the necessary data for a solid whose marks %s', async (_, anchor, expectedReadbacks) => {
  const { clampedCount, uploadLabels, getUploadSizes, readbackSizes } = await recordTransfers(anchor);
  expect(readbackSizes).toEqual(expectedReadbacks);
  expect(uploadLabels).toEqual(['grid', 'ranges', 'rule', 'seed input', 'stamp input']);
  expect(getUploadSizes('seed input')).toEqual([4]);
  expect(getUploadSizes('rule')).toHaveLength(1);
  // A patch is 8 bytes, and covers at least one clamped cell.
  expect(getUploadSizes('stamp input')).toHaveLength(1);
  expect(getUploadSizes('stamp input')[0]).toBeLessThanOrEqual(8 * clampedCount);
});

/** Makes every submission appear to take 105 ms, as Firefox's poll does on a fast card. Returns the spy. */
function simulatePolling({ queue }) {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const waitForQueue = Object.getPrototypeOf(queue).onSubmittedWorkDone.bind(queue);
  return vi
    .spyOn(queue, 'onSubmittedWorkDone')
    .mockImplementation(() => waitForQueue().then(() => (now += 105)));
}

it('keeps the engine’s submissions large when completion is polled', async () => {
  const context = await openContext();
  const engine = await createGpuEngine(context);
  const submissions = simulatePolling(context.device);
  // 256 submissions of the minimum size.
  await buildWorld(
    { ...valley, stages: [{ ...valley.stages[0], budget: 8, marks: [] }] },
    createGrid(64, 32, 64),
    engine,
  );
  expect(submissions.mock.calls.length).toBeLessThan(20);
});

it('keeps the solid view’s submissions large when completion is polled', async () => {
  const { device } = await openContext();
  const submissions = simulatePolling(device);
  const scene = {
    field: createSeededField(createGrid(8, 8, 8), 1),
    vocabulary: DEFAULT_VOCABULARY,
    camera: createDefaultOrbit(true),
  };
  // 40 bands of the minimum size.
  await Array.fromAsync(new SolidView(device).refine(scene, { width: 640, height: 320 }, 1));
  expect(submissions.mock.calls.length).toBeLessThan(10);
});
