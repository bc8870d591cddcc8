// `npm test`: installs what the tests need, then builds, lints, checks types and runs every test.
import { findChromium, findOnPath } from './chromium.ts';
import { installPackages, runCommand, runConcurrently, tryCommand } from './commands.ts';

/** Chromium, the loader through which Node reaches its software GPU, and independent readers of the exports. */
const DEBIAN_PACKAGES = 'chromium libvulkan1 pngcheck python3-numpy tiled';

function installTools(): void {
  const canUseApt = process.getuid?.() === 0 && findOnPath('apt-get') !== undefined;
  if (canUseApt && !tryCommand(`dpkg -s ${DEBIAN_PACKAGES}`, { stdio: 'ignore' })) {
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    tryCommand(
      `apt-get update -qq && apt-get install -y -qq --no-install-recommends ${DEBIAN_PACKAGES} > /dev/null`,
      { env },
    );
  }
  if (findChromium() || tryCommand('npx playwright install chromium')) return;
  console.error(
    `The tests need Chromium: run “sudo apt-get install ${DEBIAN_PACKAGES}”, or set NINETY_CHROMIUM to its path.`,
  );
  process.exit(1);
}

installPackages();
installTools();
runCommand('npm run build');
runCommand('npm run test:node');
// The browser tests run one at a time and often wait, so the static checks use the idle core.
await runConcurrently(['npm run lint && npm run typecheck', 'npm run test:browser']);
