// The worker of the package in a browser.
import '#tasks/remote';
import { expose, transfer } from 'comlink';
import KernelWorker from '#engines/hosts/kernel.worker?worker&inline';
import { createRunner, type Runner } from '../runner';

// Only an isolated page may share memory between threads.
const threadCount = self.crossOriginIsolated ? navigator.hardwareConcurrency : 1;
const runBuild = createRunner(threadCount, (init) => new KernelWorker().postMessage(init));

const runAndTransfer: Runner = async (request, options) => {
  const result = await runBuild(request, options);
  return result.ok ? transfer(result, [result.value.cells.buffer]) : result;
};

expose(runAndTransfer);
postMessage('ready');
