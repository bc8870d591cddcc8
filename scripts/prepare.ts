// npm's `prepare`: builds the package for `npm pack`, `npm publish`, `npm install` and an install from a git URL.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand } from './commands.ts';

const { env } = process;

/**
 * In a global install from git, npm 11 replaces the package directory with a symlink to its temporary clone, unpacks
 * through the symlink, and deletes the clone. This restores the empty directory.
 */
function unlinkTemporaryClone(): void {
  if (!env._PACOTE_NO_PREPARE_ || !env.npm_config_global_prefix) return;
  const packageDirectory = join(
    env.npm_config_global_prefix,
    process.platform === 'win32' ? '' : 'lib',
    'node_modules/ninety',
  );
  if (!existsSync(packageDirectory) || realpathSync(packageDirectory) !== realpathSync('.')) return;
  unlinkSync(packageDirectory);
  mkdirSync(packageDirectory);
}

// `npm start` and `npm test` build after their `npm ci`, and `npx ninety` in a checkout should start without a build.
if (env.npm_command !== 'ci' && env.npm_command !== 'exec') {
  // Neither a fresh clone nor a global install's temporary clone has the build tools.
  if (!existsSync('node_modules/vite'))
    runCommand('npm ci --include=dev --global=false --location=project --loglevel=error 1>&2');
  // Callers read the tarball's name from standard output.
  runCommand('npm run --silent build 1>&2');
  unlinkTemporaryClone();
}
