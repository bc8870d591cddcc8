// A separate module, so that a batch without glows does not load the renderer and its shaders.
import type { GlowRenderer } from '#core/glow/renderer';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { requestGpuOrSoftware } from '#engines/hosts/node';
import { GpuProvider } from '#gpu/context';
import { createGlowRenderer } from '#views/glow/renderer';

const NO_ADAPTER_MESSAGE =
  'Rendering a glow requires a WebGPU adapter, and Node found none: there is no GPU with a Vulkan, Metal or Direct3D 12 driver, or the optional “webgpu” package is not installed. ' +
  'On Linux without a GPU, install Chromium and libvulkan1 for a software adapter, or set VK_ICD_FILENAMES to a Vulkan driver.';

export async function openGlowRenderer(): Promise<Result<GlowRenderer>> {
  const renderer = await createGlowRenderer(new GpuProvider(requestGpuOrSoftware));
  return renderer ? createSuccess(renderer) : createFailure('no-adapter', NO_ADAPTER_MESSAGE);
}
