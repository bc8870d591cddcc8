// `npm start [-- ARGUMENT…]`: installs, builds and opens the desktop app, or else the same studio in a browser.
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { installPackages, runCommand } from './commands.ts';

const DOWNLOAD_TIMEOUT_MINUTES = 15;
/** A failure within this time counts as a failure to start. */
const STARTUP_WINDOW_MS = 10_000;
/** Options of `ninety studio`. The app would ignore them and open their values as files. */
const BROWSER_OPTION = /^--(port|no-open|library|exports)(=|$)/;

const args = process.argv.slice(2);

function runScript(path: string, scriptArgs: string[], timeout?: number): ReturnType<typeof spawnSync> {
  // npm changes to the package's root; relative paths in `args` refer to the caller's directory.
  const cwd = process.env.INIT_CWD;
  return spawnSync(process.execPath, [resolve(path), ...scriptArgs], { stdio: 'inherit', cwd, timeout });
}

/** Returns why the desktop app did not open, or null after it has run. */
function runDesktopApp(): string | null {
  console.error('Checking Electron’s binary (the first run downloads over 100 MB)…');
  const download = runScript('node_modules/electron/install.js', [], DOWNLOAD_TIMEOUT_MINUTES * 60_000);
  if ((download.error as NodeJS.ErrnoException | undefined)?.code === 'ETIMEDOUT')
    return `Electron’s download exceeded the timeout of ${DOWNLOAD_TIMEOUT_MINUTES} minutes`;
  if (download.status !== 0) return 'Electron’s download failed with the error above';

  const startTime = Date.now();
  const { status } = runScript('node_modules/electron/cli.js', [resolve('.'), ...args]);
  if (status !== 0 && Date.now() - startTime < STARTUP_WINDOW_MS)
    return `Electron exited at startup with status ${status}`;
  process.exitCode = status ?? 1;
  return null;
}

function runBrowserStudio(studioArgs: string[]): void {
  process.exitCode = runScript('out/cli/ninety.js', ['studio', ...studioArgs]).status ?? 1;
}

installPackages();
console.error('Building Ninety…');
runCommand('npm run --silent build');

if (args.some((argument) => BROWSER_OPTION.test(argument))) {
  runBrowserStudio(args);
} else {
  const failure = runDesktopApp();
  if (failure) {
    console.error(`${failure}, so the studio opens in your browser.`);
    if (args.length > 0) console.error(`Ignoring the desktop app’s arguments: ${args.join(' ')}`);
    runBrowserStudio([]);
  }
}
