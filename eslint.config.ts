import js from '@eslint/js';
import type { Linter } from 'eslint';
import prettier from 'eslint-config-prettier';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import { importX } from 'eslint-plugin-import-x';
import vue from 'eslint-plugin-vue';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { LAYER_ZONES } from './build/layers';

const NO_ELECTRON = { group: ['electron'], message: 'Only src/main/shell and src/preload may use Electron.' };
const NO_NODE = { group: ['node:*'], message: 'This code also runs in the window.' };
const NO_VUE = { group: ['vue', 'pinia'], message: 'Only the renderer uses Vue.' };
const forbid = (...patterns: object[]): Linter.RulesRecord => ({
  'no-restricted-imports': ['error', { patterns }],
});

export default defineConfig(
  globalIgnores(['out', 'dist', 'test-results']),
  js.configs.recommended,
  ts.configs.recommended,
  vue.configs['flat/recommended'],
  prettier,
  { files: ['**/*.{js,mjs}'], languageOptions: { globals: globals.node } },
  { rules: { eqeqeq: 'error' } },
  {
    files: ['src/**/*.{ts,vue}', 'bench/**/*.ts'],
    extends: [ts.configs.recommendedTypeCheckedOnly],
    languageOptions: {
      globals: globals.browser,
      parserOptions: { parser: ts.parser, projectService: true, extraFileExtensions: ['.vue'] },
    },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    // Only vue-tsc knows the types of components and template refs, and it checks these files.
    files: ['**/*.vue', 'src/renderer/main.ts'],
    rules: Object.fromEntries(
      ['argument', 'assignment', 'call', 'member-access', 'return'].map((use) => [
        `@typescript-eslint/no-unsafe-${use}`,
        'off',
      ]),
    ),
  },
  // mediabunny deprecates options between minor releases.
  { files: ['src/renderer/workers/glow-video.ts'], rules: { '@typescript-eslint/no-deprecated': 'error' } },
  { files: ['**/*.vue'], extends: [vue.configs['flat/base']] },
  {
    files: ['src/**/*.{ts,vue}'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/resolver-next': [createTypeScriptImportResolver()],
      'import-x/extensions': ['.ts', '.vue'],
      'import-x/parsers': { 'vue-eslint-parser': ['.vue'] },
    },
    rules: {
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones: LAYER_ZONES }],
      'import-x/no-cycle': ['error', { includeTypes: true, ignoreExternal: true }],
      // An import that does not resolve would slip past the layers.
      'import-x/no-unresolved': ['error', { ignore: ['\\.wasm\\?inline$'] }],
      ...forbid(NO_ELECTRON, NO_NODE, NO_VUE),
    },
  },
  { files: ['src/renderer/**/*.{ts,vue}'], rules: forbid(NO_ELECTRON, NO_NODE) },
  { files: ['src/{main,cli}/**/*.ts', 'src/engines/hosts/node*.ts'], rules: forbid(NO_ELECTRON, NO_VUE) },
  { files: ['src/{main/shell,preload}/**/*.ts'], rules: forbid(NO_VUE) },
  {
    files: ['src/core/**/*.ts'],
    rules: {
      'no-restricted-globals': ['error', { name: 'Date', message: 'The core has no clock.' }],
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: 'The core has no entropy.' },
      ],
    },
  },
  {
    files: ['src/**/*.{ts,vue}'],
    ignores: ['src/core/input/text.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            "Identifier[name=/^TextDecoder(Stream)?$/], CallExpression[callee.property.name='text'][arguments.length=0]",
          message: 'Use decodeText or readFileText: this replaces invalid UTF-8 with U+FFFD.',
        },
      ],
    },
  },
  {
    // Tests have no types, so no rule finds their floating promises. An unawaited property cannot fail its test.
    files: ['tests/**/*.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: "ExpressionStatement > CallExpression[callee.object.name='fc']", message: 'Await it.' },
      ],
    },
  },
  // AssemblyScript has only `==`, and its casts convert.
  {
    files: ['src/engines/cpu/kernel/*.ts'],
    extends: [ts.configs.disableTypeChecked],
    rules: { eqeqeq: 'off' },
  },
  // The types of these routes are inferred, and are what types the renderer's client.
  { files: ['src/main/api/*.ts'], rules: { '@typescript-eslint/explicit-function-return-type': 'off' } },
);
