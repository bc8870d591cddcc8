// Expands a recipe into jobs. It validates every job, so that an invalid batch fails before any build.
import type { ExportFormat } from '#core/export/formats';
import { validateExportOptions, type ExportOptions, listFilterNames } from '#core/export/options';
import { prefixError, createSuccess, createFailure, type Result } from '#core/input/result';
import { decodeMessage } from '#core/message/decode';
import type { Message } from '#core/message/model';
import { parsePastedText } from '#core/message/paste/parse';
import { toBase64url } from '#core/message/text';
import { checkCost } from '#core/receiver/cost';
import { type Grid, toResolution } from '#core/receiver/grid';
import { getSweepCount } from '#core/receiver/schedule';
import { withBudgets } from '#core/sender/edits';
import { encodeMessage } from '#core/sender/encode';
import { hashJson } from '../schemas/hash';
import { assignOwners, type FileOwner, type WorldIdentity } from './identity';
import { type GlowImageJob, parseGlowSizes, planGlowJobs } from './glow-jobs';
import type { Recipe, RecipeWorld } from './recipe';
import type { StoredJob } from '../schemas/records';
import { listRecipeGrids, type ReferenceSizes, selectReferenceSizes } from './sizes';
import { supportsShape } from '../jobs/process-build';

export const MAX_SEED_COUNT = 100;
const MAX_JOB_COUNT = 50_000;
const MAX_BUDGET = 255;

interface PlannedWorld extends Pick<RecipeWorld, 'name' | 'vocabulary'> {
  readonly message: Message;
}

export interface BuildJob {
  readonly world: PlannedWorld;
  readonly owner: FileOwner;
  /** The world's message with this job's seed and budget. */
  readonly message: Message;
  readonly grid: Grid;
  readonly budget?: number;
  /** The prefix of the job's file names. Unique within a plan. */
  readonly stem: string;
  readonly formats: readonly ExportFormat[];
  /** The build's cost, in cell updates. */
  readonly cost: number;
}

export interface BatchPlan {
  readonly recipe: Recipe;
  readonly options: ExportOptions;
  readonly referenceSizes: ReferenceSizes;
  /** `identities` and `owners` are parallel to `recipe.worlds`. */
  readonly identities: readonly WorldIdentity[];
  readonly owners: readonly FileOwner[];
  readonly jobs: readonly BuildJob[];
  readonly glows: readonly GlowImageJob[];
}

interface PlanBatchOptions {
  readonly maxUpdates?: number;
  /** Additional budgets to build at each shape's reference size. */
  readonly budgets?: readonly number[];
}

/** What the build jobs of all worlds have in common. */
interface BuildJobSettings extends PlanBatchOptions {
  readonly recipe: Recipe;
  readonly exportOptions: ExportOptions;
  readonly grids: readonly Grid[];
  readonly referenceSizes: ReferenceSizes;
}

/** Ignores `recipe.tags`: call `resolveRecipeTags` first. */
export function planBatch(
  recipe: Recipe,
  { maxUpdates, budgets = [] }: PlanBatchOptions = {},
): Result<BatchPlan> {
  const { worlds, seeds: seedCount, tidy, enlarge, cellSize } = recipe;
  const exportOptions: ExportOptions = { tidy, enlarge, cellSize };
  const grids = listRecipeGrids(recipe);
  if (!grids.ok) return grids;
  const referenceSizes = selectReferenceSizes(recipe);
  if (!referenceSizes.ok) return referenceSizes;
  const glowSizes = parseGlowSizes(recipe.glow);
  if (!glowSizes.ok) return glowSizes;
  const maxJobsPerSeed = grids.value.length + glowSizes.value.length + 2 * budgets.length;
  const limitCheck = checkBatchLimits(recipe, maxJobsPerSeed, budgets);
  if (!limitCheck.ok) return limitCheck;
  for (const grid of grids.value) {
    const optionsCheck = validateExportOptions(exportOptions, grid);
    if (!optionsCheck.ok) return optionsCheck;
  }

  const messages: (Message | null)[] = [];
  for (const { name, message } of worlds) {
    const decoded = prefixError(name, parseWorldMessage(message));
    if (!decoded.ok) return decoded;
    messages.push(decoded.value);
  }
  const identities = worlds.map((world, index) => getWorldIdentity(world, messages[index]));
  const owners = assignOwners(identities, [], false);
  if (!owners.ok) return owners;

  const settings: BuildJobSettings = {
    recipe,
    exportOptions,
    grids: grids.value,
    referenceSizes: referenceSizes.value,
    maxUpdates,
    budgets,
  };
  const jobs: BuildJob[] = [];
  const glows: GlowImageJob[] = [];
  for (const [index, { name, vocabulary, glow }] of worlds.entries()) {
    const owner = owners.value[index];
    const message = messages[index];
    const glowJobs = planGlowJobs({ name, glow, owner, message }, glowSizes.value, seedCount);
    if (!glowJobs.ok) return glowJobs;
    glows.push(...glowJobs.value);
    if (!message) continue;
    const buildJobs = prefixError(name, planBuildJobs({ name, vocabulary, message }, owner, settings));
    if (!buildJobs.ok) return buildJobs;
    jobs.push(...buildJobs.value);
  }
  if (jobs.length + glows.length === 0)
    return createFailure(
      'no-message',
      'A glow-only world has no message to build. Give a glow size to render its image.',
    );
  if (budgets.length > 0 && jobs.every(({ budget }) => budget === undefined))
    return createFailure(
      'bad-budget',
      `No budget in the list (${budgets.join(', ')}) changes the message’s sweep counts at the reference size.`,
    );
  return createSuccess({
    recipe,
    options: exportOptions,
    referenceSizes: referenceSizes.value,
    identities,
    owners: owners.value,
    jobs,
    glows,
  });
}

