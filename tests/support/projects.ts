import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { runNinety } from './command';
import { createTemporaryDirectory } from './files';

/** A temporary working directory for the command line. Commands are split at spaces and run with --json. */
export function createProject() {
  const root = createTemporaryDirectory(onTestFinished);
  return {
    root,
    run: (command, options = {}) => runNinety([...command.split(' '), '--json'], { cwd: root, ...options }),
    readFile: (path) => readFileSync(join(root, path)),
    listFiles: (path = '.') => readdirSync(join(root, path)).sort(),
    writeFile(path, data) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), data);
    },
  };
}
