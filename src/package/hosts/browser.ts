// Builds in a worker, so that the page keeps its frame rate. The worker's code is inlined, so that it needs no bundler
// configuration and works in a page opened from disk.
import { wrap } from 'comlink';
import type { Result } from '#core/input/result';
import { callRemote } from '#tasks/remote';
import { createRunner, isWorkerForbidden, type Runner, type World } from '../runner';
import BuildWorker from './build.worker?worker&inline';

let runner: Promise<Runner> | undefined;

export const runBuild: Runner = async (request, options) =>
  (await (runner ??= openRunner()))(request, options);

/** If the page's policy forbids workers, builds on the main thread in time slices. */
function openRunner(): Promise<Runner> {
  return new Promise<Runner>((resolve, reject) => {
    const worker = new BuildWorker({ name: 'ninety' });
    const runRemote = wrap<Runner>(worker);
    worker.onmessage = () =>
      resolve((request, options) =>
        callRemote<Result<World>>((remote) => runRemote(request, remote), options),
      );
    // A script that was blocked raises a plain event. One that ran and threw has a message.
    worker.onerror = ({ message }) => (message ? reject(new Error(message)) : resolve(createRunner()));
  }).catch((error: unknown) => {
    if (isWorkerForbidden(error)) return createRunner();
    throw error;
  });
}