/** Returns one job per grid, budget and seed. */
function planBuildJobs(
  world: PlannedWorld,
  owner: FileOwner,
  { recipe, exportOptions, grids, referenceSizes, maxUpdates, budgets = [] }: BuildJobSettings,
): Result<BuildJob[]> {
  const jobs: BuildJob[] = [];
  for (const grid of grids) {
    const { shape, size } = toResolution(grid);
    const formats = [...new Set(recipe.formats)].filter((format) => supportsShape(format, grid));
    const extraBudgets =
      size === referenceSizes[shape] ? filterDistinctBudgets(world.message, budgets, size) : [];
    for (const budget of [undefined, ...extraBudgets]) {
      const message = budget === undefined ? world.message : withBudgets(world.message, budget);
      const cost = checkCost(message, grid, maxUpdates);
      if (!cost.ok) return cost;
      for (let seedOffset = 0; seedOffset < recipe.seeds; seedOffset++) {
        const seed = (message.seed + seedOffset) >>> 0;
        const stem = [
          owner.slug,
          shape,
          size,
          ...(seedOffset === 0 ? [] : ['seed', seed]),
          ...(budget === undefined ? [] : ['budget', budget]),
          ...listFilterNames(exportOptions),
        ].join('-');
        jobs.push({
          world,
          owner,
          message: { ...message, seed },
          grid,
          budget,
          stem,
          formats,
          cost: cost.value,
        });
      }
    }
  }
  return createSuccess(jobs);
}

/** Returns the plan with the file names that its worlds have in a directory that holds `storedJobs`. */
export function assignFileNames(
  plan: BatchPlan,
  storedJobs: readonly StoredJob[],
  overwrite: boolean,
): Result<BatchPlan> {
  const owners = assignOwners(plan.identities, storedJobs, overwrite);
  if (!owners.ok) return owners;
  const ownersByOldSlug = new Map(plan.owners.map(({ slug }, index) => [slug, owners.value[index]]));
  const renameJob = <T extends BuildJob | GlowImageJob>(job: T): T => {
    const owner = ownersByOldSlug.get(job.owner.slug) ?? job.owner;
    return { ...job, owner, stem: owner.slug + job.stem.slice(job.owner.slug.length) };
  };
  return createSuccess({
    ...plan,
    owners: owners.value,
    jobs: plan.jobs.map(renameJob),
    glows: plan.glows.map(renameJob),
  });
}

function getWorldIdentity({ name, origin, glow }: RecipeWorld, message: Message | null): WorldIdentity {
  return {
    name,
    keys: origin ? [origin.key] : [],
    alias: origin?.alias,
    contentHash: hashJson(message ? toBase64url(encodeMessage(message)) : (glow ?? '')),
    glowHash: glow && hashJson(glow),
  };
}

function parseWorldMessage(text: string | null): Result<Message | null> {
  if (text === null) return createSuccess(null);
  const bytes = parsePastedText(text);
  return bytes.ok ? decodeMessage(bytes.value) : bytes;
}

/** Keeps the budgets that yield new sweep counts. At a small `size`, many budgets yield the minimum count. */
function filterDistinctBudgets(message: Message, budgets: readonly number[], size: number): number[] {
  const getSweepCounts = ({ stages }: Message): string =>
    stages.map((stage) => getSweepCount(stage, size)).join();
  const seenCounts = new Set([getSweepCounts(message)]);
  return budgets.filter((budget) => {
    const sweepCounts = getSweepCounts(withBudgets(message, budget));
    const isNew = !seenCounts.has(sweepCounts);
    seenCounts.add(sweepCounts);
    return isNew;
  });
}

function checkBatchLimits(
  { worlds, seeds: seedCount }: Recipe,
  maxJobsPerSeed: number,
  budgets: readonly number[],
): Result<void> {
  if (worlds.length === 0) return createFailure('no-worlds', 'Give at least one world.');
  if (!Number.isInteger(seedCount) || seedCount < 1 || seedCount > MAX_SEED_COUNT)
    return createFailure(
      'bad-seeds',
      `The seed count must be an integer from 1 to ${MAX_SEED_COUNT}; got ${seedCount}.`,
    );
  const invalidBudget = budgets.find((budget) => budget > MAX_BUDGET);
  if (invalidBudget)
    return createFailure('bad-budget', `A budget must be from 0 to ${MAX_BUDGET}; got ${invalidBudget}.`);
  const jobCount = worlds.length * maxJobsPerSeed * seedCount;
  return jobCount <= MAX_JOB_COUNT
    ? createSuccess(undefined)
    : createFailure(
        'too-many-jobs',
        `Job count ${jobCount.toLocaleString('en')} exceeds the maximum of ${MAX_JOB_COUNT.toLocaleString('en')} per batch.`,
      );
}
