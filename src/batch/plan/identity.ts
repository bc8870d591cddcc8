// Identifies a world across batches, so that it keeps its file names and no other world takes them.
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { slugifyName } from '#core/util/slug';
import { hashJson } from '../schemas/hash';
import {
  type RecordIdentity,
  recordIdentitySchema,
  type StoredJob,
  type StoredOwner,
  storedOwnerSchema,
} from '../schemas/records';

/** Where a recipe's world came from. The values are hashes, so a shared report or recipe reveals no path. */
export interface WorldOrigin {
  /** The key of a `path` origin is relative to the directory of the report or recipe that stores it. */
  readonly kind: 'id' | 'path';
  /** Unchanged by an edit. */
  readonly key: string;
  /** Unchanged by a move. It identifies a world only together with the name and the message. */
  readonly alias?: string;
}

/** The world that a job's files belong to. */
export interface FileOwner {
  /** The prefix of the world's file names. */
  readonly slug: string;
  /** Every origin key that the world has had, oldest first. */
  readonly keys: string[];
  readonly alias?: string;
  /** A hash of the message or, for a glow-only world, of its link. */
  readonly contentHash: string;
}

export interface WorldIdentity extends Omit<FileOwner, 'slug'> {
  readonly name: string;
  /** A hash of the chosen glow's link, which is all that a glow record without an owner stores. */
  readonly glowHash?: string;
}

/** An owner of files that are in the output directory already. */
interface ExistingOwner extends Pick<FileOwner, 'slug' | 'alias'> {
  readonly name: string;
  keys: string[];
  /** Records without an owner have one hash for each seed. */
  readonly contentHashes: Set<string>;
  /** Written by release 0.2.0 or earlier, which recorded no origin. */
  readonly isLegacy: boolean;
}

/** The file name is part of the key because a sync tool's conflicted copy has the id of the original. */
export function getSavedWorldOrigin(id: string, fileName: string): WorldOrigin {
  return { kind: 'id', key: hashJson([id, fileName.normalize()]), alias: hashJson(id) };
}

export function toStoredOwner({ slug, keys, alias, contentHash }: FileOwner): StoredOwner {
  return { slug, keys, alias, content: contentHash };
}

function getRecordOwner({
  owner,
  world: name,
  message,
  link,
  shape,
  files,
}: RecordIdentity): ExistingOwner | null {
  if (owner) {
    const { slug, keys, alias, content } = owner;
    return { slug, name, keys, alias, contentHashes: new Set([content]), isLegacy: false };
  }
  const fileName = files.at(0)?.name ?? '';
  const slugLength = fileName.lastIndexOf(`-${shape}-`);
  const slug = storedOwnerSchema.shape.slug.safeParse(fileName.slice(0, Math.max(slugLength, 0))).data;
  const contentHashes = new Set([hashJson(message ?? link ?? '')]);
  return slug === undefined ? null : { slug, name, keys: [], contentHashes, isLegacy: true };
}

/** One owner for each slug. Records that have files take precedence, then those with an owner, then the newest. */
function listExistingOwners(storedJobs: readonly StoredJob[]): ExistingOwner[] {
  const getRank = ({ files, owner }: StoredJob): number => (files.length > 0 ? 0 : 2) + (owner ? 0 : 1);
  const ownersBySlug = new Map<string, ExistingOwner>();
  for (const job of storedJobs.toSorted((a, b) => getRank(a) - getRank(b))) {
    const record = recordIdentitySchema.safeParse(job).data;
    const recordOwner = record && getRecordOwner(record);
    if (!recordOwner) continue;
    const owner = ownersBySlug.getOrInsert(recordOwner.slug, recordOwner);
    if (owner.isLegacy) for (const hash of recordOwner.contentHashes) owner.contentHashes.add(hash);
    else if (owner.keys[0] === recordOwner.keys[0])
      owner.keys = [...new Set([...owner.keys, ...recordOwner.keys])];
  }
  return [...ownersBySlug.values()];
}

