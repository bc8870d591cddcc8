// Measures an engine's speed, for `auto` and for estimates.
import { decodeMessage } from '#core/message/decode';
import { REFERENCE_WORLDS } from '#core/message/reference-worlds';
import { decodeBase64url } from '#core/message/text';
import type { Engine } from '#core/receiver/engine';
import { countGridCells, createGrid } from '#core/receiver/grid';
import { planBuild } from '#core/receiver/plan';
import { measureRate } from '#tasks/measure-rate';

const GRID = createGrid(1024, 1, 1024);
const SWEEP_COUNT = 4096;
/** Compiling the kernel and starting threads would otherwise halve the rate. */
const WARM_UP_MS = 80;
const SAMPLE_MS = 80;

/** Cell updates per second, measured on a 1024² field at level 0 for about 160 ms. */
export async function measureUpdateRate(engine: Engine): Promise<number> {
  const message = decodeMessage(decodeBase64url(REFERENCE_WORLDS[0].message));
  if (!message.ok) throw new Error(message.error.message);
  const { steps } = planBuild(message.value, GRID);
  const [sweepStep] = steps.filter((step) => step.kind === 'sweeps');
  using field = engine.createField(GRID);
  await field.runStep(steps[0]);
  const fractionPerSecond = await measureRate(
    (options) => field.runStep({ ...sweepStep, levels: new Uint8Array(SWEEP_COUNT) }, options),
    WARM_UP_MS,
    SAMPLE_MS,
  );
  return fractionPerSecond * SWEEP_COUNT * countGridCells(GRID);
}
