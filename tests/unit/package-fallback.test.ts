// The package falls back to a slower engine only if the host forbids WebAssembly or workers.
import { afterEach, describe, expect, it, vi } from 'vitest';
import { createGrid } from '#core/receiver/grid';
import { decode } from '../../src/package';
import { createRunner } from '../../src/package/runner';
import { getExpectedBuild, getVectorText } from '../support/messages';

const startWorker = vi.hoisted(() => vi.fn());
vi.mock('../../src/package/hosts/build.worker?worker&inline', () => ({
  default: class extends EventTarget {
    constructor() {
      super();
      startWorker(this);
    }
  },
}));

afterEach(() => vi.restoreAllMocks());

const REQUEST = { message: decode(getVectorText('valley')), grid: createGrid(64, 1, 64) };
const UNEXPECTED_ERROR = new RangeError('Out of memory');
const SECURITY_ERROR = new DOMException('Blocked by policy', 'SecurityError');

/** Not an arrow function, so that it can replace a constructor. */
const createThrower = (error) =>
  function () {
    throw error;
  };

async function expectBuildOn(engineLabel, runBuild) {
  expect((await runBuild(REQUEST, {})).value).toMatchObject({
    engine: engineLabel,
    fingerprint: getExpectedBuild('valley', 'flat', 64).fingerprint,
  });
}

describe('the runner', () => {
  it.each([
    ['a page', SECURITY_ERROR],
    ['Node', Object.assign(new Error('Access denied'), { code: 'ERR_ACCESS_DENIED' })],
  ])('uses one thread if %s forbids workers', async (_, error) => {
    await expectBuildOn('CPU, 1 thread', createRunner(2, createThrower(error)));
  });

  it.each([new WebAssembly.CompileError('Blocked by policy'), new EvalError('Blocked by policy')])(
    'uses the reference engine if compiling WebAssembly throws %s',
    async (error) => {
      vi.spyOn(WebAssembly, 'Module').mockImplementation(createThrower(error));
      await expectBuildOn('Reference', createRunner());
    },
  );

  it('propagates any other error from starting a worker', async () => {
    await expect(createRunner(2, createThrower(UNEXPECTED_ERROR))(REQUEST, {})).rejects.toBe(
      UNEXPECTED_ERROR,
    );
  });

  it('propagates any other error from WebAssembly', async () => {
    vi.spyOn(WebAssembly, 'Memory').mockImplementation(createThrower(UNEXPECTED_ERROR));
    await expect(createRunner()(REQUEST, {})).rejects.toBe(UNEXPECTED_ERROR);
  });
});

describe('the browser host', () => {
  /** The host caches its runner, so each test imports it again. */
  async function importRunner(onWorkerStart) {
    startWorker.mockImplementation(onWorkerStart);
    vi.resetModules();
    return (await import('../../src/package/hosts/browser')).runBuild;
  }
  const emitError = (event) => (worker) => queueMicrotask(() => worker.onerror(event));

  it.each([
    ['the Worker constructor throws a SecurityError', createThrower(SECURITY_ERROR)],
    ['the worker’s script is blocked', emitError(new Event('error'))],
  ])('builds on the calling thread if %s', async (_, onWorkerStart) => {
    await expectBuildOn('CPU, 1 thread', await importRunner(onWorkerStart));
  });

  it.each([
    ['the Worker constructor', createThrower(UNEXPECTED_ERROR)],
    ['the worker’s script', emitError({ message: UNEXPECTED_ERROR.message })],
  ])('propagates any other error from %s', async (_, onWorkerStart) => {
    const runBuild = await importRunner(onWorkerStart);
    await expect(runBuild(REQUEST, {})).rejects.toThrow(UNEXPECTED_ERROR.message);
  });
});
