// The entry point of a CPU engine's worker thread in a browser.
import { type KernelWorkerInit, instantiateKernel } from '../cpu/instance';

addEventListener('message', ({ data: init }: MessageEvent<KernelWorkerInit>) => {
  instantiateKernel(init).runWorkerLoop(init.threadIndex);
  close();
});
