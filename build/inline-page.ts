import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Plugin } from 'vite';

const createCspHash = (text: string): string =>
  `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/**
 * Inlines a build's script and styles at the end of the template's head, with a Content Security Policy that blocks
 * every other resource.
 */
export function createInlinePagePlugin(templatePath: string): Plugin {
  return {
    name: 'inline-page',
    enforce: 'post',
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        let script = '';
        let style = '';
        for (const [name, file] of Object.entries(bundle)) {
          if (file.type === 'chunk') script += file.code.replace(/<(?=\/script|!--)/gi, '\\x3c');
          else if (name.endsWith('.css')) style += file.source.toString();
          else this.error(`Asset ${name} cannot be inlined; expected a script or a .css file.`);
          delete bundle[name];
        }
        const policy = `default-src 'none'; script-src ${createCspHash(script)} 'wasm-unsafe-eval'; style-src ${createCspHash(style)}`;
        const head = [
          `<meta http-equiv="Content-Security-Policy" content="${policy}" />`,
          `<style>${style}</style>`,
          `<script type="module">${script}</script>`,
          '</head>',
        ];
        const source = readFileSync(templatePath, 'utf8').replace('</head>', () => head.join('\n'));
        this.emitFile({ type: 'asset', fileName: basename(templatePath), source });
      },
    },
  };
}
