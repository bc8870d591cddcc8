// The command line, and the settings that the unit tests share with it.
import { defineConfig } from 'vitest/config';
import { NoticeCollector } from './build/notices.ts';
import { createScriptTextPlugin } from './build/script-text.ts';

export default defineConfig({
  plugins: [createScriptTextPlugin(), new NoticeCollector().createFilePlugins()],
  assetsInclude: ['**/*.wasm'],
  ssr: { noExternal: process.env.VITEST ? [] : true, external: ['webgpu'] },
  build: {
    ssr: true,
    outDir: 'out/cli',
    target: 'node26',
    rolldownOptions: {
      input: { ninety: 'src/cli/index.ts', 'job-worker': 'src/cli/runtime/job-worker.ts' },
      output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
    },
  },
  test: { include: ['tests/{unit,conformance,cli}/**/*.test.ts'], testTimeout: 120_000, maxWorkers: '100%' },
});
