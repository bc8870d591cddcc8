// `npm run measure`: the table in section 7 of the language, over several worlds and seeds. It prints Markdown.
import { computeMean } from '../src/core/util/statistics';
import { computeDrift, computeNoiseFloor, computeComposition } from '../src/core/measure/drift';
import { checkEquivalence } from '../src/core/measure/equivalence';
import { decodeMessage } from '../src/core/message/decode';
import type { Message } from '../src/core/message/model';
import { buildWorld, type Build } from '../src/core/receiver/build';
import { type Grid, formatGrid } from '../src/core/receiver/grid';
import { createCpuEngine, unwrapResult } from './engine';
import {
  ALTERNATIVE_RAMPS,
  measureSurvivalOnFinalSurface,
  measureSurvivalWithClampsCleared,
  type Ramp,
  withRamp,
} from './faults';
import { createFlatGrid, createSolidGrid, getReferenceBytes } from './inputs';

const WORLDS = ['strata', 'valley', 'hills'];
/** The bytes of the grains 1.00 and 1.62. */
const GRAINS = [94, 177];
const SEED_COUNT = 8;
/** 1408 sweeps at 512². */
const BUDGET = 22;

interface Trial extends Grid {
  readonly budget?: number;
  readonly ramp?: Ramp;
}

const engine = await createCpuEngine();
const FLAT = createFlatGrid(512);
const SOLID = createSolidGrid(64);
const loadMessage = (name: string): Message => unwrapResult(decodeMessage(getReferenceBytes(name)));
const getMaterialCounts = (builds: Build[]): number[][] => builds.map(({ report }) => report.counts);

async function mapSeeds<T>(message: Message, measure: (seeded: Message) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (let seedOffset = 0; seedOffset < SEED_COUNT; seedOffset++)
    results.push(await measure({ ...message, seed: (message.seed + seedOffset) >>> 0 }));
  return results;
}

const referenceCache = new Map<string, Build[]>();

/** Builds the world's first stage without its marks, once for each seed. */
async function buildTrial(name: string, grain: number, trial: Trial): Promise<Build[]> {
  const { budget = BUDGET, ramp, ...grid } = trial;
  const key = `${name} ${grain} ${formatGrid(grid)}`;
  const isReference = trial === FLAT || trial === SOLID;
  const { stages, ...header } = loadMessage(name);
  const message = { ...header, stages: [{ ...stages[0], grain, budget, marks: [] }] };
  const builds =
    (isReference && referenceCache.get(key)) ||
    (await mapSeeds(message, (seeded) => buildWorld(seeded, grid, ramp ? withRamp(engine, ramp) : engine)));
  if (isReference) referenceCache.set(key, builds);
  return builds;
}

async function printRow(
  title: string,
  formatCell: (name: string, grain: number) => Promise<string>,
): Promise<void> {
  const columns = [];
  for (const grain of GRAINS) {
    const cells = [];
    for (const name of WORLDS) cells.push(await formatCell(name, grain));
    columns.push(cells.join(' / '));
  }
  console.log(`| ${title} | ${columns.join(' | ')} |`);
}

/** The largest drift of any of the trials, in bold if it is adrift. */
function createDriftFormatter(
  trials: Trial[],
  reference: Trial,
): (name: string, grain: number) => Promise<string> {
  return async (name, grain) => {
    const referenceCounts = getMaterialCounts(await buildTrial(name, grain, reference));
    const results = [];
    for (const trial of trials) {
      const trialCounts = getMaterialCounts(await buildTrial(name, grain, trial));
      const drift = computeMean(
        trialCounts.map((counts, seed) => computeDrift(counts, referenceCounts[seed])),
      );
      results.push({ drift, ...checkEquivalence(trialCounts, referenceCounts, trials.length) });
    }
    const [{ drift, verdict }] = results.sort((a, b) => b.drift - a.drift);
    return verdict === 'adrift' ? `**${drift.toFixed(2)}**` : drift.toFixed(2);
  };
}

async function formatChangedCells(name: string, grain: number): Promise<string> {
  const short = await buildTrial(name, grain, { ...FLAT, budget: 5 });
  const long = await buildTrial(name, grain, FLAT);
  const changed = short.map(
    ({ field: { cells } }, seed) =>
      cells.filter((cell, i) => cell !== long[seed].field.cells[i]).length / cells.length,
  );
  return `${Math.round(100 * computeMean(changed))}%`;
}

async function printSurvival(
  title: string,
  names: string[],
  measure: (message: Message) => Promise<number>,
): Promise<void> {
  const cells = [];
  for (const name of names)
    cells.push(`${name} ${computeMean(await mapSeeds(loadMessage(name), measure)).toFixed(1)}%`);
  console.log(`| ${title} | ${cells.join(', ')} |`);
}

console.log(
  `${WORLDS.join(' / ')}, ${SEED_COUNT} seeds\n\n| Measurement | Grain 1.00 | Grain 1.62 |\n|---|---|---|`,
);
for (const grid of [FLAT, SOLID]) {
  await printRow(`Noise floor at ${formatGrid(grid)}`, async (name, grain) =>
    (
      computeNoiseFloor(getMaterialCounts(await buildTrial(name, grain, grid)).map(computeComposition)) ?? NaN
    ).toFixed(2),
  );
}
for (const grid of [
  createFlatGrid(256),
  createFlatGrid(1024),
  createSolidGrid(96),
  createSolidGrid(128),
  createSolidGrid(32),
]) {
  const reference = grid.shape === 'flat' ? FLAT : SOLID;
  await printRow(
    `${formatGrid(grid)} against ${formatGrid(reference)}`,
    createDriftFormatter([grid], reference),
  );
}
await printRow(
  'The same, with four times the budget',
  createDriftFormatter([{ ...createSolidGrid(32), budget: 88 }], { ...SOLID, budget: 88 }),
);
await printRow('320 against 1408 sweeps at 512²', createDriftFormatter([{ ...FLAT, budget: 5 }], FLAT));
await printRow('Cells changed by that', formatChangedCells);
for (const [property, ramps] of Object.entries(ALTERNATIVE_RAMPS))
  await printRow(
    `Another ramp ${property}`,
    createDriftFormatter(
      ramps.map((ramp) => ({ ...FLAT, ramp })),
      FLAT,
    ),
  );

console.log('\n| Measurement | Marked cells that have their material |\n|---|---|');
await printSurvival('Clearing clamps between stages, at 512²', ['two-stage', 'three-stage'], (message) =>
  measureSurvivalWithClampsCleared(message, FLAT, engine),
);
await printSurvival('Reading the surface again, at 64³', ['valley', 'old-c6'], async (message) => {
  const built = await buildWorld(message, SOLID, engine);
  return measureSurvivalOnFinalSurface(message, built);
});
