// Two optimizers for a fit: large corrections from the layer model, then a local search over single bytes.
import { MATERIAL_COUNT, type Message } from '#core/message/model';
import { computeMean } from '#core/util/statistics';
import type { SeededRandom } from './seeded-random';
import { getLastStage, offsetStageValue, clampToSignedByte, withLastStage } from './edits';
import { computeAbundanceDeltas } from './layering';
import type { Trial, TrialEvaluator } from './trial-evaluator';

const INITIAL_GAIN = 0.7;
const GAIN_GROWTH = 1.3;
const GAIN_DECAY = 0.5;
/** The abundance removed from a material without a layer, per percentage point of excess. */
const SUPPRESSION_GAIN = 1.5;

/** Smoother than the distance, which depends only on the worst material. */
function computeResidualNorm({ residuals }: Trial): number {
  return Math.hypot(...residuals);
}

/** Corrects the abundances by each build's residuals, with an adaptive gain. Returns the best trial. */
export async function correctAbundances(
  evaluator: TrialEvaluator,
  start: Trial,
  layers: readonly number[],
  maxStepCount: number,
): Promise<Trial> {
  const { gravity, abundance } = getLastStage(start.message);
  // Fractions of a byte are kept, so that small errors add up to a step.
  let fractionalAbundance = [...abundance];
  let latest = start;
  let best = start;
  let gain = INITIAL_GAIN;
  for (let step = 0; step < maxStepCount; step++) {
    const { residuals, message } = latest;
    const meanResidual = computeMean(layers.map((m) => residuals[m]));
    const deltas = computeAbundanceDeltas(
      gravity,
      layers,
      layers.map((m) => residuals[m] - meanResidual),
    );
    fractionalAbundance = fractionalAbundance.map(
      (value, m) =>
        value + gain * (deltas[layers.indexOf(m)] ?? SUPPRESSION_GAIN * Math.min(0, residuals[m])),
    );
    const rounded = fractionalAbundance.map(clampToSignedByte);
    if (rounded.every((value, m) => value === getLastStage(message).abundance[m])) continue;

    const trial = await evaluator.evaluate(withLastStage(message, { abundance: rounded }));
    if (!trial) break;
    const hasOvershot = trial.residuals.reduce((sum, value, m) => sum + value * residuals[m], 0) < 0;
    gain *= hasOvershot ? GAIN_DECAY : GAIN_GROWTH;
    latest = trial;
    if (computeResidualNorm(trial) < computeResidualNorm(best)) best = trial;
  }
  return best;
}

/** Favours materials with a large residual. Gravity gives finer steps than abundance, as it is scaled by at most half the height. */
function pickNeighbour({ message, residuals }: Trial, random: SeededRandom): Message {
  const a = random.nextInt(MATERIAL_COUNT);
  const b = random.nextInt(MATERIAL_COUNT);
  const worstMaterial = residuals.indexOf(random.pick([Math.max(...residuals), Math.min(...residuals)]));
  const material = random.pick([
    worstMaterial,
    worstMaterial,
    Math.abs(residuals[a]) > Math.abs(residuals[b]) ? a : b,
  ]);
  const gravityVariant = offsetStageValue(message, 'gravity', material, random.nextStep(3));
  return random.nextInt(2) === 0
    ? gravityVariant
    : offsetStageValue(
        random.pick([message, gravityVariant]),
        'abundance',
        material,
        Math.sign(residuals[material]),
      );
}

/** Hill climbing over neighbouring messages. `evaluator` records the best trial. */
export async function runLocalSearch(
  evaluator: TrialEvaluator,
  start: Trial,
  maxStepCount: number,
  random: SeededRandom,
): Promise<void> {
  let best = start;
  for (let step = 0; step < maxStepCount; step++) {
    const trial = await evaluator.evaluate(pickNeighbour(best, random));
    if (!trial) return;
    if (computeResidualNorm(trial) < computeResidualNorm(best)) best = trial;
  }
}
