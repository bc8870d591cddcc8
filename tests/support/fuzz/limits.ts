// `npm run fuzz:limits`: parses each pathological input at sizes up to the maximum file size, in a bounded heap.
import { spawnSync } from 'node:child_process';
import { MAX_FILE_BYTES } from '#core/input/limits';
import { PATHOLOGICAL_INPUTS } from './pathological-inputs';
import { repeatToLength } from './mutate';
import { TARGETS } from './targets';

const HEAP_MB = 2048;
const MAX_CPU_SECONDS = 60;
const [, runner, name, length] = process.argv;

if (name) {
  const [target, template] = PATHOLOGICAL_INPUTS[name];
  const result = await TARGETS[target].read(repeatToLength(template, Number(length)));
  const seconds = (process.resourceUsage().userCPUTime + process.resourceUsage().systemCPUTime) / 1e6;
  const megabytes = Math.round(process.resourceUsage().maxRSS / 1024);
  console.log(
    `${name}, ${Math.round(length / 2 ** 20)} MB: ${result.error?.code ?? 'accepted'}, ${seconds.toFixed(1)} s, ${megabytes} MB`,
  );
  process.exitCode = seconds < MAX_CPU_SECONDS ? 0 : 1;
} else {
  for (const inputName of Object.keys(PATHOLOGICAL_INPUTS)) {
    // The smaller sizes are just under the limits for a link and for JSON, above which an input is rejected early.
    for (const size of [12e6, 32e6, 130e6, MAX_FILE_BYTES - 2 ** 16]) {
      const args = [
        `--max-old-space-size=${HEAP_MB}`,
        '--import',
        'jiti/register',
        runner,
        inputName,
        String(size),
      ];
      if (spawnSync(process.execPath, args, { stdio: ['ignore', 'inherit', 'ignore'] }).status === 0)
        continue;
      console.log(`${inputName}, ${size} bytes: FAILED`);
      process.exitCode = 1;
    }
  }
}
