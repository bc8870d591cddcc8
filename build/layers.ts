// Which project directories each directory may import directly. It may also import whatever those may.
const IMPORTS: Record<string, string[] | undefined> = {
  'src/core/util': [],
  'src/core/input': ['src/core/util'],
  'src/core/message': ['src/core/input'],
  'src/core/vocabulary': ['src/core/message'],
  'src/core/receiver': ['src/core/vocabulary'],
  'src/core/measure': ['src/core/receiver'],
  'src/core/glow': ['src/core/message', 'src/core/vocabulary'],
  'src/core/play': ['src/core/receiver', 'src/core/vocabulary'],
  'src/core/export': ['src/core/measure', 'src/core/glow', 'src/core/play'],
  'src/core/sender': ['src/core/message', 'src/core/vocabulary'],
  'src/core/search': ['src/core/sender', 'src/core/measure'],
  'src/core/world': ['src/core/export', 'src/core/sender'],
  'src/core/document': ['src/core/world'],
  'src/tasks': ['src/core/util'],
  'src/gpu': ['shaders'],
  'src/engines': ['src/core/receiver', 'src/gpu', 'src/tasks'],
  'src/views': ['src/core/play', 'src/core/glow', 'src/gpu', 'src/tasks'],
  'src/batch': ['src/core', 'src/tasks'],
  'src/main': ['src/core'],
  'src/preload': [],
  'src/renderer': ['src/engines', 'src/views', 'src/batch', 'src/main/api/types.ts'],
  'src/cli': ['src/engines', 'src/views', 'src/batch', 'src/main'],
  'src/package': ['src/engines', 'src/core/sender'],
  'src/vectors-page': ['src/engines'],
};

function listImportableDirectories(directory: string): string[] {
  return [directory, ...(IMPORTS[directory] ?? []).flatMap(listImportableDirectories)];
}

/** For `import-x/no-restricted-paths`. */
export const LAYER_ZONES = [
  ...Object.keys(IMPORTS).flatMap((target) =>
    ['src', 'shaders'].flatMap((root) => {
      const reach = [...new Set(listImportableDirectories(target))];
      if (reach.includes(root)) return [];
      const except = reach
        .filter((path) => path.startsWith(`${root}/`))
        .map((path) => `.${path.slice(root.length)}`);
      return { target, from: root, except, message: 'See the layers in docs/architecture.md.' };
    }),
  ),
  {
    target: ['src/cli', 'src/main/!(shell)/**', 'src/main/*.ts'],
    from: 'src/main/shell',
    message: 'Only Electron can run the shell.',
  },
];
