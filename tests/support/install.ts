// The package as a user gets it: installed by npm in a project outside the checkout.
import { execSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Set by `npm run test:git`. Without it the built checkout is packed, and nothing is fetched. */
export const GIT_URL = process.env.NINETY_INSTALL;

/** As in a new terminal: `npm run` leaves its settings in the environment. */
export const plainEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(config_(local_)?prefix|package|lifecycle|command)/.test(name),
  ),
);

export const runNpmCommand = (command, cwd) =>
  execSync(`npm ${command}`, { cwd, env: plainEnv, stdio: 'pipe' });

export function installPackage(project) {
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  if (GIT_URL) return void runNpmCommand(`install "${GIT_URL}"`, project);
  runNpmCommand(`pack --ignore-scripts --pack-destination "${project}"`, '.');
  const tarball = readdirSync(project).find((name) => name.endsWith('.tgz'));
  runNpmCommand(`install --offline --cache .cache --omit=optional ./${tarball}`, project);
}