/** The slugs are distinct even on a file system that folds “ß” to “ss” or “ς” to “σ”. */
function createSlugAllocator(reservedSlugs: readonly string[]): (name: string) => string {
  const foldCase = (slug: string): string => slug.normalize('NFKD').toUpperCase();
  const lastSuffixes = new Map(reservedSlugs.map((slug) => [foldCase(slug), 1]));
  return (name) => {
    const base = slugifyName(name);
    let suffix = lastSuffixes.get(foldCase(base)) ?? 1;
    let slug = base;
    while (lastSuffixes.has(foldCase(slug))) slug = `${base}-${++suffix}`;
    lastSuffixes.set(foldCase(slug), 1).set(foldCase(base), suffix);
    return slug;
  };
}

/** Pairs each world with at most one existing owner, by the strongest evidence first. */
function matchOwners(
  worlds: readonly WorldIdentity[],
  existingOwners: readonly ExistingOwner[],
): (ExistingOwner | undefined)[] {
  const byKey = new Map<string, ExistingOwner[]>();
  for (const owner of existingOwners) for (const key of owner.keys) byKey.getOrInsert(key, []).push(owner);
  const byName = Map.groupBy(existingOwners, ({ name }) => name);
  const findByKey = ({ keys }: WorldIdentity): ExistingOwner[] => keys.flatMap((key) => byKey.get(key) ?? []);
  const findByName = ({ name }: WorldIdentity): ExistingOwner[] => byName.get(name) ?? [];
  const findMoved = (world: WorldIdentity): ExistingOwner[] =>
    findByName(world).filter(
      ({ alias, contentHashes, isLegacy }) =>
        (contentHashes.has(world.contentHash) || (isLegacy && contentHashes.has(world.glowHash ?? ''))) &&
        (alias === undefined || world.alias === undefined || alias === world.alias),
    );
  const finders = [
    (world: WorldIdentity) =>
      findByKey(world).filter(({ contentHashes }) => contentHashes.has(world.contentHash)),
    findByKey,
    findMoved,
    (world: WorldIdentity) => findByName(world).filter(({ isLegacy }) => isLegacy),
  ];
  const matches = new Array<ExistingOwner | undefined>(worlds.length);
  const matched = new Set<ExistingOwner | undefined>();
  for (const findCandidates of finders) {
    for (const [index, world] of worlds.entries()) {
      matches[index] ??= findCandidates(world).find((owner) => !matched.has(owner));
      matched.add(matches[index]);
    }
  }
  return matches;
}

/** Returns the owner of each world's files in a directory that holds `storedJobs`. */
export function assignOwners(
  worlds: readonly WorldIdentity[],
  storedJobs: readonly StoredJob[],
  overwrite: boolean,
): Result<FileOwner[]> {
  const existingOwners = listExistingOwners(storedJobs);
  const matches = matchOwners(worlds, existingOwners);
  const allocateSlug = createSlugAllocator(existingOwners.map(({ slug }) => slug));
  const owners: FileOwner[] = [];
  for (const [index, { name, keys, alias, contentHash, glowHash = '' }] of worlds.entries()) {
    const match = matches[index];
    if (
      match?.isLegacy &&
      !overwrite &&
      !match.contentHashes.has(contentHash) &&
      !match.contentHashes.has(glowHash)
    )
      return createFailure(
        'file-exists',
        `The files ${match.slug}-* belong to a world “${name}” with a different message, and release 0.2.0 or earlier did not record its source. If this is that world after an edit, run once with --overwrite. Otherwise use another output directory.`,
      );
    owners.push({
      slug: match?.slug ?? allocateSlug(name),
      keys: [...new Set([...(match?.keys ?? []), ...keys])],
      alias: alias ?? match?.alias,
      contentHash,
    });
  }
  return createSuccess(owners);
}
