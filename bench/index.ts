// `npm run bench [-- PART…]`. Every figure is a ratio within this run, as machines differ and are noisy.
import { availableParallelism, cpus } from 'node:os';
import { benchBatch } from './batch';
import { importWithVite } from './engine';
import { benchFit } from './fit';
import { benchFormats } from './formats';
import type * as Glow from './glow';
import { benchLibrary } from './library';
import { benchBaseline, benchGpu, benchScale, benchStartUp } from './speed';
import { benchStudio, benchStudioMemory } from './studio';
import { benchViews } from './views';

const BENCHMARKS: Record<string, () => unknown> = {
  baseline: benchBaseline,
  scale: benchScale,
  'start-up': benchStartUp,
  studio: benchStudio,
  'studio-memory': benchStudioMemory,
  batch: benchBatch,
  library: benchLibrary,
  fit: async () => [await benchFit('valley'), await benchFit('hills')],
  formats: benchFormats,
  gpu: benchGpu,
  views: benchViews,
  glow: async () => (await importWithVite<typeof Glow>('bench/glow.ts')).benchGlow(),
  'glow-sheets': async () => (await importWithVite<typeof Glow>('bench/glow.ts')).benchGlowSheets(),
};
/** On a software adapter, `gpu` takes half an hour. The others take several minutes. */
const OPT_IN_BENCHMARKS = ['gpu', 'fit', 'formats', 'studio-memory', 'glow-sheets'];
const requestedNames =
  process.argv.length > 2
    ? process.argv.slice(2)
    : Object.keys(BENCHMARKS).filter((name) => !OPT_IN_BENCHMARKS.includes(name));

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const name of requestedNames) {
  if (!(name in BENCHMARKS))
    throw new Error(`Unknown benchmark “${name}”. Expected one of ${Object.keys(BENCHMARKS).join(', ')}.`);
  console.log();
  await BENCHMARKS[name]();
}
