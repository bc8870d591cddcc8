import { expose, releaseProxy, wrap } from 'comlink';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { createGrid } from '#core/receiver/grid';
import { planBuild } from '#core/receiver/plan';
import { BuildService } from '#engines/build-service';
import { createNodeHost } from '#engines/hosts/node';
import { EnginePool } from '#engines/pool';
import { TaskQueue } from '#tasks/queue';
import { callRemote } from '#tasks/remote';
import { getVectorBytes, getExpectedBuild, decodeOrThrow, unwrapResult } from '../support/messages';

const valley = decodeOrThrow(getVectorBytes('valley'));
const service = new BuildService(new EnginePool(createNodeHost(2)));
afterAll(() => service.dispose());

const createRequest = (size, priority, message = valley) => ({
  message,
  grid: createGrid(size, 1, size),
  engine: 'cpu',
  priority,
});
const LONG_REQUEST = createRequest(4096, 'batch', decodeOrThrow(getVectorBytes('extremes')));

it('plans steps whose checkpoints are consecutive and whose sweeps cost the reported updates', async () => {
  const request = {
    message: decodeOrThrow(getVectorBytes('two-stage')),
    grid: createGrid(16, 16, 16),
    engine: 'cpu',
  };
  const { steps, lastCheckpoint } = planBuild(request.message, request.grid);
  expect(steps.map(({ first }) => first)).toEqual([0, ...steps.slice(0, -1).map(({ last }) => last + 1)]);
  expect(lastCheckpoint).toBe(steps.at(-1).last);
  const sweepCost = steps.filter(({ kind }) => kind === 'sweeps').reduce((sum, { cost }) => sum + cost, 0);
  expect(sweepCost).toBe(unwrapResult(await service.build(request)).report.updates);
});

describe('the queue', () => {
  it('preempts a task at its next report, by priority and then in order', async () => {
    const queue = new TaskQueue();
    const log = [];
    const runTask = (name, priority) =>
      queue.run(priority, async ({ onProgress }) => {
        log.push(`${name} starts`);
        await onProgress(0.5);
        log.push(`${name} ends`);
      });
    await Promise.all([
      runTask('a', 'batch'),
      runTask('b', 'batch'),
      runTask('c', 'interactive'),
      runTask('d', 'preview'),
    ]);
    expect(log.filter((line) => line.endsWith('ends'))).toEqual(['d ends', 'c ends', 'a ends', 'b ends']);
    expect(log.indexOf('a starts')).toBeLessThan(log.indexOf('d starts'));
  });

  it('builds a preview during a batch’s build, and cancels a task that is still waiting', async () => {
    const runningController = new AbortController();
    const waitingController = new AbortController();
    const started = Promise.withResolvers();
    const batch = service.build(LONG_REQUEST, {
      signal: runningController.signal,
      onProgress: started.resolve,
    });
    const queued = service.build(LONG_REQUEST, { signal: waitingController.signal });
    await started.promise;
    const preview = unwrapResult(await service.build(createRequest(64, 'preview')));
    expect(preview.report.fingerprint).toBe(getExpectedBuild('valley', 'flat', 64).fingerprint);
    waitingController.abort();
    expect((await queued).error.code).toBe('cancelled');
    runningController.abort();
    expect((await batch).error.code).toBe('cancelled');
  });
});

it('carries progress and cancellation to a service behind a message port', async () => {
  const { port1, port2 } = new MessageChannel();
  expose((request, options) => service.build(request, options), port1);
  const controller = new AbortController();
  const reports = [];
  const remoteBuild = wrap(port2);
  onTestFinished(() => remoteBuild[releaseProxy]());
  const onProgress = (fraction) => reports.push(fraction) === 2 && controller.abort();
  const result = await callRemote((options) => remoteBuild(LONG_REQUEST, options), {
    signal: controller.signal,
    onProgress,
  });
  expect(result.error.code).toBe('cancelled');
  expect(reports[1]).toBeGreaterThanOrEqual(reports[0]);
});
