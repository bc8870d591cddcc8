// Generates variants of a world, all built on the same grid.
import type { Message } from '#core/message/model';
import { buildWorld } from '#core/receiver/build';
import type { Engine } from '#core/receiver/engine';
import type { Grid } from '#core/receiver/grid';
import { splitProgress, type TaskOptions } from '#core/util/task';
import type { MutationGroup } from './changes';
import { SeededRandom } from './seeded-random';
import { mutateMessage, reseedMessage, type MutationStrength } from './mutate';
import { getLandscapeFailure } from './score';
import { type WorldCandidate, createWorldCandidate } from './candidate';

export const VARIANT_COUNT = 12;
export const MAX_WORK_PER_VARIANT = 2.5e8;
const MAX_ATTEMPTS_PER_VARIANT = 3;

export type VariantStrategy =
  | { readonly kind: 'seeds' }
  | {
      readonly kind: 'mutate';
      readonly strength: MutationStrength;
      readonly locked: readonly MutationGroup[];
    };

export interface VariantRequest {
  readonly grid: Grid;
  readonly strategy: VariantStrategy;
  readonly seed: number;
}

/** Yields the original, and then each variant as it is built. */
export async function* generateVariants(
  original: Message,
  { grid, strategy: recipe, seed }: VariantRequest,
  engine: Engine,
  options: TaskOptions = {},
): AsyncGenerator<WorldCandidate> {
  const random = new SeededRandom(seed);
  const buildCandidate = async (index: number, message: Message): Promise<WorldCandidate> => {
    const built = await buildWorld(message, grid, engine, splitProgress(options, index, VARIANT_COUNT + 1));
    return createWorldCandidate(original, message, built);
  };
  const first = await buildCandidate(0, original);
  yield first;

  const seenFingerprints = new Set([first.fingerprint]);
  const isAcceptable = ({ fingerprint, score }: WorldCandidate): boolean =>
    !seenFingerprints.has(fingerprint) &&
    [null, getLandscapeFailure(first.score)].includes(getLandscapeFailure(score));
  // Seed variants are not filtered, as omitting low scores would misrepresent the world.
  const maxAttempts = recipe.kind === 'seeds' ? 1 : MAX_ATTEMPTS_PER_VARIANT;

  for (let index = 1; index <= VARIANT_COUNT; index++) {
    for (let attempt = 1; attempt <= maxAttempts; attempt++) {
      const variant =
        recipe.kind === 'seeds'
          ? reseedMessage(original, random)
          : mutateMessage(original, recipe.strength, recipe.locked, random);
      const candidate = await buildCandidate(index, variant);
      if (attempt < maxAttempts && !isAcceptable(candidate)) continue;
      seenFingerprints.add(candidate.fingerprint);
      yield candidate;
      break;
    }
  }
}
