import { globSync, readFileSync } from 'node:fs';
import { ESLint } from 'eslint';
import ts from 'typescript-eslint';
import { expect, it } from 'vitest';

const eslint = new ESLint({
  overrideConfig: ts.configs.disableTypeChecked,
  ruleFilter: ({ ruleId }) => /restricted|unresolved|cycle/.test(ruleId),
});
const lintImport = async (filePath, module) =>
  (await eslint.lintText(`import '${module}';`, { filePath }))[0].messages.map(({ ruleId }) => ruleId);

it.each([
  ['src/core/receiver/x.ts', '#core/sender/encode'],
  ['src/core/receiver/x.ts', '../sender/encode'],
  ['src/core/message/x.ts', '#core/sender/encode'],
  ['src/core/measure/x.ts', '#core/sender/encode'],
  ['src/engines/cpu/x.ts', '#core/sender/encode'],
  ['src/views/x.ts', '#core/sender/encode'],
  ['src/core/receiver/x.ts', '#engines/pool'],
  ['src/batch/x.ts', '#engines/pool'],
  ['src/renderer/x.ts', '#main/library/library'],
  ['src/cli/x.ts', '#main/shell/window'],
  ['src/main/api/x.ts', '../shell/window'],
  ['src/preload/x.ts', '#core/message/model'],
])('forbids %s to import %s', async (file, module) => {
  expect(await lintImport(file, module)).toEqual(['import-x/no-restricted-paths']);
});

it.each([
  ['src/main/api/x.ts', 'electron'],
  ['src/renderer/x.ts', 'node:fs'],
  ['src/views/x.ts', 'vue'],
])('forbids %s to import the package %s', async (file, module) => {
  expect(await lintImport(file, module)).toEqual(['no-restricted-imports']);
});

it.each([
  ['src/batch/x.ts', '#core/sender/encode'],
  ['src/engines/x.ts', '#core/message/model'],
  ['src/renderer/x.ts', '#main/api/types'],
])('lets %s import %s', async (file, module) => {
  expect(await lintImport(file, module)).toEqual([]);
});

it.each([
  ['src/core/message/model.ts', "import type { BitField } from './bit-fields';"],
  ['src/renderer/stores/window/panes.ts', "import LowerTabs from '../../features/frame/LowerTabs.vue';"],
])('forbids a cycle from %s', async (filePath, source) => {
  const [{ messages }] = await eslint.lintText(source, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(['import-x/no-cycle']);
});

it('gives no exported name two declarations', () => {
  // The kernel is another program, and the package's hosts are alternatives behind one import.
  const paths = globSync('src/**/*.ts', {
    exclude: ['src/engines/cpu/kernel/*', 'src/package/hosts/node.ts'],
  });
  const declaration = /^export (?:async |abstract )?(?:function\*?|const|class|interface|type) (\w+)/gm;
  const names = paths.flatMap((path) => [
    ...new Set(Array.from(readFileSync(path, 'utf8').matchAll(declaration), ([, name]) => name)),
  ]);
  expect(names.length).toBeGreaterThan(500);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});
