import { requestGpuOrSoftware } from '#engines/hosts/node';

/** Null only outside CI, on a machine with neither a GPU nor Chromium's software one. */
export const graphics = await requestGpuOrSoftware();
export const NO_ADAPTER = 'Node finds no WebGPU adapter on this machine';

if (!graphics && process.env.CI) throw new Error(NO_ADAPTER);
