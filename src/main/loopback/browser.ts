// Opens the studio in the default browser. Other local users can read any command line, so the browser receives
// the path of a private file that redirects to the secret address, never the address itself.
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import open from 'open';
import type { Loopback } from './server';

const TERMINATION_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const GROUP_AND_OTHER_PERMISSIONS = 0o077;

/**
 * A Snap browser has its own /tmp and cannot read hidden directories in $HOME, so on Linux the first choice is a visible
 * one. Flatpak forwards an opened file through its document portal, and `open` converts the path for WSL.
 */
function createPrivateDirectory(): string {
  const failures: string[] = [];
  for (const parent of process.platform === 'linux' ? [homedir(), tmpdir()] : [tmpdir()]) {
    try {
      const directory = mkdtempSync(join(parent, 'ninety-studio-'));
      // Windows has no mode bits; its temporary directory is private by ACL.
      if (process.platform === 'win32' || !(statSync(directory).mode & GROUP_AND_OTHER_PERMISSIONS))
        return directory;
      rmSync(directory, { recursive: true });
      failures.push(`the file system of ${parent} ignores mode 0700`);
    } catch (error) {
      failures.push((error as Error).message);
    }
  }
  throw new Error(failures.join('; '));
}

/** Returns a function that removes `directory` at once. Otherwise it is removed when the process ends. */
function scheduleRemoval(directory: string): () => void {
  function removeDirectory(): void {
    process.off('exit', removeDirectory);
    for (const signal of TERMINATION_SIGNALS) process.off(signal, handleSignal);
    try {
      rmSync(directory, { recursive: true, force: true, maxRetries: 3 });
    } catch (error) {
      console.error(`Could not remove ${directory}: ${(error as Error).message}`);
    }
  }
  function handleSignal(signal: NodeJS.Signals): void {
    removeDirectory();
    process.kill(process.pid, signal);
  }
  process.on('exit', removeDirectory);
  for (const signal of TERMINATION_SIGNALS) process.on(signal, handleSignal);
  return removeDirectory;
}

/** `address` consists of a loopback origin and base64url, so it needs no escaping. */
function renderRedirectPage(address: string): string {
  return `<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url=${address}">
<title>Opening Ninety</title>
<a href="${address}">Open the Ninety studio</a>
`;
}

/** Rejects if the redirect file cannot be written or the system's opener cannot be started. */
export async function openInBrowser({ address, firstRequest }: Loopback): Promise<void> {
  const directory = createPrivateDirectory();
  const removeDirectory = scheduleRemoval(directory);
  void firstRequest.then(removeDirectory);
  try {
    const path = join(directory, 'open.html');
    writeFileSync(path, renderRedirectPage(address), { mode: 0o600 });
    await open(path);
  } catch (error) {
    removeDirectory();
    throw error;
  }
}
