// `npm run fuzz -- [MINUTES] [SEED] [TARGET]`: tests random inputs, then the CPU time of inputs with a growing repetition.
import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { repeatToLength, createRepetitionArbitrary } from './mutate';
import { checkTargetInput, TARGETS } from './targets';

const LENGTHS = [20_000, 80_000, 320_000];
/** Four times the length should take four times as long, and takes sixteen if the parser is quadratic. */
const MAX_GROWTH_RATIO = 9;
const MIN_MEASURABLE_MS = 60;
const MAX_CPU_MS = 3000;

const [minutes = 5, seed = Date.now() % 2 ** 30, targetFilter] = process.argv.slice(2);
const targets = Object.entries(TARGETS).filter(([name]) => !targetFilter || name === targetFilter);
const interruptAfterTimeLimit = (Number(minutes) * 60_000) / (2 * targets.length);

async function measureCpuMs(target, input) {
  const before = process.cpuUsage();
  await checkTargetInput(target, input);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

async function checkGrowth(target, template) {
  let previousMs = Infinity;
  for (const length of LENGTHS) {
    const input = repeatToLength(template, length);
    const isWithinLimits = (ms) =>
      ms < MAX_CPU_MS && (ms < MIN_MEASURABLE_MS || ms < MAX_GROWTH_RATIO * previousMs);
    // JIT compilation and garbage collection can inflate a single measurement.
    let ms = await measureCpuMs(target, input);
    for (let retry = 0; retry < 3 && !isWithinLimits(ms); retry++)
      ms = Math.min(ms, await measureCpuMs(target, input));
    assert.ok(
      isWithinLimits(ms),
      `Length ${length} took ${ms} ms; a quarter of that length took ${previousMs} ms.`,
    );
    previousMs = ms;
  }
}

async function runProperty(inputs, test) {
  const limits = {
    seed: Number(seed),
    numRuns: Infinity,
    interruptAfterTimeLimit,
    includeErrorInReport: true,
  };
  const details = await fc.check(fc.asyncProperty(inputs, test), limits);
  if (details.counterexample) {
    console.log(details.errorInstance, `\nThe input: ${fc.stringify(details.counterexample[0])}`);
    process.exitCode = 1;
  }
  return details.numRuns;
}

console.log(`Seed ${seed}`);
for (const [name, target] of targets) {
  const outcomes = {};
  const countOutcome = (code) => void (outcomes[code] = (outcomes[code] ?? 0) + 1);
  const inputs = await runProperty(target.inputs, async (input) =>
    countOutcome(await checkTargetInput(target, input)),
  );
  const runs = await runProperty(createRepetitionArbitrary(target.inputs), (template) =>
    checkGrowth(target, template),
  );
  console.log(`${name}: ${inputs} inputs and ${runs} long runs`, JSON.stringify(outcomes));
}
console.log(`At most ${Math.round(process.resourceUsage().maxRSS / 1024)} MB of memory`);
