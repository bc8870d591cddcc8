// Precedes the other scripts. It is JavaScript because an older Node cannot load TypeScript.
import { readFileSync } from 'node:fs';

const { engines } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
const requiredMajor = Number(engines.node.replace('>=', ''));

if (parseInt(process.versions.node, 10) < requiredMajor) {
  console.error(`Ninety requires Node ${requiredMajor} or later; this is Node ${process.versions.node}.`);
  process.exit(1);
}
