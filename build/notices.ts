// Every library is bundled, so each build carries their licences. Vite's own `build.license` misses libraries that only a worker imports.
import { readFileSync } from 'node:fs';
import license, { type Dependency } from 'rollup-plugin-license';
import type { Plugin } from 'vite';

/** The notices of libraries that a dependency has bundled itself. */
const NESTED_NOTICES: Record<string, [title: string, file: string][] | undefined> = {
  'monaco-editor': [
    ['Monaco’s own notices', 'monaco-editor/ThirdPartyNotices.txt'],
    ['DOMPurify, by Cure53 and other contributors', 'dompurify/LICENSE'],
  ],
};

function formatNotice({ name, version, license, licenseText, noticeText, repository }: Dependency): string {
  const source = typeof repository === 'string' ? repository : repository?.url;
  const nested = NESTED_NOTICES[name ?? ''] ?? [];
  return [
    `== ${name} ${version} (${license ?? 'see below'}) ==`,
    source && `Source: ${source}`,
    licenseText?.trim(),
    noticeText?.trim(),
    ...nested.map(
      ([title, file]) => `-- ${title} --\n\n${readFileSync(`node_modules/${file}`, 'utf8').trim()}`,
    ),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Collects the licence notices of one build and its workers. */
export class NoticeCollector {
  readonly #noticesByPackage = new Map<string, string>();

  /** Only collects. For a worker's build, which ends before its parent's. */
  createCollectPlugin(): Plugin {
    const thirdParty = (libraries: Dependency[]): void =>
      libraries.forEach((library) => this.#noticesByPackage.set(`${library.name}`, formatNotice(library)));
    return { ...(license({ sourcemap: false, thirdParty }) as Plugin), apply: 'build' };
  }

  /** Writes NOTICES.txt to the output directory. */
  createFilePlugins(): Plugin[] {
    const getText = (): string => this.#formatAll();
    return [
      this.createCollectPlugin(),
      {
        name: 'notices-file',
        generateBundle() {
          this.emitFile({ type: 'asset', fileName: 'NOTICES.txt', source: getText() });
        },
      },
    ];
  }

  /** Appends the notices to each script, for files that are distributed alone. Minifiers preserve a `/*!` comment. */
  createCommentPlugins(): Plugin[] {
    return [
      this.createCollectPlugin(),
      {
        name: 'notices-comment',
        generateBundle: (_, bundle) => {
          const comment = `\n/*! ${this.#formatAll().replaceAll('*/', '* /')}*/\n`;
          for (const file of Object.values(bundle)) if (file.type === 'chunk') file.code += comment;
        },
      },
    ];
  }

  #formatAll(): string {
    const projectLicense = `Ninety, and the libraries that are bundled with it.\n\n${readFileSync('LICENSE', 'utf8').trim()}`;
    return `${[projectLicense, ...[...this.#noticesByPackage.values()].sort()].join('\n\n\n')}\n`.replace(
      /\r\n?/g,
      '\n',
    );
  }
}
