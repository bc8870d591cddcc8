// Plans the glow images of a batch.
import { parseImageSize } from '#core/export/poster';
import type { GlowScene } from '#core/glow/glow-parameters';
import { readGlowLink } from '#core/glow/link';
import type { GlowImageSize } from '#core/glow/renderer';
import { prefixError, createSuccess, type Result } from '#core/input/result';
import type { Message } from '#core/message/model';
import type { FileOwner } from './identity';
import type { RecipeWorld } from './recipe';

export interface GlowImageJob extends GlowImageSize {
  readonly world: string;
  readonly owner: FileOwner;
  /** The file name without its extension. */
  readonly stem: string;
  /** A chosen glow, or the message to derive one from. Deriving takes milliseconds, so it is deferred to the run. */
  readonly source: GlowScene | Message;
}

interface GlowWorld extends Pick<RecipeWorld, 'name' | 'glow'> {
  readonly owner: FileOwner;
  readonly message: Message | null;
}

/** Removes duplicates. */
export function parseGlowSizes(texts: readonly string[]): Result<GlowImageSize[]> {
  const sizes = new Map<string, GlowImageSize>();
  for (const text of texts) {
    const size = parseImageSize(text);
    if (!size.ok) return size;
    sizes.set(`${size.value.width}x${size.value.height}`, size.value);
  }
  return createSuccess([...sizes.values()]);
}

/** A derived glow has one job per size and seed. A chosen glow does not depend on the seed, so it has one per size. */
export function planGlowJobs(
  { name, glow, owner, message }: GlowWorld,
  sizes: readonly GlowImageSize[],
  seedCount: number,
): Result<GlowImageJob[]> {
  const sources: [stemSuffix: string, source: GlowImageJob['source']][] = [];
  if (glow !== undefined) {
    const chosenGlow = prefixError(name, readGlowLink(glow));
    if (!chosenGlow.ok) return chosenGlow;
    sources.push(['', chosenGlow.value]);
  } else if (message && sizes.length > 0) {
    for (let seedOffset = 0; seedOffset < seedCount; seedOffset++) {
      const seed = (message.seed + seedOffset) >>> 0;
      sources.push([seedOffset === 0 ? '' : `-seed-${seed}`, { ...message, seed }]);
    }
  }
  return createSuccess(
    sizes.flatMap(({ width, height }) =>
      sources.map(([stemSuffix, source]) => ({
        width,
        height,
        world: name,
        owner,
        source,
        stem: `${owner.slug}-glow-${width}x${height}${stemSuffix}`,
      })),
    ),
  );
}
