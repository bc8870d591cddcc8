// `#package-host` in Node: builds on the calling thread and on worker threads.
import { CORE_COUNT, spawnWorker } from '#engines/hosts/node-worker';
import { createRunner } from '../runner';

export const runBuild = createRunner(CORE_COUNT, spawnWorker);
