import { readFile } from 'node:fs/promises';
import { type Plugin, transformWithOxc } from 'vite';

/**
 * `import text from './file.ts?script'` imports the file as JavaScript text, to embed in a page. A function's
 * `toString` would differ between the minified studio and the command line.
 */
export function createScriptTextPlugin(): Plugin {
  return {
    name: 'script-text',
    enforce: 'pre',
    load: {
      filter: { id: /\?script$/ },
      async handler(id) {
        const path = id.replace(/\?script$/, '');
        const { code } = await transformWithOxc(await readFile(path, 'utf8'), path);
        return `export default ${JSON.stringify(code)}`;
      },
    },
  };
}
