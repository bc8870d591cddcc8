import { describe, expect, it, onTestFinished } from 'vitest';
import { buildWorld } from '#core/receiver/build';
import { createGrid } from '#core/receiver/grid';
import { withFallback } from '#engines/fallback';
import { createNodeHost, requestGpuOrSoftware } from '#engines/hosts/node';
import { EnginePool } from '#engines/pool';
import { measureUpdateRate } from '#engines/update-rate';
import { graphics, NO_ADAPTER } from '../support/gpu';
import { getVectorBytes, getExpectedBuild, decodeOrThrow, unwrapResult } from '../support/messages';

/** With these rates, only a guard can make `auto` choose the CPU. */
const measureGpuAsFaster = async ({ name }) => (name === 'gpu' ? 2 : 1);

/** A pool on devices of its own, which `alterContext` may change. */
function createPool(alterContext, measureRate = measureGpuAsFaster) {
  const requestGpu = async () => alterContext(await requestGpuOrSoftware());
  const pool = new EnginePool(
    { ...createNodeHost(2), requestGpu, requestSoftwareGpu: undefined },
    measureRate,
  );
  onTestFinished(() => pool.dispose());
  return pool;
}

const markAsHardware = (context) => ({ ...context, software: false });
const selectName = async (pool, cost = Infinity) => unwrapResult(await pool.select('auto', cost)).name;

/** Simulates a driver that miscompiles one multiplication. */
function injectMiscompilation(context) {
  const compile = context.device.createShaderModule.bind(context.device);
  context.device.createShaderModule = (shader) =>
    compile({ ...shader, code: shader.code.replace('0x846ca68bu', '0x846ca68fu') });
  return markAsHardware(context);
}

const VALLEY_FINGERPRINT = getExpectedBuild('valley', 'solid', 32).fingerprint;
const buildValley = async (engine, onProgress) =>
  (await buildWorld(decodeOrThrow(getVectorBytes('valley')), createGrid(32, 32, 32), engine, { onProgress }))
    .report.fingerprint;

it('uses the CPU when there is no adapter, and refuses the GPU by name', async () => {
  const pool = new EnginePool({
    ...createNodeHost(1),
    requestGpu: async () => null,
    requestSoftwareGpu: undefined,
  });
  expect(await selectName(pool)).toBe('cpu');
  expect((await pool.select('gpu', 0)).error.code).toBe('no-gpu');
});

describe.skipIf(!graphics)(graphics ? 'with an adapter' : NO_ADAPTER, () => {
  it('selects a faster hardware adapter, for a long build only', async () => {
    const pool = createPool(markAsHardware);
    expect([await selectName(pool), await selectName(pool, 1e6)]).toEqual(['gpu', 'cpu']);
  });

  it('never selects a software adapter, even if it measures faster', async () => {
    expect(await selectName(createPool((context) => ({ ...context, software: true })))).toBe('cpu');
  });

  it('measures, and prefers the CPU to a slower adapter that claims to be hardware', async ({ skip }) => {
    skip(!graphics.software, 'this adapter may really be faster');
    expect(await selectName(createPool(markAsHardware, measureUpdateRate))).toBe('cpu');
  });

  it('rejects an adapter that builds a vector incorrectly, even if it measures faster', async () => {
    const pool = createPool(injectMiscompilation);
    expect((await pool.select('gpu', 0)).error).toMatchObject({
      code: 'bad-gpu',
      message: expect.stringContaining('is incorrect'),
    });
    expect(await selectName(pool)).toBe('cpu');
  });

  it.each([0.3, 0.9])('continues on a new device when one is lost at progress %f', async (lossProgress) => {
    const devices = [];
    const pool = createPool((context) => (devices.push(context.device), context));
    const engine = unwrapResult(await pool.select('gpu', 0));
    expect(await buildValley(engine, (progress) => progress > lossProgress && devices[0].destroy())).toBe(
      VALLEY_FINGERPRINT,
    );
    expect([engine.name, devices.length]).toEqual(['gpu', 2]);
  });

  it('fails when every device is lost, and can then finish on the CPU', async () => {
    let device;
    const pool = createPool((context) => (({ device } = context), context));
    const loseDevice = () => device.destroy();
    await expect(buildValley(unwrapResult(await pool.select('gpu', 0)), loseDevice)).rejects.toThrow();
    const cpu = unwrapResult(await pool.select('cpu', 0));
    const engine = withFallback(unwrapResult(await pool.select('gpu', 0)), () => cpu);
    expect([await buildValley(engine, loseDevice), engine.name]).toEqual([VALLEY_FINGERPRINT, 'cpu']);
  });
});
