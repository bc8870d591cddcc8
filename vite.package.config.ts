// What the package exports: the codec and receiver for Node and for browsers, and the page that runs the vectors.
import { resolve } from 'node:path';
import { defineConfig, type EnvironmentOptions, perEnvironmentPlugin, type PluginOption } from 'vite';
import { NoticeCollector } from './build/notices.ts';
import { createInlinePagePlugin } from './build/inline-page.ts';

const entry = 'src/package/index.ts';
const outDir = 'out/package';
const transform = {
  inject: { 'crypto.subtle': [resolve('src/package/subtle.ts'), 'subtle'] as [string, string] },
};
const checks = { bundlerTimings: false };

const createBrowserEnvironment = (
  lib: NonNullable<EnvironmentOptions['build']>['lib'],
): EnvironmentOptions => ({
  consumer: 'client',
  build: { lib, outDir, emptyOutDir: false, rolldownOptions: { transform, checks } },
});

const browserNotices = new NoticeCollector();
const PLUGINS: Record<string, PluginOption> = {
  client: browserNotices.createCommentPlugins(),
  node: new NoticeCollector().createCommentPlugins(),
  page: [
    new NoticeCollector().createCommentPlugins(),
    createInlinePagePlugin('src/vectors-page/vectors.html'),
  ],
};

export default defineConfig({
  builder: {},
  assetsInclude: ['**/*.wasm'],
  plugins: [perEnvironmentPlugin('package', ({ name }) => PLUGINS[name])],
  worker: {
    format: 'iife',
    plugins: () => [browserNotices.createCollectPlugin()],
    rolldownOptions: { transform, checks },
  },
  environments: {
    // A page opened from disk cannot import a module, so there is a plain script too.
    client: createBrowserEnvironment({
      entry,
      name: 'Ninety',
      formats: ['es', 'iife'],
      fileName: (format) => (format === 'es' ? 'browser.js' : 'global.js'),
    }),
    node: {
      consumer: 'server',
      resolve: { noExternal: true },
      build: {
        outDir,
        emptyOutDir: false,
        target: 'node26',
        rolldownOptions: { input: { node: entry }, output: { codeSplitting: false }, checks },
      },
    },
    page: createBrowserEnvironment({ entry: 'src/vectors-page/main.ts', name: 'page', formats: ['iife'] }),
  },
});
