import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'electron-vite';
import { NoticeCollector } from './build/notices.ts';
import { createScriptTextPlugin } from './build/script-text.ts';

const rendererNotices = new NoticeCollector();
const checks = { bundlerTimings: false };

// Everything is bundled, so the packaged app needs no node_modules.
export default defineConfig({
  main: {
    plugins: [new NoticeCollector().createFilePlugins()],
    build: {
      externalizeDeps: false,
      rolldownOptions: { input: { index: 'src/main/shell/index.ts' }, checks },
    },
    // fflate's entry for Node declares a `require`, and so does electron-vite, which is a syntax error.
    resolve: { alias: { fflate: 'fflate/browser' } },
  },
  preload: {
    // A sandboxed preload is one CommonJS file.
    build: { externalizeDeps: false, rolldownOptions: { output: { format: 'cjs' } } },
  },
  renderer: {
    plugins: [vue(), createScriptTextPlugin(), rendererNotices.createFilePlugins()],
    assetsInclude: ['**/*.wasm'],
    worker: {
      format: 'es',
      rolldownOptions: { checks },
      plugins: () => [createScriptTextPlugin(), rendererNotices.createCollectPlugin()],
    },
    build: {
      minify: true,
      chunkSizeWarningLimit: 5000,
      rolldownOptions: { checks: { ...checks, ineffectiveDynamicImport: false } },
    },
  },
});
