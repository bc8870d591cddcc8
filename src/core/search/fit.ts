// Searches for a message with a target composition, changing the original as little as possible.
import type { Message } from '#core/message/model';
import type { Engine } from '#core/receiver/engine';
import { splitProgress, type TaskOptions } from '#core/util/task';
import { runLocalSearch, correctAbundances } from './optimizers';
import { SeededRandom } from './seeded-random';
import { getLastStage, clampToSignedByte, withLastStage } from './edits';
import type { FitPlan } from './fit-plan';
import { estimateLayeredValues, selectLayerMaterials } from './layering';
import { findMaterialsOverTarget, computeClampedPercentages, narrowMarks } from './mark-constraints';
import { type WorldCandidate, createWorldCandidate } from './candidate';
import { type Trial, TrialEvaluator } from './trial-evaluator';

export interface CompositionFit {
  /** Built on the requested grid. */
  readonly candidate: WorldCandidate;
  readonly target: readonly number[];
  /** The candidate's drift from the target, in percentage points. */
  readonly distance: number;
  /** The materials whose marks alone exceed the target, with the percentage that they clamp. */
  readonly materialsOverTarget: readonly { readonly material: number; readonly share: number }[];
  readonly buildCount: number;
  readonly cancelled: boolean;
}

/** Increasingly large changes. Wider gravity gaps are easier to correct but flatten hills; strong affinities can prevent layering. */
const RESTARTS = [
  { gap: 5, affinity: 1 },
  { gap: 10, affinity: 1 },
  { gap: 20, affinity: 1 },
  { gap: 40, affinity: 0.5 },
  { gap: 80, affinity: 0 },
];
/** In percentage points. A fit with a greater distance is reported as a miss. */
export const MAX_CLOSE_FIT_DISTANCE = 3;
const PENALTY_PER_RESTART = 0.2;
const MAX_NARROWING_COUNT = 3;
const MAX_CORRECTION_STEPS = 16;
/** In percentage points. Single-byte steps cannot close a greater distance. */
const MAX_LOCAL_SEARCH_DISTANCE = 8;

async function narrowExcessMarks(evaluator: TrialEvaluator, start: Trial): Promise<Trial> {
  let latest = start;
  for (let i = 0; i < MAX_NARROWING_COUNT; i++) {
    const narrower = narrowMarks(latest.message, latest.built, evaluator.options.target);
    const trial = narrower && (await evaluator.evaluate(narrower));
    if (!trial) break;
    latest = trial;
  }
  return latest;
}

/** A round that refines a draft's result makes no restarts. */
async function runRound(
  evaluator: TrialEvaluator,
  start: Message,
  keepMarks: boolean,
  isRefining: boolean,
  random: SeededRandom,
): Promise<void> {
  const first = await evaluator.evaluate(start);
  if (!first) return;
  const base = keepMarks ? first : await narrowExcessMarks(evaluator, first);
  const stage = getLastStage(base.message);
  const unclampedTarget = computeClampedPercentages(base.built).map((share, m) =>
    Math.max(0, evaluator.options.target[m] - share),
  );
  const layers = selectLayerMaterials(stage, unclampedTarget);
  const restarts = isRefining ? [] : RESTARTS;
  const buildsPerStart = Math.ceil(evaluator.options.maxBuildCount / (restarts.length + 2));

  const optimizeFrom = async (initialTrial: Trial): Promise<void> => {
    const buildLimit = evaluator.buildCount + buildsPerStart;
    const corrected = await correctAbundances(
      evaluator,
      initialTrial,
      layers,
      Math.min(MAX_CORRECTION_STEPS, buildsPerStart),
    );
    if (corrected.distance < MAX_LOCAL_SEARCH_DISTANCE)
      await runLocalSearch(evaluator, corrected, buildLimit - evaluator.buildCount, random);
  };
  await optimizeFrom(base);
  for (const { gap, affinity } of restarts) {
    evaluator.penalty += PENALTY_PER_RESTART;
    const scaledAffinity = stage.affinity.map((value) => clampToSignedByte(value * affinity));
    const initialTrial = await evaluator.evaluate(
      withLastStage(base.message, {
        ...estimateLayeredValues(stage, unclampedTarget, gap),
        affinity: scaledAffinity,
      }),
    );
    if (initialTrial) await optimizeFrom(initialTrial);
  }
  evaluator.penalty = 0;
  if (evaluator.best) await runLocalSearch(evaluator, evaluator.best, 2 * buildsPerStart, random);
}

/** If cancelled, returns the best result so far, or null if nothing was built on the requested grid. */
export async function fitComposition(
  original: Message,
  { target, keepMarks, rounds }: FitPlan,
  seed: number,
  engine: Engine,
  options: TaskOptions = {},
): Promise<CompositionFit | null> {
  const random = new SeededRandom(seed);
  let best: Trial | null = null;
  let builds = 0;
  let cancelled = false;
  for (const [index, { grid, maxBuildCount: allowance }] of rounds.entries()) {
    if (cancelled) return null;
    const evaluator = new TrialEvaluator({
      target,
      grid,
      maxBuildCount: allowance,
      engine,
      ...splitProgress(options, index, rounds.length),
    });
    await runRound(evaluator, best?.message ?? original, keepMarks, index > 0, random);
    best = evaluator.best;
    cancelled = evaluator.cancelled;
    builds += evaluator.buildCount;
  }
  if (!best) return null;
  const { message, built, distance } = best;
  const clampedPercentages = computeClampedPercentages(built);
  const crowded = findMaterialsOverTarget(built, target).map((material) => ({
    material,
    share: clampedPercentages[material],
  }));
  return {
    candidate: createWorldCandidate(original, message, built),
    target,
    distance,
    materialsOverTarget: crowded,
    buildCount: builds,
    cancelled,
  };
}
