// `npm run test:git`: the package's tests, on an install of the last commit from its git URL, local and then global.
// npm fetches the tools and builds in a temporary clone, so this is slow and needs the registry.
import { pathToFileURL } from 'node:url';
import { runCommand } from './commands.ts';

process.env.NINETY_INSTALL = `git+${pathToFileURL('.').href}`;
runCommand('npx playwright test installed.spec.ts');
