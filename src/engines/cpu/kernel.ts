// Loads the kernel that `npm run build:kernel` compiles from kernel/.
import { WEIGHTS } from '#core/receiver/rule';
import { instantiateKernel, type KernelExports, type KernelParts } from './instance';
import privateWasmUrl from './kernel/private.wasm?inline';
import sharedWasmUrl from './kernel/shared.wasm?inline';

export interface Kernel extends KernelParts {
  readonly exports: KernelExports;
}

const PAGE_BYTES = 65536;
/** Equals `maximumMemory` in kernel/asconfig.json. */
const MAX_PAGES = 1024;

/** The memory is sized for the largest field. The system commits its pages only when they are touched. */
export function loadKernel(shared: boolean): Kernel {
  const dataUrl = shared ? sharedWasmUrl : privateWasmUrl;
  const module = new WebAssembly.Module(Uint8Array.fromBase64(dataUrl.slice(dataUrl.indexOf(',') + 1)));
  const memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared });
  const exports = instantiateKernel({ module, memory });
  memory.grow(Math.ceil(exports.MEMORY_BYTES.value / PAGE_BYTES));
  exports.initKernel();
  new Int32Array(memory.buffer, exports.WEIGHTS.value).set(WEIGHTS);
  return { module, memory, exports };
}
