// Runs `ninety studio` with an `xdg-open` on its PATH that only records its arguments.
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { startNinety } from './command';
import { createHomeEnvironment } from './home';

export const SKIP_REASON = process.platform === 'linux' ? '' : 'the fake browser replaces Linux’s xdg-open';

export async function startStudioWithFakeBrowser(directory, { hasOpener = true, hasHome = true } = {}) {
  const [bin, home, temporary, log] = ['bin', 'home', 'tmp', 'log'].map((name) => join(directory, name));
  for (const path of [bin, temporary, ...(hasHome ? [home] : [])]) mkdirSync(path);
  if (hasOpener) writeFileSync(join(bin, 'xdg-open'), `#!/bin/sh\necho "$@" > '${log}'\n`, { mode: 0o755 });
  const env = { ...createHomeEnvironment(join(directory, 'data')), HOME: home, TMPDIR: temporary, PATH: bin };
  const child = startNinety(['studio'], { env });
  const closed = once(child, 'close');
  const [address] = await once(createInterface(child.stdout), 'line');
  return {
    address,
    home,
    temporary,
    child,
    getBrowserArguments: () => (existsSync(log) ? readFileSync(log, 'utf8').trim() : ''),
    stop: (signal = 'SIGKILL') => (child.kill(signal), closed),
  };
}
